#include "effects/gl/quad.h"

const char QUAD_VERTEX_SHADER[] = {
#include "shaders/quad.vert.inc"
};
static const char FILL_FRAGMENT[] = {
#include "shaders/fill.frag.inc"
};
const char QUAD_COPY_SHADER[] = {
#include "shaders/copy.frag.inc"
};
static const char MIX_FRAGMENT[] = {
#include "shaders/mix.frag.inc"
};

static const struct program FILL = {"fill", QUAD_VERTEX_SHADER, FILL_FRAGMENT, BLEND_NONE, NULL};
static const struct program TINT = {"tint", QUAD_VERTEX_SHADER, FILL_FRAGMENT, BLEND_FADE, NULL};
static const struct program COPY = {"copy", QUAD_VERTEX_SHADER, QUAD_COPY_SHADER, BLEND_NONE, NULL};
static const struct program OVERLAY = {"overlay", QUAD_VERTEX_SHADER, QUAD_COPY_SHADER, BLEND_OVER,
                                       NULL};
static const struct program FADE = {"fade", QUAD_VERTEX_SHADER, QUAD_COPY_SHADER, BLEND_FADE, NULL};
static const struct program MIX = {"mix", QUAD_VERTEX_SHADER, MIX_FRAGMENT, BLEND_NONE, NULL};

void quad_draw(struct gpu *gpu, struct matrix to_clip)
{
    gpu_set_matrix(gpu, "to_clip", to_clip);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void quad_fill(struct gpu *gpu, struct matrix to_clip, struct color color, float opacity)
{
    glBlendColor(0, 0, 0, opacity);
    gpu_use(gpu, opacity < 1 ? &TINT : &FILL);
    gpu_set_color(gpu, "fill", color);
    quad_draw(gpu, to_clip);
}

static void draw_texture(struct gpu *gpu, const struct program *program, struct matrix to_clip,
                         GLuint texture)
{
    gpu_use(gpu, program);
    gpu_set_texture(gpu, "picture", texture);
    quad_draw(gpu, to_clip);
}

void quad_copy(struct gpu *gpu, struct matrix to_clip, GLuint texture)
{
    draw_texture(gpu, &COPY, to_clip, texture);
}

void quad_overlay(struct gpu *gpu, struct matrix to_clip, GLuint texture)
{
    draw_texture(gpu, &OVERLAY, to_clip, texture);
}

void quad_fade_in(struct gpu *gpu, struct matrix to_clip, GLuint texture, float amount)
{
    glBlendColor(0, 0, 0, amount);
    draw_texture(gpu, &FADE, to_clip, texture);
}

void quad_mix(struct gpu *gpu, struct matrix to_clip, GLuint from, GLuint to, float amount)
{
    gpu_use(gpu, &MIX);
    gpu_set_texture(gpu, "from", from);
    gpu_set_texture(gpu, "to", to);
    gpu_set_float(gpu, "amount", amount);
    quad_draw(gpu, to_clip);
}
