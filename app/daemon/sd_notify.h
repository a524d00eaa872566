/* What systemd is told: that the sign is ready, what it shows, and that it is not frozen. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct notifier {
    const GPtrArray *screens;
    GSource *watchdog; /* NULL when there is none to feed */
    double interval;
    char *status;
};

/* Whether systemd started this process as a service. */
bool notifier_is_supervised(void);

void notifier_init(struct notifier *notifier, const GPtrArray *screens);
void notifier_finish(struct notifier *notifier);
/* Says that it is ready, the first time. `waiting_reason` is NULL while there is a display. */
void notifier_report(struct notifier *notifier, const char *waiting_reason);
/* For a reload by SIGHUP, whose end systemd cannot otherwise see. */
void notifier_set_reloading(bool reloading);
