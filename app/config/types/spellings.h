/* Other ways to write the same thing, which are rewritten before a value is read. */
#pragma once

#include <glib.h>

/* A table of these ends with a NULL pattern. */
struct spelling {
    const char *pattern, *replacement;
    GRegex *compiled;
};

/* clang-format off */
#define SPELL(typed, meant) {.pattern = (typed), .replacement = (meant)}
/* clang-format on */

/* Folds the text, and applies every row in turn. Free the result. */
char *respell(const char *text, struct spelling *table);
