/* What is at a path that the config names. */
#pragma once

#include <glib.h>

/* A name looks the same whether its accents are composed, as Linux and Windows have them, or not,
 * as a Mac may. Returns the absolute path as it is spelt on disk, as far as it exists. Free it. */
char *list_find_spelling(const char *path);
/* LISTING_TYPE: the file itself, or a folder's pictures in natural order. It opens none of them.
 * For `subfolders`, see walk.h. */
GVariant *list_path(const char *path, GPtrArray *subfolders, GError **error);
