/* Days, hours and dates as text. */
#pragma once

#include "app/config/timetable.h"

/* "mon-fri 7:30-20:00", "sat,sun", "18:00-02:00": adds each as a struct span. */
bool time_parse_spans(const char *text, GArray *spans, GError **error);
/* "2027-12-25..2027-12-26, 2028-01-01": adds each as a struct date_range. */
bool time_parse_dates(const char *text, GArray *ranges, GError **error);
bool time_parse_date(const char *text, int *day, GError **error);
/* "2027-03-28 07:30", with or without seconds. */
bool time_parse_moment(const char *text, struct wall_time *time, int *second, GError **error);

void time_print_span(GString *out, const struct span *span);
void time_print_date(GString *out, int day);
