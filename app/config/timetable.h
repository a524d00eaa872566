/* Weekly hours between dates, as a clock on the wall shows them. Zones are schedule.h's matter. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { DAY_MINUTES = 24 * 60, EVERY_DAY = 0x7f };

/* A span belongs to the day on which it starts: that day's date decides for all of it. */
struct span {
    unsigned days;      /* bit 0 is Monday */
    int start, end;     /* minutes from that day's midnight; the end may lie in the next day */
    bool may_be_longer; /* by twelve hours, as "7-11" and "7-9pm" may; it is read as written */
};

/* As in "sun closed": no other span starts on its days. */
static inline bool span_is_closed(const struct span *span)
{
    return span->end == 0;
}

/* A date is one of GDate's Julian days, in which 1 is a Monday, or else a day of every year. */
static inline int yearly_date(int month, int day)
{
    return -(100 * month + day);
}

static inline bool date_is_yearly(int date)
{
    return date < 0;
}

/* Dates of one kind, with both ends included; or else weekdays, as a span has them. */
struct date_range {
    int first, last;
    unsigned weekdays;
};

/* All zero means always. */
struct timetable {
    GArray *spans;   /* struct span; NULL for all day, every day */
    GArray *closed;  /* struct date_range; may be NULL */
    int from, until; /* dates of one kind, included; 0 when not given */
};

struct wall_time {
    int day, minute;
};

bool timetable_is_always(const struct timetable *timetable);
/* As a span has its days. */
unsigned timetable_closed_weekdays(const struct timetable *timetable);
bool timetable_covers(const struct timetable *timetable, struct wall_time time);
/* The next minute of this day at which the answer may differ: DAY_MINUTES at the latest. */
int timetable_next_edge(const struct timetable *timetable, struct wall_time time);
