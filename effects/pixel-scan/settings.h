#pragma once

#include "effects/effect.h"

enum scan_mode { SCAN_LEFT_TO_RIGHT, SCAN_TOP_DOWN, SCAN_RADIAL, SCAN_DIAGONAL };

struct scan_settings {
    char *text, *font, *language;
    double size;
    struct color text_color, ground, accent, accent2;
    double entrance_seconds;
    int mode;
    double spot_radius, trail_life, still_progress;
};

extern const struct setting SCAN_SETTINGS[];
