/* Draws a scene into a panel's framebuffer, and no more of it than has changed. */
#pragma once

#include "effects/gl/gpu.h"
#include "effects/gl/texture.h"
#include "scene/region.h"
#include "scene/scene.h"

enum { DAMAGE_HISTORY = 4 };

/* Start zeroed, with the gpu set. */
struct compositor {
    struct gpu *gpu;
    struct viewport viewport;
    struct target canvas;                  /* only when it is smaller than the panel */
    struct target fading;                  /* for the smaller group of a fade */
    struct region damage;                  /* since the last draw, on the canvas */
    struct region history[DAMAGE_HISTORY]; /* of the draws before, newest first, on the panel */
};

void compositor_set_viewport(struct compositor *compositor, const struct viewport *viewport);
/* Frees its targets. The next draw makes them again. */
void compositor_finish(struct compositor *compositor);

/* `damage` is in the group's pixels. */
void compositor_damage(struct compositor *compositor, const struct layer_group *group,
                       struct box damage);
void compositor_damage_all(struct compositor *compositor);

/* As player_draw and player_screenshot. */
bool compositor_draw(struct compositor *compositor, const struct scene *scene, GLuint framebuffer,
                     int buffer_age, struct box *changed, GError **error);
cairo_surface_t *compositor_screenshot(struct compositor *compositor, const struct scene *scene,
                                       GError **error);
/* Draws the scene in every way that a frame would, but into one pixel, which it marks as damaged.
 */
void compositor_draw_pixel(struct compositor *compositor, const struct scene *scene,
                           GLuint framebuffer);
