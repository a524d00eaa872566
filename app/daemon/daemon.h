/* The running sign: one main loop, with a screen for each display. It alone holds the sign's state:
 * the config, through its reloader; the clock's trust; and what each display has been told. */
#pragma once

#include "app/daemon/display/screen.h"
#include "app/daemon/events.h"
#include "app/daemon/input/inputs.h"
#include "app/daemon/tv/tvs.h"
#include "app/schedule/clock_trust.h"
#include "app/values/setter.h"

/* Reads the config at `path`, or with NULL at the usual places, and runs the default main context
 * until SIGTERM or SIGINT. Returns the exit status. */
int daemon_run(const char *path);

struct daemon;

struct reloader *daemon_reloader(const struct daemon *daemon);
struct setter *daemon_setter(const struct daemon *daemon);
const struct values *daemon_values(const struct daemon *daemon);
struct tvs *daemon_tvs(const struct daemon *daemon);
struct events *daemon_events(const struct daemon *daemon);
/* Of struct screen, by name. A screen may be destroyed whenever the main loop runs. */
const GPtrArray *daemon_screens(const struct daemon *daemon);
/* Why there is no display to show anything on, or NULL. */
const char *daemon_waiting_reason(const struct daemon *daemon);
const struct inputs *daemon_inputs(const struct daemon *daemon);
/* Looks at the clock afresh. */
struct clock_trust daemon_clock_trust(struct daemon *daemon);

/* With NULL for `display`, for every display, including those that are plugged in later. */
void daemon_set_override(struct daemon *daemon, const char *display, enum power power);
