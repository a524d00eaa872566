#include "effects/text/rows.h"

GStrv row_cells(const char *row)
{
    g_autofree char *padded = g_strconcat(" ", row, " ", NULL);
    /* Where some bar has spaces round it, one that has none is part of its cell. */
    GStrv cells =
        g_regex_split_simple(strstr(padded, " | ") ? "(?<= )\\|(?= )|｜" : "[|｜]", padded, 0, 0);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return cells;
}
