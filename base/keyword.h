/* Keywords match in any letter case, and with `-`, `_` and space alike. Text is valid UTF-8, and
 * lists end with NULL. */
#pragma once

#include <glib.h>
#include <stdbool.h>

static inline char keyword_letter(char letter)
{
    return letter == '_' || letter == ' ' ? '-' : g_ascii_tolower(letter);
}

/* `folded` is from unicode_fold(). */
bool keyword_is(const char *folded, const char *keyword);
/* The one spelling of all that keyword_is() takes for the same. Free it. */
char *keyword_spelling(const char *folded);
/* Its index in the list, or -1. */
int keyword_find(const char *text, const char *const *keywords);
/* The same, with an error that lists the keywords. */
bool keyword_parse(const char *text, const char *const *keywords, int *index, GError **error);
