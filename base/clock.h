/* The monotonic clock, timers on it, and news of the wall clock being set. */
#pragma once

#include <glib.h>

/* The clock that flips are stamped with. It stands still during a suspend. */
static inline double clock_seconds(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}

/* The wall clock, in Unix seconds. */
static inline double clock_date(void)
{
    return (double)g_get_real_time() / G_USEC_PER_SEC;
}

/* An alarm in the default main context. It rings once for each setting, and starts unset. */
GSource *alarm_create(void (*ring)(void *data), void *data);
void alarm_destroy(GSource *alarm);
/* A time on the monotonic clock; INFINITY unsets it. */
void alarm_set(GSource *alarm, double time);
/* Sets it only if that makes it ring sooner. */
void alarm_advance(GSource *alarm, double time);

/* Calls `stepped` whenever the wall clock is set or the machine resumes. */
struct clock_watch *clock_watch_create(void (*stepped)(void *data), void *data);
void clock_watch_destroy(struct clock_watch *watch);
