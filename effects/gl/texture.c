#include "effects/gl/texture.h"

#include <glib.h>
#include <stdint.h>

/* The driver tiles an upload on the calling thread; this much fits well within a frame. */
enum { SLICE_PIXELS = 1 << 18 };

GLuint texture_create(GLenum format, int width, int height, GLenum filter)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, width, height);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    return texture;
}

void texture_destroy(GLuint texture)
{
    if (texture)
        glDeleteTextures(1, &texture);
}

void target_init(struct target *target, GLenum format, int width, int height, GLenum filter)
{
    *target = (struct target){.width = width, .height = height};
    target->texture = texture_create(format, width, height, filter);
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target->texture, 0);
}

void target_finish(struct target *target)
{
    if (target->framebuffer)
        glDeleteFramebuffers(1, &target->framebuffer);
    texture_destroy(target->texture);
    *target = (struct target){0};
}

void target_begin(const struct target *target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    glViewport(0, 0, target->width, target->height);
    glDisable(GL_SCISSOR_TEST);
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
}

static uint32_t cairo_pixel(uint32_t rgba_bytes)
{
    return 0xff000000 | GUINT32_FROM_BE(rgba_bytes) >> 8;
}

cairo_surface_t *framebuffer_read(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (int y = 0; y < (height + 1) / 2; y++) {
        uint32_t *upper = pixels + y * width, *lower = pixels + (height - 1 - y) * width;
        for (int x = 0; x < width; x++) {
            uint32_t was_upper = upper[x];
            upper[x] = cairo_pixel(lower[x]);
            lower[x] = cairo_pixel(was_upper);
        }
    }
    cairo_surface_mark_dirty(surface);
    return surface;
}

/* Cairo's bytes are blue, green, red, alpha on the little-endian machines that have these GPUs. */
G_STATIC_ASSERT(G_BYTE_ORDER == G_LITTLE_ENDIAN);

bool image_upload(struct image *image, GLenum filter)
{
    if (!image->pixels)
        return true;
    int width = cairo_image_surface_get_width(image->pixels);
    int height = cairo_image_surface_get_height(image->pixels);
    if (!image->texture) {
        cairo_surface_flush(image->pixels);
        image->texture = texture_create(GL_RGBA8, width, height, filter);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R, GL_BLUE);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_B, GL_RED);
    }
    int rows = MIN(SLICE_PIXELS / width, height - image->rows_uploaded);
    glBindTexture(GL_TEXTURE_2D, image->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, image->rows_uploaded, width, rows, GL_RGBA,
                    GL_UNSIGNED_BYTE,
                    cairo_image_surface_get_data(image->pixels) + image->rows_uploaded * width * 4);
    image->rows_uploaded += rows;
    if (image->rows_uploaded == height)
        g_clear_pointer(&image->pixels, cairo_surface_destroy);
    return false;
}

size_t image_bytes(const struct image *image)
{
    return image->pixels ? (size_t)cairo_image_surface_get_stride(image->pixels) *
                               cairo_image_surface_get_height(image->pixels)
                         : 0;
}

void image_finish(struct image *image)
{
    cairo_surface_destroy(image->pixels);
    texture_destroy(image->texture);
    *image = (struct image){0};
}
