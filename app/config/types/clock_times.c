#include "app/config/types/clock_times.h"

enum { DAWN = 6 * 60, BREAKFAST = 8 * 60, ONE_PM = 13 * 60, LONGEST_USUAL = 16 * 60 };

static struct span span_of(int start, int end)
{
    return (struct span){.start = start, end + (end < start ? DAY_MINUTES : 0)};
}

/* As "11:00-10:00" is, which was most likely meant to end in the evening. */
static bool is_doubtfully_long(struct span span)
{
    return span.start < ONE_PM && span.end > DAY_MINUTES && span.end - span.start > LONGEST_USUAL &&
           span.end - NOON > span.start && span.end < DAY_MINUTES + NOON;
}

void clock_times_print(GString *out, struct span span)
{
    int end = span.end > DAY_MINUTES ? span.end - DAY_MINUTES : span.end;
    if (is_doubtfully_long(span))
        g_string_append_printf(out, "%d:%02d%s-%d:%02dam", (span.start / 60 + 11) % 12 + 1,
                               span.start % 60, span.start < NOON ? "am" : "pm",
                               (end / 60 + 11) % 12 + 1, end % 60);
    else
        g_string_append_printf(out, "%02d:%02d-%02d:%02d", span.start / 60, span.start % 60,
                               end / 60, end % 60);
}

/* One end has am or pm, and the other is an hour that may be either. */
static struct span_reading read_lone_half(struct clock_time start, struct clock_time end)
{
    int early = (start.has_half ? end : start).minute % NOON, late = early + NOON;
    if (start.has_half) {
        struct span am = span_of(start.minute, early ?: DAY_MINUTES),
                    pm = span_of(start.minute, late);
        bool am_first = am.end > am.start && (am.end < pm.end || pm.end == pm.start);
        bool both_today =
            am.end > am.start && pm.end > pm.start && MAX(am.end, pm.end) <= DAY_MINUTES;
        return (struct span_reading){am_first ? am : pm, both_today ? AMBIGUOUS : CERTAIN,
                                     am_first ? pm : am};
    }
    struct span am = span_of(early, end.minute), pm = span_of(late, end.minute);
    /* A shop that opens "9-9:30pm" does so in the morning. */
    if (end.minute >= NOON && late < end.minute)
        return (struct span_reading){
            pm, early > DAWN && end.minute - late <= 60 ? DOUBTFUL : CERTAIN, am};
    if (end.minute >= NOON || early == end.minute)
        return (struct span_reading){.span = end.minute >= NOON ? am : pm};
    /* "9-2am" and "12-2am" may start by day or by night. */
    return (struct span_reading){am, early > 0 && early < end.minute ? CERTAIN : AMBIGUOUS, pm};
}

/* Noon and midnight get mixed up, as in "6pm-12pm" and "12:30am-3pm". */
static struct span_reading read_both_halves(struct span span)
{
    if (span.end >= DAY_MINUTES + NOON && span.end - span.start > LONGEST_USUAL)
        return (struct span_reading){span, DOUBTFUL, span_of(span.start, span.end - NOON)};
    if (span.start < 60 && span.end >= ONE_PM && span.end < DAY_MINUTES)
        return (struct span_reading){span, DOUBTFUL, span_of(span.start + NOON, span.end)};
    return (struct span_reading){.span = span};
}

bool clock_times_may_be_longer(struct clock_time start, struct clock_time end, struct span span)
{
    if (span.end - span.start > 4 * 60)
        return false;
    if (end.has_half)
        return start.certain ? span.end == NOON && span.start >= NOON - 60
                             : span.start > NOON + DAWN;
    bool as_24_hours = start.has_minutes && end.has_minutes && !start.one_digit && !end.one_digit;
    return !start.certain && !end.certain && !as_24_hours && span.end <= NOON;
}

struct span_reading clock_times_read(struct clock_time start, struct clock_time end, int earlier,
                                     bool line_has_pm)
{
    struct span span = span_of(start.minute, end.minute);
    if (start.has_half != end.has_half && !(start.has_half ? end : start).certain)
        return read_lone_half(start, end);
    if (start.has_half || end.has_half)
        return read_both_halves(span);
    struct span evening = span_of(start.minute, end.minute % NOON + NOON);
    if (end.minute < start.minute && start.minute < ONE_PM && evening.start < evening.end &&
        evening.end < DAY_MINUTES && (end.one_digit || !(end.has_minutes || end.certain)))
        return (struct span_reading){span, AMBIGUOUS, evening};
    if (is_doubtfully_long(span))
        return (struct span_reading){span, DOUBTFUL, evening};
    struct span afternoon = span_of(start.minute + NOON, end.minute + NOON);
    if (end.minute <= start.minute || end.minute > NOON)
        return (struct span_reading){.span = span};
    /* As "1:00-5:00" is after a morning's span. */
    if (start.one_digit && end.one_digit && start.minute < earlier && earlier < ONE_PM)
        return (struct span_reading){span, AMBIGUOUS, afternoon};
    bool early = start.one_digit && !end.certain && start.minute < (line_has_pm ? BREAKFAST : DAWN);
    return (struct span_reading){
        span, early || (earlier && start.minute <= earlier) ? DOUBTFUL : CERTAIN, afternoon};
}
