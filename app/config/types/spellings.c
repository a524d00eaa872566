#include "app/config/types/spellings.h"

#include "base/regex.h"
#include "base/unicode.h"

/* Patterns would take quadratic time over a long run. */
static char *collapse_spaces(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++)
        if (*from != ' ' || from[1] != ' ')
            *to++ = *from;
    *to = '\0';
    return text;
}

char *respell(const char *text, struct spelling *table)
{
    char *spelled = collapse_spaces(unicode_fold(text));
    for (struct spelling *row = table; row->pattern; row++) {
        char *next = g_regex_replace(regex_once(&row->compiled, row->pattern, 0), spelled, -1, 0,
                                     row->replacement, 0, NULL);
        if (next) {
            g_free(spelled);
            spelled = collapse_spaces(next);
        }
    }
    return g_strstrip(spelled);
}
