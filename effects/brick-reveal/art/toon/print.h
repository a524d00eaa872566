/* Small lettering in a picture, which a cartoon's fills and ink would turn into blots. */
#pragma once

#include "effects/brick-reveal/art/canvas.h"

struct print {
    const struct canvas *picture;
    int step, columns, rows;
    float *densities; /* of hard edges on a flat ground, in squares of `step` pixels */
};

void print_init(struct print *print, const struct canvas *picture);
void print_finish(struct print *print);
/* Over 1 among letters too fine for the pen. */
float print_fineness(const struct print *print, struct point at);
/* Copies the lettering from the picture. */
void print_restore(const struct print *print, const struct canvas *canvas);
