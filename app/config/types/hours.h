/* Days and hours as they are written on a door. */
#pragma once

#include "app/config/types/types.h"

enum { MOST_SPANS = 500 };
#define TOO_MANY_SPANS "has more than a section can hold: the limit is 500 in all"
/* For spellings: the words and marks between the ends of a range. */
#define THROUGH "(?:\\.\\.\\.?|~|(?<![a-z])(?:to|through|thru|until|['’]?till?|bis|à)(?![a-z]))"

extern const struct value_type HOURS_TYPE; /* GArray * of struct span */

/* Weekdays alone, as a span has them; 0 if the text is anything else. */
unsigned hours_parse_days(const char *text);
/* "7:30" or "7:30:15 pm", in seconds from midnight; -1 if the text is anything else. */
int hours_parse_time(const char *text);
void hours_print_days(GString *out, unsigned days);
