#include "app/offline/png.h"

#include <png.h>
#include <zlib.h>

static void append(png_structp png, png_bytep bytes, size_t size)
{
    g_byte_array_append(png_get_io_ptr(png), bytes, size);
}

/* Cairo's own writer tries every filter at zlib's default effort, which takes several times as
 * long as drawing and reading the frame. Writing to memory leaves libpng nothing to fail at. */
GBytes *png_encode(cairo_surface_t *frame)
{
    int height = cairo_image_surface_get_height(frame);
    GByteArray *file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append, NULL);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB);
    png_set_compression_strategy(png, Z_RLE);
    png_set_IHDR(png, info, cairo_image_surface_get_width(frame), height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    png_set_bgr(png);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int y = 0; y < height; y++)
        png_write_row(png, cairo_image_surface_get_data(frame) +
                               y * cairo_image_surface_get_stride(frame));
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return g_byte_array_free_to_bytes(file);
}
