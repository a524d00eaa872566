/* The commands' end of the control socket. */
#pragma once

#include <cairo.h>

#include "app/ipc/protocol.h"

GSocket *client_connect(const char *path, GError **error);
/* Sends a line from request_format() to the first of `places` at which a sign answers, and waits.
 * `picture`, unless NULL, receives the one that came with the reply, if any. Unref the reply. */
JsonObject *client_ask(const char *const *places, const char *line, cairo_surface_t **picture,
                       GError **error);
/* The same for `events`. After a good reply it passes each line to `take`, until that returns false
 * or the sign hangs up, which is an error. */
JsonObject *client_follow(const char *const *places, const char *line,
                          bool (*take)(const char *event), GError **error);
