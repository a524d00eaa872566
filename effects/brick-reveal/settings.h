#pragma once

#include "effects/effect.h"

enum tile_shape { TILE_AUTO, TILE_SQUARE, TILE_PICTURE, TILE_SCREEN };
enum tile_fit { FIT_AUTO, FIT_COVER, FIT_CONTAIN };
enum { REVEAL_AUTO = -1, REVEAL_NEVER = -2 };

struct brick_settings {
    int tile, fit;
    double reveal;
    struct choice_list styles; /* enum style */
    struct color bricks_glow, blocks_glow, toon_glow;
    double style_hold, style_fade;
    double trail_size, trail_size_auto;
    double tilt, tilt_auto;
};

extern const struct setting BRICK_SETTINGS[];
extern const struct effect BRICK_REVEAL;
