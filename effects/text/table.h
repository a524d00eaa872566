/* A card's rows, set as a table whose columns line up. A long one goes on in further panels. */
#pragma once

#include "effects/text/galley.h"

enum { MOST_PANELS = 4, MOST_CELLS = 8 };

/* Each line is a row, with tabs between its cells. */
struct table *table_create(PangoContext *fonts, const char *rows);
void table_destroy(struct table *table);
int table_rows(const struct table *table);
/* What it takes at this font size, without wrapping. */
double table_natural_width(const struct table *table, double size, int panels);

/* Adds it to the galley, if that is not NULL, and returns its height: INFINITY if it can't be made
 * so narrow. */
double table_set(struct table *table, double size, int panels, double width, GArray *galley,
                 double top);
