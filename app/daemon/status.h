/* What `vitrine status` says: gathered in the sign as JSON, and put into words by the command. */
#pragma once

#include <json-glib/json-glib.h>

#include "app/daemon/daemon.h"
#include "app/schedule/clock_trust.h"

struct report_facts {
    struct daemon *daemon;
    const char *display;          /* only this one; empty for all */
    const struct config *refused; /* the latest read, if it isn't the one playing; else NULL */
    struct clock_trust clock;
};

/* Its member "healthy" says whether the sign can be left alone. Unref it. */
JsonObject *report_gather(const struct report_facts *facts);
/* The same for a sign that doesn't answer. */
JsonObject *report_absent(const char *cause);
/* Free it. */
char *report_describe(JsonObject *report);
