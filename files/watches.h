/* Putting inotify watches on a path. That looks the path up, so it blocks on a dead mount. */
#pragma once

#include <glib.h>

/* Watches each folder and link that leads to `path`, which need not exist, and the contents if it
 * is a folder. Returns WATCHES_TYPE, floating: each watch, with the name in its folder that
 * matters, or "" for the contents. Without a valid `inotify` the list is empty. `subfolders` may be
 * NULL. */
GVariant *watches_add(int inotify, const char *path, const GPtrArray *subfolders);
