#include "app/bench/bench.h"

#include <stdio.h>

/* Needs stdio.h before it. */
#include <glib/gstdio.h>
#include <jpeglib.h>

#include "effects/hash.h"

/* Patches of colour under grain, which a decoder finds about as hard as a photograph. */
static void paint_row(JSAMPLE *row, int y, int width)
{
    int patch = width / 23;
    for (int x = 0; x < width; x++) {
        uint32_t color = hash_cell((x + y / 3) / patch, y / patch, 1);
        int grain = hash_cell(x, y, 2) & 15;
        for (int channel = 0; channel < 3; channel++)
            row[3 * x + channel] = (color >> 8 * channel & 127) + x * 100 / width + grain;
    }
}

bool bench_write_photo(const char *path, int width, int height, GError **error)
{
    struct jpeg_error_mgr complaints;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&complaints)};
    unsigned char *bytes = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = width;
    jpeg.image_height = height;
    jpeg.input_components = 3;
    jpeg.in_color_space = JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_quality(&jpeg, 88, true);

    JSAMPLE *row = g_malloc_n(width, 3);
    jpeg_start_compress(&jpeg, true);
    for (int y = 0; y < height; y++) {
        paint_row(row, y, width);
        jpeg_write_scanlines(&jpeg, &row, 1);
    }
    g_free(row);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    bool written = g_file_set_contents(path, (const char *)bytes, size, error);
    free(bytes);
    return written;
}

char *bench_temporary_photo(int width, int height, GError **error)
{
    g_autofree char *path = NULL;
    int fd = g_file_open_tmp("vitrine-bench-XXXXXX.jpg", &path, error);
    if (fd < 0)
        return NULL;
    g_close(fd, NULL);
    if (bench_write_photo(path, width, height, error))
        return g_steal_pointer(&path);
    g_remove(path);
    return NULL;
}
