#include "app/config/types/cells.h"

#include "base/regex.h"

GStrv row_cells(const char *row)
{
    g_autofree char *padded = g_strconcat(" ", row, " ", NULL);
    /* Where some bar has spaces round it, one that has none is part of its cell. */
    const GRegex *bar =
        strstr(padded, " | ") ? STATIC_REGEX("(?<= )\\|(?= )|｜", 0) : STATIC_REGEX("[|｜]", 0);
    GStrv cells = g_regex_split(bar, padded, 0);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return cells;
}
