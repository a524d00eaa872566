#include "effects/brick-reveal/trail.h"

#include "effects/gl/quad.h"

static const char ERODE_FRAGMENT[] = {
#include "shaders/brick-reveal/trail-erode.frag.inc"
};
static const char SPOT_FRAGMENT[] = {
#include "shaders/brick-reveal/trail-spot.frag.inc"
};
static const char CELLS_FRAGMENT[] = {
#include "shaders/brick-reveal/trail-cells.frag.inc"
};

static const struct program ERODE = {"erosion", QUAD_VERTEX_SHADER, ERODE_FRAGMENT, BLEND_NONE,
                                     NULL};
static const struct program SPOT = {"spot", QUAD_VERTEX_SHADER, SPOT_FRAGMENT, BLEND_MAX, NULL};
static const struct program CELLS = {"cells", QUAD_VERTEX_SHADER, CELLS_FRAGMENT, BLEND_NONE, NULL};

enum { MOST_TEXELS = 2048, MOST_CELLS = 2046 /* patch.c has 11 bits for them */ };
static const float EROSION_TEXELS_PER_SECOND = 16; /* along each diagonal */
static const float KEPT_PER_SECOND = 0.65f;
static const float POP_SECONDS = 0.15f;
static const double NOISE_DRIFT = 0.6, NOISE_PERIOD = 256; /* as in trail-spot.frag */
/* In radii. Even where noise pushes its edge furthest, a spot is under one half beyond 0.83. */
static const float SPOT_REACH = 0.95f;
/* Decay alone takes a full texel under one half in 1.61 s, which the periods together outlast. */
static const double PERIOD_SECONDS = 0.15;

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
    return MIN(ceilf(length * CELLS_PER_SIDE - 0.01f), MOST_CELLS);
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

static struct box live_texels(const struct trail *trail)
{
    struct box live = {0};
    for (int i = 0; i < TRAIL_PERIODS; i++)
        live = box_union(live, trail->painted[i]);
    return live;
}

bool trail_is_healed(const struct trail *trail)
{
    return box_is_empty(live_texels(trail)) && trail->flood.radius == 0;
}

struct box trail_bounds(const struct trail *trail, struct matrix tile_to_card)
{
    struct box live = live_texels(trail);
    struct point size = trail->tile_size, first = {-size.x / 2, -size.y / 2},
                 last = {size.x / 2, size.y / 2};
    if (trail_is_healed(trail))
        return (struct box){0};
    if (trail->flood.radius == 0) {
        /* A lit cell's box reaches to its neighbours' centres. */
        float beyond = 1.5f / CELLS_PER_SIDE;
        struct point texel = {size.x / trail->field.now.width, size.y / trail->field.now.height};
        last = (struct point){MIN(first.x + live.right * texel.x + beyond, last.x),
                              MIN(first.y + live.bottom * texel.y + beyond, last.y)};
        first = (struct point){first.x + MAX(live.left * texel.x - beyond, 0),
                               first.y + MAX(live.top * texel.y - beyond, 0)};
    }
    return matrix_bounds(tile_to_card, first, last);
}

void trail_clear(struct trail *trail)
{
    memset(trail->painted, 0, sizeof trail->painted);
    trail->flood.radius = 0;
    target_begin(&trail->cells.now);
}

static void forget_old_paint(struct trail *trail, double seconds)
{
    trail->period_age += seconds;
    while (trail->period_age >= PERIOD_SECONDS) {
        trail->period_age -= PERIOD_SECONDS;
        memmove(trail->painted + 1, trail->painted, (TRAIL_PERIODS - 1) * sizeof(struct box));
        trail->painted[0] = (struct box){0};
    }
}

static void draw_texels(struct gpu *gpu, struct box texels)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(texels.left, texels.top, texels.right - texels.left, texels.bottom - texels.top);
    quad_draw(gpu, QUAD_WHOLE_TARGET);
}

static void erode(struct trail *trail, struct gpu *gpu, float seconds)
{
    float along_axis = EROSION_TEXELS_PER_SECOND * M_SQRT1_2 * seconds / TEXELS_PER_SIDE;
    gpu_use(gpu, &ERODE);
    gpu_set_texture(gpu, "field", ping_pong_turn(&trail->field));
    gpu_set_point(gpu, "reach",
                  (struct point){along_axis / trail->tile_size.x, along_axis / trail->tile_size.y});
    gpu_set_float(gpu, "kept", powf(KEPT_PER_SECOND, seconds));
    draw_texels(gpu, live_texels(trail));
}

static struct box texels_under(const struct trail *trail, const struct stroke *stroke)
{
    float reach = stroke->radius * SPOT_REACH;
    struct point from = stroke->from, to = stroke->to;
    int width = trail->field.now.width, height = trail->field.now.height;
    struct box texels =
        matrix_bounds(matrix_placing(width / 2.0f, height / 2.0f, width / trail->tile_size.x,
                                     height / trail->tile_size.y),
                      (struct point){MIN(from.x, to.x) - reach, MIN(from.y, to.y) - reach},
                      (struct point){MAX(from.x, to.x) + reach, MAX(from.y, to.y) + reach});
    return box_intersection(texels, (struct box){0, 0, width, height});
}

static void paint(struct trail *trail, struct gpu *gpu, const struct stroke *stroke, double clock)
{
    struct box texels = texels_under(trail, stroke);
    trail->painted[0] = box_union(trail->painted[0], texels);
    gpu_use(gpu, &SPOT);
    gpu_set_point(gpu, "tile_size", trail->tile_size);
    gpu_set_point(gpu, "from", stroke->from);
    gpu_set_point(gpu, "path",
                  (struct point){stroke->to.x - stroke->from.x, stroke->to.y - stroke->from.y});
    gpu_set_float(gpu, "radius", stroke->radius);
    gpu_set_float(gpu, "drift", fmod(clock * NOISE_DRIFT, NOISE_PERIOD));
    draw_texels(gpu, texels);
}

static void light_cells(struct trail *trail, struct gpu *gpu, float seconds)
{
    gpu_use(gpu, &CELLS);
    gpu_set_texture(gpu, "cells", ping_pong_turn(&trail->cells));
    gpu_set_texture(gpu, "field", trail->field.now.texture);
    gpu_set_point(gpu, "overhang",
                  (struct point){trail->cells.now.width / (trail->tile_size.x * CELLS_PER_SIDE),
                                 trail->cells.now.height / (trail->tile_size.y * CELLS_PER_SIDE)});
    gpu_set_point(gpu, "tile_size", trail->tile_size);
    gpu_set_point(gpu, "flood_origin", trail->flood.origin);
    gpu_set_float(gpu, "flood_radius", trail->flood.radius);
    gpu_set_float(gpu, "popping", seconds / POP_SECONDS);
    quad_draw(gpu, QUAD_WHOLE_TARGET);
}

void trail_step(struct trail *trail, struct gpu *gpu, const struct stroke *strokes, int count,
                const struct animation_input *input)
{
    if (count == 0 && trail_is_healed(trail))
        return;
    forget_old_paint(trail, input->elapsed);
    erode(trail, gpu, input->elapsed);
    for (int i = 0; i < count; i++)
        paint(trail, gpu, &strokes[i], input->clock);
    light_cells(trail, gpu, input->elapsed);
}
