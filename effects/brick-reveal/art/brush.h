/* Antialiased strokes, in pixels. They are laid by the ten thousand, too many for Cairo's paths. */
#pragma once

#include "effects/brick-reveal/art/canvas.h"

/* A straight line with round ends, whose radius changes along it. */
void brush_line(const struct canvas *canvas, struct point from, struct point to, float from_radius,
                float to_radius, rgb color);

struct dab {
    struct point centre, direction; /* of length 1 */
    float half_length, half_width, opacity;
    uint32_t seed;
    rgb color;
};

/* A leaf-shaped touch of a brush that shows its bristles. */
void brush_dab(const struct canvas *canvas, const struct dab *dab);
