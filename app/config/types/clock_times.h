/* What two times of day mean as a span, where either may be from a 12-hour clock. */
#pragma once

#include "app/config/timetable.h"

enum { NOON = 12 * 60 };

struct clock_time {
    int minute, second;
    bool has_minutes, has_half; /* am or pm */
    bool one_digit, certain;    /* "7", and "07", "19" or "7pm" */
};

struct span_reading {
    struct span span;
    enum { CERTAIN, DOUBTFUL, AMBIGUOUS } trust;
    struct span other; /* unless it is certain */
};

/* `earlier` is when the span before it on the same days starts, or 0. */
struct span_reading clock_times_read(struct clock_time start, struct clock_time end, int earlier,
                                     bool line_has_pm);
/* Whether a short span, as it was read, may have been meant to last from morning to night. */
bool clock_times_may_be_longer(struct clock_time start, struct clock_time end, struct span span);
/* In a form that raises no doubt when it is read back. */
void clock_times_print(GString *out, struct span span);
