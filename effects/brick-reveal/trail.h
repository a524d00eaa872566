/* The trail that pointers leave on the tile, and the cells that it lights. Both live on the GPU.
 * Places are in tile units: from the tile's centre, where its shorter side is 1. */
#pragma once

#include "effects/effect.h"
#include "effects/gl/gpu.h"
#include "effects/gl/texture.h"

/* patch.vert has CELLS_PER_SIDE too. */
enum { CELLS_PER_SIDE = 24, TEXELS_PER_SIDE = 220, TRAIL_PERIODS = 12 };

/* A spot, swept along the way that its pointer came since the last step. */
struct stroke {
    struct point from, to;
    float radius;
};

/* A circle with a ragged edge, within which cells are lit and stay so. None if its radius is 0. */
struct flood {
    struct point origin;
    float radius;
    float gleam; /* the light on cells that it has just reached, 0 to 1 */
};

/* Each step reads `now` and writes `spare`, and then they change places. */
struct ping_pong {
    struct target now, spare;
};

struct trail {
    struct point tile_size;
    struct ping_pong field;
    struct ping_pong cells; /* 0 when off, else 1 more than its age in pops */

    /* The field's texels that were painted in each recent period, newest first. All else is taken
     * for zero, and costs nothing. */
    struct box painted[TRAIL_PERIODS];
    double period_age;
    struct flood flood;
};

void trail_init(struct trail *trail, struct point tile_size);
void trail_finish(struct trail *trail);
/* Around all that its patch may draw on. */
struct box trail_bounds(const struct trail *trail, struct matrix tile_to_card);
/* Heals it at once. */
void trail_clear(struct trail *trail);
bool trail_is_healed(const struct trail *trail);
/* It costs nothing when there is neither a trail nor a stroke. */
void trail_step(struct trail *trail, struct gpu *gpu, const struct stroke *strokes, int count,
                const struct animation_input *input);
