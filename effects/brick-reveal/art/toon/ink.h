#pragma once

#include "effects/brick-reveal/art/toon/lettering.h"

/* Traces the real edges of a picture, given as a fine grid, and draws them on the canvas. */
void ink_draw(const struct canvas *canvas, const struct grid *grid,
              const struct lettering *lettering);
