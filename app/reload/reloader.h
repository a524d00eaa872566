/* Reads the config again when it or a file that it names has changed, or when asked to, and decides
 * whether it may replace the one that is playing. All that touches a file happens on a thread of
 * its own. Its calls and callbacks belong to the default main context. */
#pragma once

#include "app/config/config.h"

#define RELOAD_QUIET_SECONDS 2.0

struct reload {
    struct config *config; /* as read, with its findings; take a reference to keep it */
    bool accepted;         /* play it; else the last one plays on */
    unsigned ticket;       /* answers this request and all before it */
};

struct reloader_setup {
    const char *path;          /* as given with -c, or NULL for the first of `places` */
    const char *const *places; /* CONFIG_PLACES, as a rule; not copied */
    struct config *playing;
    gint64 loaded_at; /* g_get_real_time() just before `playing` was read */
    double quiet_seconds;
    void (*started)(void *data); /* may be NULL */
    void (*finished)(const struct reload *reload, void *data);
    void *data;
};

struct reloader *reloader_create(const struct reloader_setup *setup);
/* Doesn't wait for a file that is being read. No callback follows. */
void reloader_destroy(struct reloader *reloader);
/* Returns a ticket. Requests that come during one reload share the next. */
unsigned reloader_request(struct reloader *reloader);
