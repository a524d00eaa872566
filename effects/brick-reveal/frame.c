#include "effects/brick-reveal/frame.h"

static const char BAND_VERTEX[] = {
#include "shaders/brick-reveal/frame.vert.inc"
};
static const char GLOW_FRAGMENT[] = {
#include "shaders/brick-reveal/frame-glow.frag.inc"
};
static const char RIM_FRAGMENT[] = {
#include "shaders/brick-reveal/frame-rim.frag.inc"
};

static const struct program GLOW = {"glow", BAND_VERTEX, GLOW_FRAGMENT, BLEND_NONE, NULL};
static const struct program SHADOW = {"shadow", BAND_VERTEX, GLOW_FRAGMENT, BLEND_NONE, "SHADOW"};
static const struct program RIM = {"rim", BAND_VERTEX, RIM_FRAGMENT, BLEND_OVER, NULL};

enum { CORNER_STEPS = 5 };

/* In tile units. */
static const float CORNER_RADIUS = 0.027f;
static const float GLOW_REACH = 0.37f, GLOW_LEAN = 0.19f;
static const float SHADOW_INSET = 0.045f, SHADOW_BLUR = 0.1f, SHADOW_DROP = 0.042f;
static const float RIM_WIDTH = 0.0055f, HAIRLINE_GAP = 0.0075f, HAIRLINE_WIDTH = 0.0018f;
static const float SHADOW_OPACITY = 0.24f;

/* One edge of a band: a rounded rectangle. */
struct edge {
    struct matrix to_card;
    struct point core; /* half its size, less the radius */
    float radius;
    float drop; /* of its centre */
};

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

static struct point inset(const struct frame *frame, float by)
{
    return (struct point){frame->tile_size.x / 2 - by, frame->tile_size.y / 2 - by};
}

static struct edge outline(const struct frame *frame, float outside)
{
    return (struct edge){frame->tile_to_card, inset(frame, CORNER_RADIUS), CORNER_RADIUS + outside,
                         0};
}

static float rim_width(const struct frame *frame)
{
    return MAX(RIM_WIDTH, 2 / frame->side);
}

static void draw_band(const struct view *view, struct edge inner, struct edge outer, int steps)
{
    struct gpu *gpu = view->gpu;
    gpu_set_matrix(gpu, "inner_to_clip", matrix_chain(inner.to_card, view->to_clip));
    gpu_set_matrix(gpu, "outer_to_clip", matrix_chain(outer.to_card, view->to_clip));
    glUniform4f(gpu_uniform(gpu, "inner"), inner.core.x, inner.core.y, inner.radius, inner.drop);
    glUniform4f(gpu_uniform(gpu, "outer"), outer.core.x, outer.core.y, outer.radius, outer.drop);
    glUniform1i(gpu_uniform(gpu, "steps"), steps);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 2 * (4 * (steps + 1) + 1));
}

static void use_glow(const struct frame *frame, const struct view *view,
                     const struct program *program)
{
    struct matrix to_glow = matrix_invert(matrix_chain(frame->glow_to_card, view->to_clip));
    /* The third coordinate is the dither's phase: the R2 sequence, which leaves no pattern. */
    to_glow.rows[2][0] = 0.7548777f * view->width / 2;
    to_glow.rows[2][1] = 0.5698403f * view->height / 2;
    gpu_use(view->gpu, program);
    gpu_set_matrix(view->gpu, "clip_to_glow", to_glow);
    /* On a dark ground the same glow would outshine the picture. */
    struct color ground = frame->ground;
    struct color lit = color_lerp(ground, frame->color, lerp(0.7f, 1.05f, color_luma(ground)));
    gpu_set_color(
        view->gpu, "glow",
        (struct color){lit.red - ground.red, lit.green - ground.green, lit.blue - ground.blue});
    float dither = 0.48f / 255;
    gpu_set_color(view->gpu, "ground",
                  (struct color){ground.red - dither, ground.green - dither, ground.blue - dither});
}

/* Two opaque bands, so that no pixel is shaded twice and only the inner pays for the shadow. */
static void draw_glow_and_shadow(const struct frame *frame, const struct view *view)
{
    struct edge shadow_end = {frame->tile_to_card, inset(frame, SHADOW_INSET - SHADOW_BLUR), 0,
                              SHADOW_DROP};
    use_glow(frame, view, &GLOW);
    draw_band(view, shadow_end, (struct edge){frame->glow_to_card, {1, 1}, 0, 0}, 0);

    use_glow(frame, view, &SHADOW);
    /* The shadow is opacity * (1 - (distance / blur)^2)^3. In these units the shader needs neither
     * factor. */
    float root = cbrtf(SHADOW_OPACITY), scale = sqrtf(root) / SHADOW_BLUR;
    struct point core = inset(frame, SHADOW_INSET);
    gpu_set_matrix(view->gpu, "tile_to_shadow",
                   matrix_placing(0, -SHADOW_DROP * scale, scale, scale));
    gpu_set_point(view->gpu, "shadow_core", (struct point){core.x * scale, core.y * scale});
    gpu_set_float(view->gpu, "shadow_root", root);
    draw_band(view, outline(frame, (rim_width(frame) - 1 / frame->side) / 2), shadow_end,
              CORNER_STEPS);
}

/* It straddles the picture's edge, and hides its steps. */
static void draw_rim(const struct frame *frame, const struct view *view)
{
    float pixel = 1 / frame->side;
    float rim = rim_width(frame), half_line = MAX(HAIRLINE_WIDTH, 1.2f * pixel) / 2;
    float line_middle = rim + HAIRLINE_GAP;
    /* Darker than its glow on a light ground, or it would be lost in it. */
    struct color line =
        color_lerp(frame->color, (struct color){0}, 0.2f * color_luma(frame->ground));
    gpu_use(view->gpu, &RIM);
    gpu_set_float(view->gpu, "pixels_per_unit", frame->side);
    gpu_set_point(view->gpu, "rim", (struct point){CORNER_RADIUS + rim / 2 - pixel / 2, rim / 2});
    gpu_set_point(view->gpu, "hairline", (struct point){CORNER_RADIUS + line_middle, half_line});
    gpu_set_color(view->gpu, "rim_color",
                  color_lerp((struct color){0.98f, 0.98f, 0.98f}, frame->color, 0.06f));
    gpu_set_color(view->gpu, "hairline_color", line);
    draw_band(view, outline(frame, -pixel), outline(frame, line_middle + half_line + pixel),
              CORNER_STEPS);
}

void frame_draw(const struct frame *frame, const struct view *view)
{
    draw_glow_and_shadow(frame, view);
    draw_rim(frame, view);
}
