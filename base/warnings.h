/* Logs each problem once, however often and by whomever it is met. For the main thread. */
#pragma once

#include <glib.h>

struct warnings *warnings_create(void);
void warnings_destroy(struct warnings *warnings);

/* Logs the message, unless this cause has had one. Without `warnings` it always does. */
G_GNUC_PRINTF(3, 4)
void warn_once(struct warnings *warnings, const char *cause, const char *format, ...);
/* The user has been told of this cause by other means. */
void warnings_skip(struct warnings *warnings, const char *cause);
/* The problem has ended, so it is news if it comes back. NULL stands for all. */
void warnings_forget(struct warnings *warnings, const char *cause);
