/* The sign's half of `vitrine status`. */
#pragma once

#include <json-glib/json-glib.h>

#include "app/daemon/daemon.h"

/* For one display, or with "" for all. Its member "healthy" says whether the sign is showing what
 * its config says. Unref it. */
JsonObject *status_gather(struct daemon *daemon, const char *display);
