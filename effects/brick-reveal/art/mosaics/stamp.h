/* A lit shape, worked out once and then pressed onto a picture in any colour. */
#pragma once

#include "effects/brick-reveal/art/canvas.h"

struct shading {
    float through; /* how much of what lies below is left */
    float diffuse; /* how much of the shape's own colour */
    float gloss;   /* how much of the light's */
};

/* `at` is in cells, from the top left corner of the shape's own cell. */
typedef struct shading shader(struct point at, int variant);

struct stamp {
    int margin, size;
    struct shading *pixels;
};

/* The shape may reach `margin` cells beyond its own on every side. */
void stamp_init(struct stamp *stamp, int pitch, float margin, shader *shade, int variant);
void stamp_finish(struct stamp *stamp);
void stamp_press(const struct stamp *stamp, const struct canvas *canvas, int x, int y, rgb color);
