/* Small lettering in a picture, which a cartoon's fills and ink would turn into blots. */
#pragma once

#include "effects/brick-reveal/art/canvas.h"

struct lettering {
    const struct canvas *picture;
    int step, columns, rows;
    float *densities; /* of hard edges on a flat ground, in squares of `step` pixels */
};

void lettering_init(struct lettering *lettering, const struct canvas *picture);
void lettering_finish(struct lettering *lettering);
/* Over 1 among letters too fine for the pen. */
float lettering_fineness(const struct lettering *lettering, struct point at);
/* Copies the lettering from the picture. */
void lettering_restore(const struct lettering *lettering, const struct canvas *canvas);
