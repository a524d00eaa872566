/* Textures: blank ones, ones to draw into, and ones that a Cairo picture is moving into. */
#pragma once

#include <GLES3/gl3.h>
#include <cairo.h>
#include <stdbool.h>
#include <stddef.h>

/* Left bound. */
GLuint texture_create(GLenum format, int width, int height, GLenum filter);
/* Makes no GL call for 0, so that what was never uploaded needs no context. */
void texture_destroy(GLuint texture);

struct target {
    GLuint texture, framebuffer;
    int width, height;
};

void target_init(struct target *target, GLenum format, int width, int height, GLenum filter);
void target_finish(struct target *target);
/* For drawing all of it. Clears it to zero, which spares a tiled GPU from loading it. */
void target_begin(const struct target *target);

/* The bound framebuffer, top row first, as CAIRO_FORMAT_RGB24. */
cairo_surface_t *framebuffer_read(int width, int height);

struct image {
    cairo_surface_t *pixels; /* owned, until all of them are in the texture */
    int rows_uploaded;
    GLuint texture;
};

/* Uploads one slice. True, having done nothing, when none was left. */
bool image_upload(struct image *image, GLenum filter);
/* Of its pixels, before the upload. */
size_t image_bytes(const struct image *image);
void image_finish(struct image *image);
