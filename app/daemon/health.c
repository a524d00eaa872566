#include "app/daemon/health.h"

#include <systemd/sd-daemon.h>

#include "app/daemon/display/screen-private.h"
#include "platform/clock.h"

enum { FEEDS_PER_TIMEOUT = 4 };

bool health_is_supervised(void)
{
    return g_getenv("NOTIFY_SOCKET");
}

static void feed_watchdog(void *data)
{
    struct health *health = data;
    alarm_set(health->watchdog, clock_seconds() + health->interval);
    for (unsigned i = 0; i < health->screens->len; i++)
        if (frames_are_stalled(health->screens->pdata[i]))
            return;
    sd_notify(false, "WATCHDOG=1");
}

void health_init(struct health *health, const GPtrArray *screens)
{
    *health = (struct health){.screens = screens};
    uint64_t timeout;
    if (sd_watchdog_enabled(false, &timeout) > 0) {
        health->interval = (double)timeout / G_USEC_PER_SEC / FEEDS_PER_TIMEOUT;
        health->watchdog = alarm_create(feed_watchdog, health);
        alarm_set(health->watchdog, 0);
    }
}

void health_finish(struct health *health)
{
    sd_notify(false, "STOPPING=1\nSTATUS=");
    alarm_destroy(health->watchdog);
    g_free(health->status);
    *health = (struct health){0};
}

static char *describe(const GPtrArray *screens)
{
    GString *text = g_string_new("");
    for (unsigned i = 0; i < screens->len; i++) {
        struct screen_status screen = screen_status(screens->pdata[i]);
        if (screen.state == SCREEN_STATE_UNPLUGGED)
            continue;
        g_string_append_printf(text, "%s%s %s: ", text->len ? "; " : "", screen.name, screen.mode);
        if (screen.state == SCREEN_STATE_ON && screen.card)
            g_string_append_printf(text, "card %s", screen.card);
        else
            g_string_append(text,
                            screen.problem ? screen.problem : screen_state_name(screen.state));
    }
    return g_string_free(text, false);
}

void health_report(struct health *health, const char *waiting_reason)
{
    g_autofree char *status =
        waiting_reason ? g_strconcat("Waiting: ", waiting_reason, NULL) : describe(health->screens);
    g_strdelimit(status, "\n", ' '); /* which would start another assignment */
    if (g_strcmp0(status, health->status) == 0)
        return;
    sd_notifyf(false, "%sSTATUS=%s", health->status ? "" : "READY=1\n", status);
    g_free(health->status);
    health->status = g_steal_pointer(&status);
}
