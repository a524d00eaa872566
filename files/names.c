#include "files/names.h"

#include <glib.h>

const char *name_extension(const char *path)
{
    return strrchr(strrchr(path, '/') ?: path, '.');
}

/* By name, since a camera's raw files and unfinished downloads pass for pictures by content. */
bool name_may_be_picture(const char *name)
{
    static const char *const EXTENSIONS[] = {".jpg",  ".jpeg", ".jpe",  ".jfif", ".png", ".webp",
                                             ".heic", ".heif", ".hif",  ".avif", ".gif", ".tif",
                                             ".tiff", ".svg",  ".svgz", ".pdf",  NULL};
    if (!name_extension(name))
        return true;
    g_autofree char *extension = g_ascii_strdown(name_extension(name), -1);
    return name[0] != '.' && g_strv_contains(EXTENSIONS, extension);
}

bool name_has_extension(const char *path, const char *extension)
{
    return g_ascii_strcasecmp(name_extension(path) ?: "", extension) == 0;
}

char *name_without_page(const char *path, int *page)
{
    g_autofree char *document = g_path_get_dirname(path), *name = g_path_get_basename(path);
    guint64 number = 0;
    bool is_page = name_has_extension(document, ".pdf") &&
                   g_ascii_string_to_unsigned(name, 10, 1, G_MAXINT, &number, NULL);
    *page = is_page ? number : 0;
    return g_strdup(is_page ? document : path);
}
