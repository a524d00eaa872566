#include "tests/support/pictures.h"

#include <fontconfig/fontconfig.h>
#include <ftw.h>
#include <glib/gstdio.h>

static void record(struct findings *findings, enum severity severity, const char *key,
                   const char *cause)
{
    struct album *album = (struct album *)findings;
    assert_string_equal(key, album->key);
    album->warnings += severity == SEVERITY_WARNING;
    album->errors += severity == SEVERITY_ERROR;
    g_string_append_printf(album->causes, "%s\n", cause);
}

int album_setup(void **state)
{
    struct album *album = *state = g_new0(struct album, 1);
    album->findings.add = record;
    album->key = "picture";
    album->causes = g_string_new(NULL);
    album->paths = g_string_chunk_new(1024);
    album->folder = g_dir_make_tmp("vitrine-album-XXXXXX", NULL);
    return album->folder ? 0 : -1;
}

static int remove_one(const char *path, const struct stat *status G_GNUC_UNUSED,
                      int kind G_GNUC_UNUSED, struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

int album_teardown(void **state)
{
    struct album *album = *state;
    int result = nftw(album->folder, remove_one, 8, FTW_DEPTH | FTW_PHYS);
    g_free(album->folder);
    g_string_chunk_free(album->paths);
    g_string_free(album->causes, true);
    g_free(album);
    return result;
}

const char *album_path(struct album *album, const char *name)
{
    g_autofree char *path = g_build_filename(album->folder, name, NULL);
    return g_string_chunk_insert(album->paths, path);
}

const char *album_write(struct album *album, const char *name, const char *bytes, gssize length)
{
    const char *path = album_path(album, name);
    assert_true(g_file_set_contents(path, bytes, length, NULL));
    return path;
}

void album_halve(const char *path)
{
    GStatBuf status;
    assert_int_equal(g_stat(path, &status), 0);
    assert_int_equal(truncate(path, status.st_size / 2), 0);
}

char *font_file_of(const char *family)
{
    FcPattern *pattern = FcNameParse((const FcChar8 *)family);
    FcConfigSubstitute(NULL, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result;
    FcPattern *match = FcFontMatch(NULL, pattern, &result);
    FcChar8 *file;
    assert_int_equal(FcPatternGetString(match, FC_FILE, 0, &file), FcResultMatch);
    char *path = g_strdup((const char *)file);
    FcPatternDestroy(match);
    FcPatternDestroy(pattern);
    return path;
}

uint32_t picture_pixel(cairo_surface_t *picture, int x, int y)
{
    cairo_surface_flush(picture);
    const unsigned char *row =
        cairo_image_surface_get_data(picture) + y * cairo_image_surface_get_stride(picture);
    return ((const uint32_t *)row)[x] & 0xffffff;
}

int pixel_distance(uint32_t a, uint32_t b)
{
    int most = 0;
    for (int shift = 0; shift < 24; shift += 8)
        most = MAX(most, abs((int)(a >> shift & 255) - (int)(b >> shift & 255)));
    return most;
}
