/* Text as people type it. New strings are the caller's. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* These take valid UTF-8. */

/* Past any white space, no-break spaces and byte order marks included. */
const char *unicode_skip_space(const char *text);
/* The first `length` bytes, without white space at either end. */
char *unicode_trim(const char *text, size_t length);
/* Any but a tab. */
bool unicode_has_control(const char *text);
/* What is shown or kept: accents composed, and plain spaces for tabs and no-break ones. */
char *unicode_tidy(const char *text);
/* What is compared or parsed: also trimmed, in lower case, with plain digits and `-` for dashes. */
char *unicode_fold(const char *text);

/* Any bytes, such as a file's name, as one line of UTF-8 that can't steer a terminal. */
char *unicode_printable(const char *bytes);
