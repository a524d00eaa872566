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
                                             ".tiff", ".svg",  ".svgz", NULL};
    if (!name_extension(name))
        return true;
    g_autofree char *extension = g_ascii_strdown(name_extension(name), -1);
    return name[0] != '.' && g_strv_contains(EXTENSIONS, extension);
}
