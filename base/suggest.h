/* Messages about a word that was not understood. Text is valid UTF-8, lists end with NULL, and new
 * strings are the caller's. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The known word that was most likely meant, or NULL if none is near. */
const char *suggest_nearest(const char *text, const char *const *known);
/* `unknown KIND "TEXT"`, then the known word that is nearest, or all of them if none is near. */
char *suggest_for_unknown(const char *kind, const char *text, const char *const *known);

/* In quotes and cut short. */
char *quote_text(const char *text);
/* For sorting a list. */
int compare_words(const void *first, const void *second);
/* "a, b or c" */
char *list_words(const char *const *words, const char *conjunction);
/* Sets a G_KEY_FILE_ERROR_INVALID_VALUE that reads `"TEXT" COMPLAINT`, and returns false. */
G_GNUC_PRINTF(3, 4)
bool refuse_text(GError **error, const char *text, const char *complaint, ...);
