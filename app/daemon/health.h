/* What systemd is told: that the sign is ready, what it shows, and that it is not frozen. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct health {
    const GPtrArray *screens;
    GSource *watchdog; /* NULL when there is none to feed */
    double interval;
    char *status;
};

/* Whether systemd started this process as a service. */
bool health_is_supervised(void);

void health_init(struct health *health, const GPtrArray *screens);
void health_finish(struct health *health);
/* Says that it is ready, the first time. `waiting_reason` is NULL while there is a display. */
void health_report(struct health *health, const char *waiting_reason);
