/* Words as people type them. Everything here takes valid UTF-8, and new strings are the caller's.
 */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Past any white space, no-break spaces and byte order marks included. */
const char *words_skip_space(const char *text);
/* The first `length` bytes, without white space at either end. */
char *words_trim(const char *text, size_t length);
/* What is shown or kept: accents composed, and plain spaces for tabs and no-break ones. */
char *words_tidy(const char *text);
/* What is compared or parsed: also trimmed, in lower case, with plain digits and `-` for dashes. */
char *words_fold(const char *text);
/* Whether this is the keyword, in any letter case, and with `-`, `_` and space alike. */
bool words_is(const char *folded, const char *keyword);
/* The index of the keyword in a list that ends with NULL, or -1. */
int words_find(const char *text, const char *const *keywords);

/* The known word that was most likely meant, or NULL if none is near. */
const char *words_nearest(const char *text, const char *const *known);

/* In quotes and cut short, for a message. */
char *words_cite(const char *text);
/* "a, b or c" */
char *words_list(const char *const *words, const char *conjunction);
/* `unknown KIND "TEXT"`, then the known word that is nearest, or all of them if none is near. */
char *words_unknown(const char *kind, const char *text, const char *const *known);

/* Sets a G_KEY_FILE_ERROR_INVALID_VALUE that reads `"TEXT" COMPLAINT`, and returns false. */
G_GNUC_PRINTF(3, 4)
bool words_refuse(GError **error, const char *text, const char *complaint, ...);
