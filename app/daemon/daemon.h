/* The running sign: one main loop, with a screen for each display. */
#pragma once

#include "app/daemon/display/screen.h"
#include "app/daemon/input/inputs.h"

/* Takes its own reference to the config. It touches no display until it runs. */
struct daemon *daemon_create(struct config *config);
/* Anyone still waiting for a frame is called back from here. */
void daemon_destroy(struct daemon *daemon);
/* Runs the default main context until SIGTERM or SIGINT. Returns the exit status. */
int daemon_run(struct daemon *daemon);

struct config *daemon_config(const struct daemon *daemon);
/* Players keep their place, and a display's mode is set again only if it has changed. Screens may
 * come and go. Don't call it from a screen's callback. */
void daemon_adopt(struct daemon *daemon, struct config *config);

/* Of struct screen, by name. A screen may be destroyed whenever the main loop runs. */
const GPtrArray *daemon_screens(const struct daemon *daemon);
/* Why there is no display to show anything on, or NULL. */
const char *daemon_waiting_reason(const struct daemon *daemon);
const struct inputs *daemon_inputs(const struct daemon *daemon);

/* Of every screen. */
void daemon_request_step(struct daemon *daemon);
/* Whether the wall clock can be trusted; at first it cannot. */
void daemon_set_date_sure(struct daemon *daemon, bool sure);

/* Either may be NULL. */
struct daemon_listener {
    /* Before its first step. A device that is reopened gets new screens, with new players. */
    void (*screen_added)(struct screen *screen, void *data);
    /* The wall clock was set, or the machine resumed. Every screen then takes a step. */
    void (*clock_stepped)(void *data);
    void *data;
};

void daemon_listen(struct daemon *daemon, struct daemon_listener listener);
