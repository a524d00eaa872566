/* Tells when files have changed and then been left alone. It sees a rename over the file, a new
 * link target, a folder swapped whole, and a disk mounted or removed.
 *
 * It only reads events, in the default main context, and never looks a path up. Whoever reads a
 * file first calls watches_add() with the watcher's descriptor, in a helper or on a thread, and
 * hands the result to watcher_follow(). GFileMonitor won't do: it adds its watches under a lock
 * that GLib's one worker thread shares, so a dead mount would stop every monitor, and SIGTERM. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct watcher *watcher_create(double quiet_seconds, void (*changed)(void *data), void *data);
struct watcher *watcher_ref(struct watcher *watcher);
void watcher_unref(struct watcher *watcher);
/* Ends the calls of `changed`, and unrefs it. */
void watcher_close(struct watcher *watcher);

/* Any thread may call these. */
int watcher_fd(const struct watcher *watcher);
/* Replaces the watches of this path; NULL forgets it. */
void watcher_follow(struct watcher *watcher, const char *path, GVariant *watches);
/* Reports a change that was found in another way. */
void watcher_note_change(struct watcher *watcher, const char *path);
/* Drops the changes that are still waiting to be told, because the files are about to be read. */
void watcher_forget_changes(struct watcher *watcher);
