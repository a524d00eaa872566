/* The restyled pictures that hide the plain one. */
#pragma once

#include <cairo.h>

enum style { STYLE_BRICKS, STYLE_BLOCKS, STYLE_TOON, STYLE_PLAIN, STYLE_COUNT };

/* Each takes CAIRO_FORMAT_RGB24 and returns a new picture of the same size and format, which
 * lines up with it. */
cairo_surface_t *bricks_make(cairo_surface_t *plain);
cairo_surface_t *blocks_make(cairo_surface_t *plain);
cairo_surface_t *toon_make(cairo_surface_t *plain);
