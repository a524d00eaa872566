/* Where a value ends: quotes round it, and a comment after it. */
#pragma once

#include <stdbool.h>

/* The value in what follows a key's `=`. In `prose` only " ; " starts a comment. `cut` may be
 * NULL, and says whether a comment ended a value that has no quotes round it. Free the result. */
char *quotes_unwrap(const char *raw, bool prose, bool *cut);
/* A warning if words that are shown as `value` were likely meant otherwise; else NULL. */
const char *quotes_doubt(const char *raw, const char *value);
/* What to write after the `=` so that it reads back as `value`. Free the result. */
char *quotes_wrap(const char *value, bool prose);

/* The warning for a key whose value was cut. */
#define QUOTES_CUT_FORMAT "%s: \" ; \" starts a comment; to show all of the line, put it in quotes"
