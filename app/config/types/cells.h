/* The bars in a `row`. */
#pragma once

#include <glib.h>

/* Its cells, trimmed; at least one. Free them. */
GStrv row_cells(const char *row);
