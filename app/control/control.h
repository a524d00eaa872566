/* Joins the running sign to the world outside: reloads, the control socket, trust in the clock. */
#pragma once

#include "app/daemon/daemon.h"

/* `path` is as given with -c, or NULL. `loaded_at` is g_get_real_time() from just before the
 * daemon's config was read. Create it before the daemon runs, and destroy it before the daemon. */
struct control *control_create(struct daemon *daemon, const char *path, gint64 loaded_at);
void control_destroy(struct control *control);
