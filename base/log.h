/* The sign's log, which a fault that repeats for a year cannot flood. */
#pragma once

#include <glib.h>

struct log_limit {
    GHashTable *counts; /* of each message in this period */
    double period_end;
    int written, dropped;
};

enum { LOG_PERIOD_SECONDS = 3600, LOG_REPEATS = 5, LOG_LINES = 500 };

void log_limit_init(struct log_limit *limit);
void log_limit_finish(struct log_limit *limit);
/* What to write for this message, or NULL for nothing. Free it. Each period allows so many repeats
 * of a message and so many lines, and the first line of the next says what was left out. */
char *log_limit_apply(struct log_limit *limit, const char *message, double now);

/* Sends GLib's log through a limit, to the journal or else stderr. Once for a process. */
void log_start(void);
