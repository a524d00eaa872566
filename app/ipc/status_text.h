/* The command's half of `vitrine status`. */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

/* The status of a sign that doesn't answer. Unref it. */
JsonObject *status_absent(const char *cause);
/* In words. Free it. */
char *status_describe(JsonObject *report);
