/* Where rendered frames go: one.png, frame-%04d.png or an animated clip.webp. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdbool.h>

/* Writes nothing yet. NULL for a name that is none of those. */
struct frame_writer *frame_writer_create(const char *name, double fps, GError **error);
void frame_writer_destroy(struct frame_writer *writer);
bool frame_writer_is_one_picture(const struct frame_writer *writer);

/* NULL repeats the last frame. */
bool frame_writer_add(struct frame_writer *writer, cairo_surface_t *frame, GError **error);
bool frame_writer_end(struct frame_writer *writer, GError **error);
