/* Tells when files have changed and then been left alone. It follows each path through its folders
 * and links, so it also sees a rename over the file, a new link target and a folder swapped whole.
 * It belongs to the thread-default main context in which it is created. */
#pragma once

#include <glib.h>
#include <stdbool.h>

struct watcher *watcher_create(double quiet_seconds, void (*changed)(void *data), void *data);
void watcher_destroy(struct watcher *watcher);

/* Watches these paths from now on, and for folders what is in them. They need not exist. A path
 * that is new to it counts as changed if that has happened since `since`, in g_get_real_time()'s
 * terms. Call it again after each change, since links may lead elsewhere by then. */
void watcher_follow(struct watcher *watcher, const char *const *paths, gint64 since);
/* Whether there has been a change that is not yet told. */
bool watcher_is_waiting(const struct watcher *watcher);
/* Such a change won't be. */
void watcher_forget(struct watcher *watcher);
