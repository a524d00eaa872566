/* The pictures at a path, in natural order. */
#pragma once

#include <glib.h>
#include <sys/stat.h>

/* LISTING_TYPE, floating. With `subfolders` it goes into them, and adds their paths to it. Returns
 * NULL with either `error` or errno set. */
GVariant *walk_path(const char *path, const struct stat *status, GPtrArray *subfolders,
                    GError **error);
