/* Where checks say what is wrong with a setting. */
#pragma once

#include <glib.h>

enum severity { SEVERITY_WARNING, SEVERITY_ERROR };

/* Embed this first in a struct that holds the context. */
struct findings {
    void (*add)(struct findings *findings, enum severity severity, const char *key,
                const char *cause);
};

G_GNUC_PRINTF(4, 5)
void findings_report(struct findings *findings, enum severity severity, const char *key,
                     const char *format, ...);
