/* The sign's half of `vitrine status`. */
#pragma once

#include <json-glib/json-glib.h>

struct daemon;

/* For one display, or with "" for all. Its member "healthy" says whether the sign is showing what
 * its config says. Unref it. */
JsonObject *status_gather(struct daemon *daemon, const char *display);
