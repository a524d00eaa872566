#pragma once

#include <cairo.h>
#include <glib.h>

/* Takes CAIRO_FORMAT_RGB24. */
GBytes *png_encode(cairo_surface_t *frame);
