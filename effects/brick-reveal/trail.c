#include "effects/brick-reveal/trail.h"

#include "effects/gl/quad.h"

static const char ERODE_FRAGMENT[] = {
#include "shaders/trail-erode.frag.inc"
};
static const char SPOT_FRAGMENT[] = {
#include "shaders/trail-spot.frag.inc"
};
static const char CELLS_FRAGMENT[] = {
#include "shaders/trail-cells.frag.inc"
};

static const struct program ERODE = {"erosion", QUAD_VERTEX_SHADER, ERODE_FRAGMENT, BLEND_NONE};
static const struct program SPOT = {"spot", QUAD_VERTEX_SHADER, SPOT_FRAGMENT, BLEND_MAX};
static const struct program CELLS = {"cells", QUAD_VERTEX_SHADER, CELLS_FRAGMENT, BLEND_NONE};

enum { TEXELS_PER_SIDE = 220, MOST_TEXELS = 2048 };
static const float EROSION_TEXELS_PER_SECOND = 16; /* along each diagonal */
static const float KEPT_PER_SECOND = 0.65f;
static const float POP_SECONDS = 0.15f;
static const double NOISE_DRIFT = 0.6, NOISE_PERIOD = 256; /* as in trail-spot.frag */
/* Noise can push a spot's edge this far, in radii. */
static const float SPOT_REACH = 1.45f;

static void ping_pong_init(struct ping_pong *pair, int width, int height, GLenum filter)
{
    target_init(&pair->spare, GL_R16F, width, height, filter);
    target_init(&pair->now, GL_R16F, width, height, filter);
    target_begin(&pair->now);
}

/* Binds the new `now` for drawing, and returns the texture of the old. */
static GLuint ping_pong_turn(struct ping_pong *pair)
{
    *pair = (struct ping_pong){.now = pair->spare, .spare = pair->now};
    target_begin(&pair->now);
    return pair->spare.texture;
}

static void ping_pong_finish(struct ping_pong *pair)
{
    target_finish(&pair->now);
    target_finish(&pair->spare);
}

/* Cells stay square and centred, so a longer side may end in parts of cells. */
static int cells_along(float length)
{
    return MIN(ceilf(length * CELLS_PER_SIDE - 0.01f), MOST_TEXELS);
}

void trail_init(struct trail *trail, struct point tile_size)
{
    *trail = (struct trail){.tile_size = tile_size};
    ping_pong_init(&trail->field, MIN(roundf(tile_size.x * TEXELS_PER_SIDE), MOST_TEXELS),
                   MIN(roundf(tile_size.y * TEXELS_PER_SIDE), MOST_TEXELS), GL_LINEAR);
    ping_pong_init(&trail->cells, cells_along(tile_size.x), cells_along(tile_size.y), GL_NEAREST);
}

void trail_finish(struct trail *trail)
{
    ping_pong_finish(&trail->field);
    ping_pong_finish(&trail->cells);
}

static void erode(struct trail *trail, struct gpu *gpu, float seconds)
{
    float along_axis = EROSION_TEXELS_PER_SECOND * M_SQRT1_2 * seconds / TEXELS_PER_SIDE;
    gpu_use(gpu, &ERODE);
    gpu_set_texture(gpu, "field", ping_pong_turn(&trail->field));
    gpu_set_point(gpu, "reach",
                  (struct point){along_axis / trail->tile_size.x, along_axis / trail->tile_size.y});
    gpu_set_float(gpu, "kept", powf(KEPT_PER_SECOND, seconds));
    quad_draw(gpu, QUAD_WHOLE_TARGET);
}

/* Noise is costly, so it is worked out only in a rectangle around the stroke. */
static void paint(const struct trail *trail, struct gpu *gpu, const struct stroke *stroke,
                  double clock)
{
    float reach = stroke->radius * SPOT_REACH;
    struct point from = stroke->from, to = stroke->to;
    struct matrix to_tile =
        matrix_placing(MIN(from.x, to.x) - reach, MIN(from.y, to.y) - reach,
                       fabsf(to.x - from.x) + 2 * reach, fabsf(to.y - from.y) + 2 * reach);
    gpu_use(gpu, &SPOT);
    gpu_set_matrix(gpu, "to_tile", to_tile);
    gpu_set_point(gpu, "from", from);
    gpu_set_point(gpu, "path", (struct point){to.x - from.x, to.y - from.y});
    gpu_set_float(gpu, "radius", stroke->radius);
    gpu_set_float(gpu, "drift", fmod(clock * NOISE_DRIFT, NOISE_PERIOD));
    quad_draw(gpu, matrix_chain(to_tile, matrix_placing(0, 0, 2 / trail->tile_size.x,
                                                        2 / trail->tile_size.y)));
}

static void light_cells(struct trail *trail, struct gpu *gpu, float seconds)
{
    gpu_use(gpu, &CELLS);
    gpu_set_texture(gpu, "cells", ping_pong_turn(&trail->cells));
    gpu_set_texture(gpu, "field", trail->field.now.texture);
    gpu_set_point(gpu, "overhang",
                  (struct point){trail->cells.now.width / (trail->tile_size.x * CELLS_PER_SIDE),
                                 trail->cells.now.height / (trail->tile_size.y * CELLS_PER_SIDE)});
    gpu_set_float(gpu, "popping", seconds / POP_SECONDS);
    quad_draw(gpu, QUAD_WHOLE_TARGET);
}

bool trail_step(struct trail *trail, struct gpu *gpu, const struct stroke *strokes, int count,
                const struct card_input *input)
{
    if (count == 0 && trail->seconds_to_heal == 0)
        return false;
    erode(trail, gpu, input->elapsed);
    for (int i = 0; i < count; i++)
        paint(trail, gpu, &strokes[i], input->clock);
    light_cells(trail, gpu, input->elapsed);

    /* Even with no erosion, decay takes a full texel below a half in this time, and a little. */
    double half_life = log(0.5) / log(KEPT_PER_SECOND);
    trail->seconds_to_heal =
        count ? 1.1 * half_life : MAX(trail->seconds_to_heal - input->elapsed, 0);
    return true;
}
