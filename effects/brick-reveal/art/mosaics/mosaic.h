/* A picture as coarse cells in a small palette, and a blank canvas to build it on. */
#pragma once

#include "effects/brick-reveal/art/palette.h"

struct mosaic {
    struct grid grid;
    struct palette palette;
    uint8_t *matches;
    struct canvas canvas;
};

void mosaic_init(struct mosaic *mosaic, cairo_surface_t *plain, int cells_across, int colors);
/* Gives the canvas's surface to the caller. */
cairo_surface_t *mosaic_finish(struct mosaic *mosaic);
rgb mosaic_color(const struct mosaic *mosaic, int column, int row);
