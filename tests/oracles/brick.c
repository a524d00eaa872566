#include "tests/oracles/oracle.h"

#include "effects/gl/quad.h"

static const char DISPLAY_FRAGMENT[] = {
#include "tests/oracles/brick.frag.inc"
};
static const char TRAIL_FRAGMENT[] = {
#include "tests/oracles/trail.frag.inc"
};

static const struct program DISPLAY = {"literal brick", QUAD_VERTEX_SHADER, DISPLAY_FRAGMENT,
                                       BLEND_NONE, NULL};
static const struct program TRAIL = {"literal trail", QUAD_VERTEX_SHADER, TRAIL_FRAGMENT,
                                     BLEND_NONE, NULL};

void brick_draw_literally(const struct animation *animation, const struct view *view)
{
    const struct brick_animation *brick = (const struct brick_animation *)animation;
    const struct frame *frame = &brick->frame;
    struct gpu *gpu = view->gpu;
    gpu_use(gpu, &DISPLAY);
    gpu_set_matrix(gpu, "clip_to_tile",
                   matrix_invert(matrix_chain(frame->tile_to_card, view->to_clip)));
    gpu_set_matrix(gpu, "clip_to_glow",
                   matrix_invert(matrix_chain(frame->glow_to_card, view->to_clip)));
    gpu_set_point(gpu, "tile_size", frame->tile_size);
    gpu_set_float(gpu, "side", frame->side);
    gpu_set_float(gpu, "framed", brick->art->framed);
    gpu_set_color(gpu, "ground", frame->ground);
    gpu_set_color(gpu, "glow", frame->color);
    gpu_set_float(gpu, "fade", brick->style.amount);
    gpu_set_texture(gpu, "from", brick->art->pictures[brick->style.from].texture);
    gpu_set_texture(gpu, "to", brick->art->pictures[brick->style.to].texture);
    gpu_set_texture(gpu, "plain", brick->art->pictures[STYLE_PLAIN].texture);
    gpu_set_texture(gpu, "trail", brick->trail.field.now.texture);
    gpu_set_texture(gpu, "pops", brick->trail.cells.now.texture);
    quad_draw(gpu, QUAD_WHOLE_TARGET);
}

void trail_step_literally(struct ping_pong *pair, const struct brick_animation *brick, double clock,
                          double elapsed)
{
    struct gpu *gpu = brick->gpu;
    const struct stroke *stroke = &brick->cursors.strokes[0];
    *pair = (struct ping_pong){.now = pair->spare, .spare = pair->now};
    target_begin(&pair->now);
    gpu_use(gpu, &TRAIL);
    gpu_set_texture(gpu, "before", pair->spare.texture);
    gpu_set_float(gpu, "elapsed", elapsed);
    gpu_set_float(gpu, "clock", clock);
    gpu_set_point(gpu, "from", stroke->from);
    gpu_set_point(gpu, "to", stroke->to);
    gpu_set_float(gpu, "radius", brick->cursors.stroke_count ? stroke->radius : 0);
    quad_draw(gpu, QUAD_WHOLE_TARGET);
}
