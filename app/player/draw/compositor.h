/* Draws a scene into a panel's framebuffer, and no more of it than has changed. */
#pragma once

#include "app/player/showing.h"
#include "effects/gl/gpu.h"
#include "effects/gl/texture.h"

/* Any of its showings may be NULL; with none it is black. */
struct scene {
    struct showing *current;
    struct showing *leaving; /* under the current one, which is fading in */
    float fade;
    struct showing *notice; /* over both */
    struct showing *arrow;
};

enum { DAMAGE_HISTORY = 4 };

struct compositor {
    struct gpu *gpu;
    bool software;
    struct layout layout;
    struct target canvas;               /* only when it is smaller than the panel */
    struct target fading;               /* what is fading in */
    struct box damage;                  /* since the last draw, on the canvas */
    struct box history[DAMAGE_HISTORY]; /* of the draws before, newest first, on the panel */
    bool warmed_up;
};

void compositor_set_layout(struct compositor *compositor, const struct layout *layout);
void compositor_finish(struct compositor *compositor);

void compositor_damage(struct compositor *compositor, const struct showing *showing,
                       struct box damage);
void compositor_damage_all(struct compositor *compositor);

/* As player_draw and player_screenshot. */
struct box compositor_draw(struct compositor *compositor, const struct scene *scene,
                           GLuint framebuffer, int buffer_age);
cairo_surface_t *compositor_screenshot(struct compositor *compositor, const struct scene *scene);
