#include "app/config/types/cells.h"

#include "base/regex.h"
#include "base/unicode.h"

GStrv row_cells(const char *row)
{
    /* Cells that are pasted from a spreadsheet have tabs between them. */
    g_autofree char *barred =
        strchr(row, '|')
            ? g_strdup(row)
            : g_regex_replace_literal(STATIC_REGEX("\\t+", 0), row, -1, 0, " | ", 0, NULL);
    g_autofree char *tidy = unicode_tidy(barred), *padded = g_strconcat(" ", tidy, " ", NULL);
    /* Where some bar has spaces round it, one that has none is part of its cell. */
    const GRegex *bar =
        strstr(padded, " | ") ? STATIC_REGEX("(?<= )\\|(?= )|｜", 0) : STATIC_REGEX("[|｜]", 0);
    GStrv cells = g_regex_split(bar, padded, 0);
    for (char **cell = cells; *cell; cell++)
        g_strstrip(*cell);
    return cells;
}
