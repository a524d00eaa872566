/* What belongs to a GL context rather than to a card: its limits and its programs. */
#pragma once

#include <GLES3/gl3.h>
#include <glib.h>

#include "effects/color.h"
#include "effects/gl/matrix.h"

/* For the current context. Fails, with a plain message, on a GPU that cannot draw the cards. */
struct gpu *gpu_create(bool software, GError **error);
void gpu_destroy(struct gpu *gpu);
int gpu_largest_texture(const struct gpu *gpu);
bool gpu_is_software(const struct gpu *gpu);
/* Fails if an allocation, a shader or any other call has, since the last check. G_IO_ERROR_CLOSED
 * means that the context is lost. */
bool gpu_check(struct gpu *gpu, GError **error);

/* How a card's pixels reach the bound target. */
struct view {
    struct gpu *gpu;
    struct matrix to_clip;
    int width, height; /* of the target */
};

enum blend {
    BLEND_NONE,
    BLEND_OVER, /* premultiplied */
    BLEND_MAX,
    BLEND_FADE, /* by glBlendColor's alpha */
};

struct program {
    const char *name;
    const char *vertex, *fragment;
    enum blend blend;
    const char *variant; /* a macro to define in the fragment shader, or NULL */
};

/* Compiles it the first time. The calls below then set its uniforms. */
void gpu_use(struct gpu *gpu, const struct program *program);
GLint gpu_uniform(const struct gpu *gpu, const char *name);
void gpu_set_float(struct gpu *gpu, const char *name, float value);
void gpu_set_point(struct gpu *gpu, const char *name, struct point value);
void gpu_set_color(struct gpu *gpu, const char *name, struct color value);
void gpu_set_matrix(struct gpu *gpu, const char *name, struct matrix value);
void gpu_set_texture(struct gpu *gpu, const char *name, GLuint texture);
