#include "app/config/timetable.h"

static const struct span ALL_DAY = {EVERY_DAY, 0, DAY_MINUTES};

bool timetable_is_always(const struct timetable *timetable)
{
    return !timetable->spans && !timetable->closed && !timetable->from && !timetable->until;
}

/* The day's bit in a span's `days`, or 0 when no span starts on that date. */
static unsigned open_weekday(const struct timetable *timetable, int day)
{
    if (day < MAX(timetable->from, 1) || (timetable->until && day > timetable->until))
        return 0;
    for (guint i = 0; timetable->closed && i < timetable->closed->len; i++) {
        const struct date_range *range = &g_array_index(timetable->closed, struct date_range, i);
        if (day >= range->first && day <= range->last)
            return 0;
    }
    return 1u << (day - 1) % 7;
}

struct outlook {
    bool covered;
    int edge;
};

static struct outlook look(const struct timetable *timetable, struct wall_time time)
{
    const GArray *given = timetable->spans;
    const struct span *spans = given ? &g_array_index(given, struct span, 0) : &ALL_DAY;
    guint count = given ? given->len : 1;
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
