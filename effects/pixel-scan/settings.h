#pragma once

#include "effects/effect.h"

enum scan_mode { SCAN_LEFT_TO_RIGHT, SCAN_TOP_DOWN, SCAN_RADIAL, SCAN_DIAGONAL };

struct scan_settings {
    const char *text, *detail, *row, *font, *language;
    double size;
    struct auto_color text_color;
    struct color accent, accent2;
    double entrance_seconds;
    int mode;
    double spot_radius, trail_life, still_progress;
};

extern const struct setting SCAN_SETTINGS[];
extern const struct effect PIXEL_SCAN;

/* Rows and details, as against the headline. */
static inline bool scan_has_body(const struct scan_settings *settings)
{
    return settings->detail || settings->row;
}
