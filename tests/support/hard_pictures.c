#include "tests/support/hard_pictures.h"

#include <png.h>
#include <zlib.h>

#define SVG_START                                                                                  \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:x='http://www.w3.org/1999/xlink' width='40' "   \
    "height='30'>"

/* Each level draws the one below it ten times. */
char *slow_svg(void)
{
    GString *svg = g_string_new(
        SVG_START "<defs><filter id='f'><feTurbulence baseFrequency='0.3' numOctaves='9'/>"
                  "<feGaussianBlur stdDeviation='2'/></filter>"
                  "<rect id='l0' width='40' height='30' filter='url(#f)'/>");
    for (int level = 1; level <= 5; level++) {
        g_string_append_printf(svg, "<g id='l%d'>", level);
        for (int i = 0; i < 10; i++)
            g_string_append_printf(svg, "<use x:href='#l%d'/>", level - 1);
        g_string_append(svg, "</g>");
    }
    return g_string_free(g_string_append(svg, "</defs><use x:href='#l5'/></svg>"), FALSE);
}

static void append(png_structp png, png_bytep bytes, size_t size)
{
    g_byte_array_append(png_get_io_ptr(png), bytes, size);
}

char *hungry_svg(int side)
{
    g_autoptr(GByteArray) file = g_byte_array_new();
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append, NULL);
    png_set_compression_strategy(png, Z_RLE);
    png_set_IHDR(png, info, side, side, 1, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_BASE, PNG_FILTER_TYPE_BASE);
    png_write_info(png, info);
    png_byte *row = g_malloc0(side / 8 + 1);
    for (int y = 0; y < side; y++)
        png_write_row(png, row);
    g_free(row);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    g_autofree char *text = g_base64_encode(file->data, file->len);
    return g_strconcat(SVG_START "<filter id='f'><feImage x:href='data:image/png;base64,", text,
                       "'/></filter><rect width='40' height='30' filter='url(#f)'/></svg>", NULL);
}
