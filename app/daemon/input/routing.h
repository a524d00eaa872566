/* Where an input device's events land. Pure functions. */
#pragma once

#include "app/daemon/display/screen.h"

/* The index of the screen that a device drives, or -1 for none. `configured` is the config's
 * `display` and `from_udev` the device's WL_OUTPUT; either may be NULL. */
int routing_choose_screen(const char *configured, const char *from_udev,
                          const struct screen_status *screens, int count);

/* From fractions of a touch panel to fractions of its display: turned clockwise, then flipped. */
struct point routing_place(const struct input_config *config, struct point point);
