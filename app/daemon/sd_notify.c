#include "app/daemon/sd_notify.h"

#include <systemd/sd-daemon.h>

#include "app/daemon/display/screen.h"
#include "base/clock.h"

enum { FEEDS_PER_TIMEOUT = 4 };
/* After a stall it looks again soon, or a few passing faults could each coincide with a look. */
static const double STALLED_SECONDS = 0.5;

bool notifier_is_supervised(void)
{
    return g_getenv("NOTIFY_SOCKET");
}

static void feed_watchdog(void *data)
{
    struct notifier *notifier = data;
    bool stalled = false;
    for (unsigned i = 0; i < notifier->screens->len; i++)
        stalled |= screen_is_stalled(notifier->screens->pdata[i]);
    alarm_set(notifier->watchdog,
              clock_seconds() + (stalled ? STALLED_SECONDS : notifier->interval));
    if (!stalled)
        sd_notify(false, "WATCHDOG=1");
}

void notifier_init(struct notifier *notifier, const GPtrArray *screens)
{
    *notifier = (struct notifier){.screens = screens};
    uint64_t timeout;
    if (sd_watchdog_enabled(false, &timeout) > 0) {
        notifier->interval = (double)timeout / G_USEC_PER_SEC / FEEDS_PER_TIMEOUT;
        notifier->watchdog = alarm_create(feed_watchdog, notifier);
        alarm_set(notifier->watchdog, 0);
    }
}

void notifier_finish(struct notifier *notifier)
{
    sd_notify(false, "STOPPING=1\nSTATUS=");
    alarm_destroy(notifier->watchdog);
    g_free(notifier->status);
    *notifier = (struct notifier){0};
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

void notifier_report(struct notifier *notifier, const char *waiting_reason)
{
    g_autofree char *status = waiting_reason ? g_strconcat("Waiting: ", waiting_reason, NULL)
                                             : describe(notifier->screens);
    g_strdelimit(status, "\n", ' '); /* which would start another assignment */
    if (g_strcmp0(status, notifier->status) == 0)
        return;
    sd_notifyf(false, "%sSTATUS=%s", notifier->status ? "" : "READY=1\n", status);
    g_free(notifier->status);
    notifier->status = g_steal_pointer(&status);
}

void notifier_set_reloading(bool reloading)
{
    if (reloading)
        sd_notifyf(false, "RELOADING=1\nMONOTONIC_USEC=%" G_GINT64_FORMAT, g_get_monotonic_time());
    else
        sd_notify(false, "READY=1");
}
