/* Dates and ranges of them, with or without a year. */
#pragma once

#include "app/config/types/types.h"

extern const struct value_type DATES_TYPE; /* GArray * of struct date_range */
/* int: a date as timetable.h has them, or 0. A month stands for its first day, or its last. */
extern const struct value_type FIRST_DAY_TYPE, LAST_DAY_TYPE;

/* "2027-03-28 07:30", with or without seconds. */
bool dates_parse_moment(const char *text, struct wall_time *time, int *second, GError **error);
