/* The `row` lines of a card. */
#pragma once

#include <glib.h>

enum { MOST_ROWS = 100, MOST_CELLS = 8 };

/* Its cells, trimmed; at least one. Free them. */
GStrv row_cells(const char *row);
