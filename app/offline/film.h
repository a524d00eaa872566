/* Where rendered frames go: one.png, frame-%04d.png or an animated clip.webp. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

/* Writes nothing yet. NULL for a name that is none of those. */
struct film *film_create(const char *name, double fps, GError **error);
void film_destroy(struct film *film);
bool film_is_one_picture(const struct film *film);

/* NULL repeats the last frame. */
bool film_add(struct film *film, cairo_surface_t *frame, GError **error);
bool film_end(struct film *film, GError **error);
