/* The emulated hardware: what its displays scan out, and plugging them in and out. */
#pragma once

#include "effects/geometry.h"
#include "tests/system/support/system.h"

enum monitor {
    FIRST_MONITOR,  /* Virtual-1, on a virtio GPU */
    SECOND_MONITOR, /* Virtual-2, on the same */
    PANEL,          /* Virtual-3, 640x480, on a device of its own that is absent until added */
};

void machine_reset(void);
/* With a real hot-plug event and a new EDID. They return once the kernel knows. */
void machine_plug(enum monitor monitor, int width, int height);
void machine_unplug(enum monitor monitor);
/* Adds or removes the whole device that has this monitor. */
void machine_add_gpu(enum monitor monitor);
void machine_remove_gpu(enum monitor monitor);
/* A USB disk with the image /host/NAME.img. `bytes_a_second` is 0 for no limit. */
void machine_plug_stick(const char *name, int bytes_a_second);
void machine_pull_stick(const char *name);
/* Whether the kernel is driving its connector. */
bool machine_has_signal(enum monitor monitor);

struct shot {
    int width, height;
    const uint8_t *pixels; /* RGB */
    char *file;
};

/* What QEMU is given to display, which is all that a viewer would see. */
struct shot machine_shoot(enum monitor monitor);
void shot_finish(struct shot *shot);
typedef struct shot Shot; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shot, shot_finish)
/* Into /host, as a PPM. */
void machine_save_screen(enum monitor monitor, const char *name);

enum shade { MIXED, BLACK, RED, GREEN, BLUE };

/* The pure colour that most of the screen has. */
enum shade machine_shade(enum monitor monitor);
/* For a card that is partly under a notice. */
enum shade machine_corner_shade(enum monitor monitor);
bool machine_shows(enum monitor monitor, enum shade shade, int width, int height);

struct difference {
    double share;        /* of all pixels */
    struct point centre; /* of those that differ, in fractions of the screen */
    int black;           /* how many of them are now pure black, as an arrow is */
};

/* Between a shot and the screen now. */
struct difference machine_compare(enum monitor monitor, const struct shot *before);
/* Waits for a picture in many colours that has stopped changing. */
struct shot machine_await_still(enum monitor monitor);
/* Whether the screen differs from the shot in a patch around this point. */
bool machine_peeled_at(enum monitor monitor, const struct shot *before, float x, float y);
