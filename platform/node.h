#pragma once

#include <glib.h>

/* Opens a device node, or returns minus errno. A refusal names the group that it would take. */
int node_open(const char *path, int flags, GError **error);
