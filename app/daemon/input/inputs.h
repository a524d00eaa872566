/* Turns the events of input devices into contacts for the right screen's player. */
#pragma once

#include "app/daemon/display/screen.h"
#include "platform/input.h"

struct inputs {
    struct input *input;
    const struct config *config;
    const GPtrArray *screens;
    GHashTable *fingers; /* the name of the screen that each came down on */
    void (*notify)(enum input_kind kind, void *data);
    void *data;
};

/* `notify` hears of devices coming and going, and of Ctrl-C. The config and the array are only
 * borrowed. */
void inputs_init(struct inputs *inputs, const struct config *config, const GPtrArray *screens,
                 void (*notify)(enum input_kind kind, void *data), void *data);
void inputs_finish(struct inputs *inputs);
void inputs_configure(struct inputs *inputs, const struct config *config);

/* The section that applies to a device. */
const struct input_config *inputs_settings(const struct input_device *device);
/* The screen that it drives, or NULL. */
struct screen *inputs_screen(const struct inputs *inputs, const struct input_device *device);
/* As [input] says, unless the section of a device that drives this screen says otherwise. */
bool inputs_allow_virtual_cursor(const struct inputs *inputs, const struct screen *screen);
