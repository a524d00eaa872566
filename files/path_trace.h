#pragma once

#include <glib.h>

/* Every folder, link and file that opening `path` passes, in order, as absolute paths without links
 * above them. It ends early with the first that is missing. Free it. */
GStrv path_trace(const char *path);
