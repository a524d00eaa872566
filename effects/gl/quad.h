/* One rectangle. `to_clip` places the unit square, whose corner 0, 0 is a texture's first texel. */
#pragma once

#include "effects/gl/gpu.h"

#define QUAD_WHOLE_TARGET matrix_placing(-1, -1, 2, 2)

/* For other programs: the first gives `vec2 uv`, and the second shows `picture` at it. */
extern const char QUAD_VERTEX_SHADER[], QUAD_COPY_SHADER[];
void quad_draw(struct gpu *gpu, struct matrix to_clip);

void quad_fill(struct gpu *gpu, struct matrix to_clip, struct color color, float opacity);
void quad_copy(struct gpu *gpu, struct matrix to_clip, GLuint texture);
/* A premultiplied texture, over what is there. */
void quad_overlay(struct gpu *gpu, struct matrix to_clip, GLuint texture);
void quad_fade_in(struct gpu *gpu, struct matrix to_clip, GLuint texture, float amount);
void quad_mix(struct gpu *gpu, struct matrix to_clip, GLuint from, GLuint to, float amount);
