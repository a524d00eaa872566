/* What the parts of the lake painting share. Places are in units of about the picture's shorter
 * side: x from its middle, and y up from the far shore. */
#pragma once

#include "effects/brick-reveal/art/brush.h"
#include "effects/hash.h"

struct landscape {
    struct canvas canvas;
    float unit;  /* in pixels */
    int horizon; /* the first row of water */
    float right, top, bottom;
    struct point sun;
};

/* From the back to the front. */
void sky_paint(const struct landscape *scene);
void mountains_paint(const struct landscape *scene);
void hills_paint(const struct landscape *scene);
void cabin_paint(const struct landscape *scene);
void water_paint(const struct landscape *scene);
void canoe_paint(const struct landscape *scene);
void birds_paint(const struct landscape *scene);
void shore_paint(const struct landscape *scene);

static inline struct point scene_pixel(const struct landscape *scene, struct point at)
{
    return (struct point){scene->canvas.width / 2.f + at.x * scene->unit,
                          scene->horizon - at.y * scene->unit};
}

static inline struct point scene_place(const struct landscape *scene, float x, float y)
{
    return (struct point){(x + 0.5f - scene->canvas.width / 2.f) / scene->unit,
                          (scene->horizon - y - 0.5f) / scene->unit};
}

static inline void scene_line(const struct landscape *scene, struct point from, struct point to,
                              float from_radius, float to_radius, rgb color)
{
    brush_line(&scene->canvas, scene_pixel(scene, from), scene_pixel(scene, to),
               from_radius * scene->unit, to_radius * scene->unit, color);
}

/* 1 at the sun, a half at `reach` from it, and fading slowly beyond. */
static inline float sun_nearness(const struct landscape *scene, struct point at, float reach)
{
    float x = at.x - scene->sun.x, y = at.y - scene->sun.y;
    return reach * reach / (reach * reach + x * x + y * y);
}

/* Colours at even steps from 0 to 1. */
static inline rgb ramp_at(const rgb *colors, int count, float at)
{
    float place = clamp01(at) * (count - 1);
    int index = MIN((int)place, count - 2);
    return rgb_mix(colors[index], colors[index + 1], place - index);
}
#define RAMP(colors, at) ramp_at(colors, G_N_ELEMENTS(colors), at)

/* The next of a seeded series. Use it once in a statement: C leaves the order of two open. */
static inline float roll(uint32_t *dice, float low, float high)
{
    return lerp(low, high, hash_unit(0, 0, (*dice)++));
}

/* Smooth, with about one swell to a unit, and mostly within a half of zero. */
float noise(float x, float y, uint32_t seed);
/* The same with finer and fainter layers on top. */
float rough_noise(float x, float y, int layers, uint32_t seed);
