#include "base/clock.h"

#include <glib-unix.h>
#include <math.h>
#include <stdint.h>
#include <sys/timerfd.h>
#include <unistd.h>

struct alarm {
    GSource source;
    void (*ring)(void *data);
    void *data;
};

static gboolean dispatch_alarm(GSource *source, G_GNUC_UNUSED GSourceFunc callback,
                               G_GNUC_UNUSED void *data)
{
    struct alarm *alarm = (struct alarm *)source;
    g_source_set_ready_time(source, -1);
    alarm->ring(alarm->data);
    return G_SOURCE_CONTINUE;
}

GSource *alarm_create(void (*ring)(void *data), void *data)
{
    static const GSourceFuncs functions = {.dispatch = dispatch_alarm};
    struct alarm *alarm = (struct alarm *)g_source_new((GSourceFuncs *)&functions, sizeof *alarm);
    alarm->ring = ring;
    alarm->data = data;
    g_source_attach(&alarm->source, NULL);
    return &alarm->source;
}

void alarm_destroy(GSource *alarm)
{
    if (!alarm)
        return;
    g_source_destroy(alarm);
    g_source_unref(alarm);
}

void alarm_set(GSource *alarm, double time)
{
    double microseconds = ceil(fmax(time, 0) * G_USEC_PER_SEC);
    g_source_set_ready_time(alarm, microseconds < (double)G_MAXINT64 ? (gint64)microseconds : -1);
}

void alarm_advance(GSource *alarm, double time)
{
    gint64 set = g_source_get_ready_time(alarm);
    if (set < 0 || time * G_USEC_PER_SEC < (double)set)
        alarm_set(alarm, time);
}

struct clock_watch {
    int fd;
    unsigned source;
    void (*stepped)(void *data);
    void *data;
};

static gboolean on_step(int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    struct clock_watch *watch = data;
    uint64_t expirations;
    if (read(fd, &expirations, sizeof expirations) < 0 && errno == ECANCELED)
        watch->stepped(watch->data);
    return G_SOURCE_CONTINUE;
}

struct clock_watch *clock_watch_create(void (*stepped)(void *data), void *data)
{
    int fd = timerfd_create(CLOCK_REALTIME, TFD_NONBLOCK | TFD_CLOEXEC);
    if (fd < 0)
        return NULL;
    /* A timer that never expires, for the sake of its cancellations. */
    const struct itimerspec never = {.it_value.tv_sec = sizeof(time_t) > 4 ? INT64_MAX : INT32_MAX};
    timerfd_settime(fd, TFD_TIMER_ABSTIME | TFD_TIMER_CANCEL_ON_SET, &never, NULL);
    struct clock_watch *watch = g_new(struct clock_watch, 1);
    *watch = (struct clock_watch){fd, g_unix_fd_add(fd, G_IO_IN, on_step, watch), stepped, data};
    return watch;
}

void clock_watch_destroy(struct clock_watch *watch)
{
    if (!watch)
        return;
    g_source_remove(watch->source);
    close(watch->fd);
    g_free(watch);
}
