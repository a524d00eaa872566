#pragma once

#include "effects/brick-reveal/art/canvas.h"

/* A little brighter and purer than life. */
static inline rgb poster_paint(rgb color)
{
    return rgb_saturate(color, 1.2f) * 1.03f + 0.015f;
}

/* Covers the canvas in flat shapes of a few colours, from a smoothed picture as a fine grid. */
void fills_draw(const struct canvas *canvas, const struct grid *grid);
