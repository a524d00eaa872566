#include "app/config/types/spellings.h"

#include "base/regex.h"
#include "base/unicode.h"

char *respell(const char *text, struct spelling *table)
{
    char *spelled = unicode_fold(text);
    for (struct spelling *row = table; row->pattern; row++) {
        char *next = g_regex_replace(regex_once(&row->compiled, row->pattern, 0), spelled, -1, 0,
                                     row->replacement, 0, NULL);
        if (next) {
            g_free(spelled);
            spelled = next;
        }
    }
    return g_strstrip(spelled);
}
