#pragma once

#include <cairo.h>

/* Paints the mountain lake at sunset, composed for this shape, as CAIRO_FORMAT_RGB24. */
cairo_surface_t *lake_paint(int width, int height);
