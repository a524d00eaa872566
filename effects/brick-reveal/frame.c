#include "effects/brick-reveal/frame.h"

static const char BAND_VERTEX[] = {
#include "shaders/frame.vert.inc"
};
static const char GLOW_FRAGMENT[] = {
#include "shaders/frame-glow.frag.inc"
};
static const char SHADOW_FRAGMENT[] = {
#include "shaders/frame-shadow.frag.inc"
};
static const char RIM_FRAGMENT[] = {
#include "shaders/frame-rim.frag.inc"
};

static const struct program GLOW = {"glow", BAND_VERTEX, GLOW_FRAGMENT, BLEND_NONE};
static const struct program SHADOW = {"shadow", BAND_VERTEX, SHADOW_FRAGMENT, BLEND_OVER};
static const struct program RIM = {"rim", BAND_VERTEX, RIM_FRAGMENT, BLEND_OVER};

enum { BAND_VERTICES = 2 * (4 * 9 + 1) }; /* as frame.vert makes them */

/* In tile units. */
static const float GLOW_REACH = 0.4f, GLOW_LEAN = 0.2f;
static const float SHADOW_REACH = 0.06f, SHADOW_DROP = 0.04f;
static const float RIM_WIDTH = 0.0055f, HAIRLINE_GAP = 0.0075f, HAIRLINE_WIDTH = 0.0018f;

/* The tile's corner as it is seen: tilt brings some nearer, and the glow must reach past them. */
static struct point farthest_corner(const struct frame *frame, struct point centre)
{
    struct point farthest = {0, 0};
    for (int i = 0; i < 4; i++) {
        struct point corner = {frame->tile_size.x * (i & 1 ? 0.5f : -0.5f),
                               frame->tile_size.y * (i & 2 ? 0.5f : -0.5f)};
        corner = matrix_apply(frame->tile_to_card, corner);
        farthest.x = MAX(farthest.x, fabsf(corner.x - centre.x));
        farthest.y = MAX(farthest.y, fabsf(corner.y - centre.y));
    }
    return farthest;
}

void frame_lean_glow(struct frame *frame, struct point lean)
{
    struct point centre = matrix_apply(frame->tile_to_card, (struct point){0, 0});
    struct point corner = farthest_corner(frame, centre);
    float reach = GLOW_REACH * frame->side, shift = GLOW_LEAN * frame->side;
    frame->glow_to_card = matrix_placing(centre.x + lean.x * shift, centre.y + lean.y * shift,
                                         corner.x + reach, corner.y + reach);
}

struct box frame_bounds(const struct frame *frame)
{
    return matrix_bounds(frame->glow_to_card, (struct point){-1, -1}, (struct point){1, 1});
}

static void use_band(const struct frame *frame, const struct view *view,
                     const struct program *program, float from, float to)
{
    gpu_use(view->gpu, program);
    gpu_set_matrix(view->gpu, "to_clip", matrix_chain(frame->tile_to_card, view->to_clip));
    gpu_set_point(view->gpu, "tile_size", frame->tile_size);
    gpu_set_point(view->gpu, "band", (struct point){from, to});
}

static void draw_glow(const struct frame *frame, const struct view *view)
{
    struct matrix glow_to_clip = matrix_chain(frame->glow_to_card, view->to_clip);
    /* On a dark ground the same glow would outshine the picture. */
    float strength = lerp(0.8f, 1.15f, color_luma(frame->ground));
    struct color ground = frame->ground, lit = color_lerp(ground, frame->color, strength);
    use_band(frame, view, &GLOW, 0, 0);
    gpu_set_float(view->gpu, "to_glow_corners", 1);
    gpu_set_matrix(view->gpu, "glow_to_clip", glow_to_clip);
    gpu_set_matrix(view->gpu, "clip_to_glow", matrix_invert(glow_to_clip));
    gpu_set_color(view->gpu, "ground", ground);
    gpu_set_color(
        view->gpu, "glow",
        (struct color){lit.red - ground.red, lit.green - ground.green, lit.blue - ground.blue});
    glDrawArrays(GL_TRIANGLE_STRIP, 0, BAND_VERTICES);
}

static void draw_shadow(const struct frame *frame, const struct view *view)
{
    use_band(frame, view, &SHADOW, 0, SHADOW_REACH);
    gpu_set_float(view->gpu, "drop", SHADOW_DROP);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, BAND_VERTICES);
}

static void draw_rim(const struct frame *frame, const struct view *view)
{
    float pixel = 1 / frame->side;
    float rim = MAX(RIM_WIDTH, 2 * pixel), half_line = MAX(HAIRLINE_WIDTH, 1.2f * pixel) / 2;
    float line_middle = rim + HAIRLINE_GAP;
    /* Darker than its glow on a light ground, or it would be lost in it. */
    struct color line =
        color_lerp(frame->color, (struct color){0}, 0.2f * color_luma(frame->ground));
    use_band(frame, view, &RIM, -2 * pixel, line_middle + half_line + pixel);
    gpu_set_float(view->gpu, "pixel", pixel);
    gpu_set_float(view->gpu, "rim_width", rim);
    gpu_set_point(view->gpu, "hairline", (struct point){line_middle, half_line});
    gpu_set_color(view->gpu, "rim_color", color_lerp((struct color){1, 1, 1}, frame->color, 0.06f));
    gpu_set_color(view->gpu, "hairline_color", line);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, BAND_VERTICES);
}

void frame_draw(const struct frame *frame, const struct view *view)
{
    draw_glow(frame, view);
    draw_shadow(frame, view);
    draw_rim(frame, view);
}
