/* Input devices made through uinput. They are unplugged after each test. */
#pragma once

#include <libevdev/libevdev-uinput.h>

#include "tests/system/support/system.h"

enum gadget_kind {
    TOUCH_PANEL, /* ten fingers */
    MOUSE,
    ABSOLUTE_MOUSE, /* as some touch panels pose */
    KEYBOARD,
};

typedef struct libevdev_uinput gadget;

/* Returns once udev has announced it. */
gadget *gadget_plug(enum gadget_kind kind, const char *name);
void gadget_unplug(gadget *device);
void gadgets_unplug_all(void);
/* Waits until the process has it open, since it would miss anything sent before. */
void gadget_await_reader(gadget *device, long pid);
/* Both of those, for the service. */
gadget *gadget_plug_into_sign(enum gadget_kind kind, const char *name);

/* Positions are fractions of the device, and may lie outside it. */
void finger_down(gadget *panel, int finger, float x, float y);
void finger_move(gadget *panel, int finger, float x, float y);
void finger_up(gadget *panel, int finger);
void mouse_move(gadget *mouse, int x, int y);
void mouse_place(gadget *mouse, float x, float y);
/* Presses the keys or buttons in order, then lets them go. The list ends with 0. */
void gadget_press(gadget *device, const unsigned *keys);
#define press(device, ...) gadget_press(device, (const unsigned[]){__VA_ARGS__, 0})
