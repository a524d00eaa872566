#include "files/watcher.h"

#include <errno.h>
#include <gio/gunixmounts.h>
#include <glib-unix.h>
#include <sys/inotify.h>

#include "base/clock.h"
#include "base/lock.h"
#include "files/names.h"

struct watcher {
    int fd;
    unsigned source;
    GUnixMountMonitor *mounts;
    double quiet_seconds;
    void (*changed)(void *data);
    void *data;

    GMutex lock; /* for the rest */
    GSource *alarm;
    GHashTable *watches; /* a GVariant of WATCHES_TYPE for each path */
    /* When each changed path will have been quiet. A busy folder can't keep another waiting. */
    GHashTable *quiet_at;
};

static void note_change(struct watcher *watcher, const char *path)
{
    double quiet_at = clock_seconds() + watcher->quiet_seconds;
    g_hash_table_insert(watcher->quiet_at, g_strdup(path), g_memdup2(&quiet_at, sizeof quiet_at));
    if (watcher->alarm)
        alarm_advance(watcher->alarm, quiet_at);
}

void watcher_note_change(struct watcher *watcher, const char *path)
{
    HOLD_LOCK(&watcher->lock);
    note_change(watcher, path);
}

static bool concerns(const struct inotify_event *event, const char *name)
{
    return event->len == 0 ? !*name
           : *name         ? g_str_equal(event->name, name)
                           : event->mask & IN_ISDIR || name_may_be_picture(event->name) ||
                         name_has_extension(event->name, ".txt") ||
                         name_has_extension(event->name, ".ini");
}

static void take_event(struct watcher *watcher, const struct inotify_event *event)
{
    HOLD_LOCK(&watcher->lock);
    bool known = false;
    GHashTableIter paths;
    g_hash_table_iter_init(&paths, watcher->watches);
    for (void *path, *watches; g_hash_table_iter_next(&paths, &path, &watches);) {
        GVariantIter each;
        g_variant_iter_init(&each, watches);
        const char *name;
        for (int watch; g_variant_iter_next(&each, "(i^&ay)", &watch, &name);) {
            known |= watch == event->wd;
            if (watch == event->wd && concerns(event, name))
                note_change(watcher, path);
        }
    }
    /* The queue overflowed, the watch is no longer needed, or its helper has yet to report it.
     * Whoever hears of the change reads again, and so puts back any watch that is needed. */
    if (!known && !(event->mask & IN_IGNORED)) {
        inotify_rm_watch(watcher->fd, event->wd);
        note_change(watcher, "");
    }
}

static gboolean on_readable(int fd, GIOCondition condition G_GNUC_UNUSED, void *watcher)
{
    _Alignas(struct inotify_event) char events[4096];
    ssize_t length = read(fd, events, sizeof events);
    for (const char *at = events; at < events + MAX(length, 0);) {
        const struct inotify_event *event = (const struct inotify_event *)at;
        take_event(watcher, event);
        at += sizeof *event + event->len;
    }
    return G_SOURCE_CONTINUE;
}

/* inotify says nothing when a disk is mounted over what it watches. */
static void on_mounts_changed(GUnixMountMonitor *mounts G_GNUC_UNUSED, void *watcher)
{
    watcher_note_change(watcher, "");
}

static gboolean take_if_quiet(void *path G_GNUC_UNUSED, void *value, void *alarm)
{
    double quiet_at = *(double *)value;
    if (quiet_at <= clock_seconds())
        return true;
    alarm_advance(alarm, quiet_at);
    return false;
}

static void on_alarm(void *data)
{
    struct watcher *watcher = data;
    g_mutex_lock(&watcher->lock);
    bool any = g_hash_table_foreach_remove(watcher->quiet_at, take_if_quiet, watcher->alarm);
    g_mutex_unlock(&watcher->lock);
    if (any)
        watcher->changed(watcher->data);
}

struct watcher *watcher_create(double quiet_seconds, void (*changed)(void *data), void *data)
{
    struct watcher *watcher = g_atomic_rc_box_new(struct watcher);
    *watcher = (struct watcher){
        .mounts = g_unix_mount_monitor_get(),
        .quiet_seconds = quiet_seconds,
        .changed = changed,
        .data = data,
        .alarm = alarm_create(on_alarm, watcher),
        .watches =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref),
        .quiet_at = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    g_mutex_init(&watcher->lock);
    g_signal_connect(watcher->mounts, "mounts-changed", G_CALLBACK(on_mounts_changed), watcher);
    watcher->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watcher->fd < 0)
        g_warning("changes to files will go unnoticed until a reload: %s", g_strerror(errno));
    else
        watcher->source = g_unix_fd_add(watcher->fd, G_IO_IN, on_readable, watcher);
    return watcher;
}

struct watcher *watcher_ref(struct watcher *watcher)
{
    return g_atomic_rc_box_acquire(watcher);
}

static void watcher_finish(void *data)
{
    struct watcher *watcher = data;
    if (watcher->fd >= 0)
        close(watcher->fd);
    g_hash_table_unref(watcher->quiet_at);
    g_hash_table_unref(watcher->watches);
    g_mutex_clear(&watcher->lock);
}

void watcher_unref(struct watcher *watcher)
{
    if (watcher)
        g_atomic_rc_box_release_full(watcher, watcher_finish);
}

void watcher_close(struct watcher *watcher)
{
    g_mutex_lock(&watcher->lock);
    g_clear_pointer(&watcher->alarm, alarm_destroy);
    g_mutex_unlock(&watcher->lock);
    g_clear_handle_id(&watcher->source, g_source_remove);
    g_signal_handlers_disconnect_by_data(watcher->mounts, watcher);
    g_clear_object(&watcher->mounts);
    watcher_unref(watcher);
}

int watcher_fd(const struct watcher *watcher)
{
    return watcher->fd;
}

void watcher_follow(struct watcher *watcher, const char *path, GVariant *watches)
{
    HOLD_LOCK(&watcher->lock);
    if (watches)
        g_hash_table_insert(watcher->watches, g_strdup(path), g_variant_ref_sink(watches));
    else
        g_hash_table_remove(watcher->watches, path);
}

void watcher_forget_changes(struct watcher *watcher)
{
    HOLD_LOCK(&watcher->lock);
    g_hash_table_remove_all(watcher->quiet_at);
}
