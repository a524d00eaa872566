#pragma once

#include "effects/effect.h"

enum tile_shape { TILE_AUTO, TILE_SQUARE, TILE_PICTURE, TILE_SCREEN };
enum tile_fit { FIT_COVER, FIT_CONTAIN };

struct brick_settings {
    char *picture;
    int tile, fit;
    struct color ground;
    struct choice_list styles; /* enum style */
    struct color bricks_glow, blocks_glow, toon_glow;
    double style_hold, style_fade;
    double trail_size, trail_size_auto;
    double tilt, tilt_auto;
};

extern const struct setting BRICK_SETTINGS[];
