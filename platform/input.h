/* Touch panels, mice and keyboards as they come and go, through libinput on udev's first seat. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/key.h"

struct input_device {
    char *name;
    GStrv paths;  /* its node first, then the lasting links to it */
    char *output; /* udev's WL_OUTPUT, or NULL */
    bool touch, pointer, keyboard;
    bool calibrated;  /* by a udev rule */
    const void *data; /* the listener's own */
    struct libinput_device *handle;
};

enum input_kind {
    INPUT_ADDED,
    INPUT_REMOVED,
    INPUT_TOUCH_DOWN, /* x and y are fractions of the device, and may be wild */
    INPUT_TOUCH_MOVE,
    INPUT_TOUCH_UP,
    INPUT_TOUCH_CANCEL, /* as when its device is unplugged */
    INPUT_POINTER_MOVE, /* by x and y pixels */
    INPUT_POINTER_PLACE,
    INPUT_POINTER_CLICK,
    INPUT_POINTER_RELEASE,
    INPUT_KEY,
    INPUT_INTERRUPT, /* Ctrl-C */
};

struct input_action {
    enum input_kind kind;
    struct input_device *device;
    int finger; /* unique across devices while it is down */
    float x, y;
    enum key key;
    bool escape; /* the key is Esc itself */
};

typedef void input_listener(const struct input_action *action, void *data);

/* Events come from the default main context, and from input_drain. */
struct input *input_create(input_listener *listener, void *data);
void input_destroy(struct input *input);

/* Delivers everything that has happened so far. */
void input_drain(struct input *input);
/* Of struct input_device. */
const GPtrArray *input_devices(const struct input *input);
/* Why devices are missing, or NULL. */
const char *input_problem(const struct input *input);
/* Keeps keys from everyone else, the console included. The kernel ends it however we exit. */
void input_grab_keyboards(struct input *input, bool grab);
/* Six numbers, as libinput takes them; NULL goes back to udev's. */
void input_device_calibrate(struct input_device *device, const float *matrix);
/* "touch", "pointer, keyboard" and so on. Free it. */
char *input_device_kinds(const struct input_device *device);
