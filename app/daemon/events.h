/* What `vitrine events` prints, and the day's counts for `status`. */
#pragma once

#include "app/ipc/protocol.h"
#include "app/player/event.h"
#include "app/reload/reloader.h"

/* `publish` gets each line, and its display or NULL. */
struct events *events_create(const struct loaded *loaded,
                             void (*publish)(const char *display, const char *line, void *data),
                             void *data);
void events_destroy(struct events *events);

void events_add(struct events *events, const char *display, const struct player_event *event);
void events_add_screen(struct events *events, const char *display, bool on);
/* When a config has been adopted. Only a change in the sign's own makes a line. */
void events_add_config(struct events *events);
void events_add_stick(struct events *events);
/* "visits", and "views" with a number for each card that has had any, since midnight. Unref it. */
JsonObject *events_today(struct events *events, const char *display);
