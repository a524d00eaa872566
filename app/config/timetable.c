#include "app/config/timetable.h"

static const struct span ALL_DAY = {EVERY_DAY, .end = DAY_MINUTES};

bool timetable_is_always(const struct timetable *timetable)
{
    return !timetable->spans && !timetable->closed && !timetable->from && !timetable->until;
}

/* Either end may be 0, for open. */
static bool is_between(int day, int first, int last)
{
    if (!date_is_yearly(first ?: last))
        return day >= first && (!last || day <= last);
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, day);
    /* These count down through the year. */
    int today = yearly_date(g_date_get_month(&date), g_date_get_day(&date));
    bool begun = today <= first, ended = last && today < last;
    return first && last && last > first ? begun || !ended : begun && !ended;
}

unsigned timetable_closed_weekdays(const struct timetable *timetable)
{
    unsigned days = 0;
    for (guint i = 0; timetable->closed && i < timetable->closed->len; i++)
        days |= g_array_index(timetable->closed, struct date_range, i).weekdays;
    for (guint i = 0; timetable->spans && i < timetable->spans->len; i++) {
        const struct span *span = &g_array_index(timetable->spans, struct span, i);
        days |= span_is_closed(span) ? span->days : 0;
    }
    return days;
}

/* The day's bit in a span's `days`, or 0 when no span starts on that date. */
static unsigned open_weekday(const struct timetable *timetable, int day)
{
    if (day < 1 || !is_between(day, timetable->from, timetable->until))
        return 0;
    for (guint i = 0; timetable->closed && i < timetable->closed->len; i++) {
        const struct date_range *range = &g_array_index(timetable->closed, struct date_range, i);
        if (!range->weekdays && is_between(day, range->first, range->last))
            return 0;
    }
    return 1u << (day - 1) % 7 & ~timetable_closed_weekdays(timetable);
}

struct outlook {
    bool covered;
    int edge;
};

static struct outlook look(const struct timetable *timetable, struct wall_time time)
{
    const struct span *spans = timetable->spans ? (struct span *)timetable->spans->data : NULL;
    guint count = spans ? timetable->spans->len : 0;
    bool has_hours = false;
    for (guint i = 0; i < count; i++)
        has_hours |= !span_is_closed(&spans[i]);
    if (!has_hours) {
        spans = &ALL_DAY;
        count = 1;
    }
    struct outlook outlook = {.edge = DAY_MINUTES};
    for (int days_ago = 0; days_ago <= 1; days_ago++) {
        unsigned weekday = open_weekday(timetable, time.day - days_ago);
        for (guint i = 0; weekday && i < count; i++) {
            int start = spans[i].start - days_ago * DAY_MINUTES;
            int end = spans[i].end - days_ago * DAY_MINUTES;
            if (!(spans[i].days & weekday) || end <= time.minute)
                continue;
            outlook.covered |= start <= time.minute;
            outlook.edge = MIN(outlook.edge, start > time.minute ? start : end);
        }
    }
    return outlook;
}

bool timetable_covers(const struct timetable *timetable, struct wall_time time)
{
    return look(timetable, time).covered;
}

int timetable_next_edge(const struct timetable *timetable, struct wall_time time)
{
    return look(timetable, time).edge;
}
