#include "files/watcher.h"

#include <gio/gio.h>
#include <gio/gunixmounts.h>
#include <sys/stat.h>

#include "files/path_trace.h"

struct watcher {
    GHashTable *watches; /* by path; that of a folder's contents ends with a slash */
    GUnixMountMonitor *mounts;
    GSource *timer;
    gint64 quiet;
    void (*changed)(void *data);
    void *data;
};

struct watch {
    GFileMonitor *monitor;
    dev_t device; /* both 0 while it is missing */
    ino_t inode;
};

static void watch_destroy(void *data)
{
    struct watch *watch = data;
    if (watch->monitor)
        g_file_monitor_cancel(watch->monitor);
    g_clear_object(&watch->monitor);
    g_free(watch);
}

static GHashTable *create_watches(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, watch_destroy);
}

static void note_change(struct watcher *watcher)
{
    g_source_set_ready_time(watcher->timer, g_get_monotonic_time() + watcher->quiet);
}

static void on_event(GFileMonitor *monitor G_GNUC_UNUSED, GFile *file G_GNUC_UNUSED,
                     GFile *other G_GNUC_UNUSED, GFileMonitorEvent event, void *watcher)
{
    /* GLib sends that hint on its own, as much as two seconds after the change itself. */
    if (event != G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        note_change(watcher);
}

static struct stat status_of(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0 ? status : (struct stat){0};
}

/* inotify says nothing when a disk is mounted over what it watches. */
static void on_mounts_changed(GUnixMountMonitor *mounts G_GNUC_UNUSED, void *data)
{
    struct watcher *watcher = data;
    GHashTableIter watches;
    g_hash_table_iter_init(&watches, watcher->watches);
    for (void *path, *watch; g_hash_table_iter_next(&watches, &path, &watch);)
        if (status_of(path).st_dev != ((struct watch *)watch)->device)
            note_change(watcher);
}

static gboolean on_quiet(GSource *timer, GSourceFunc callback G_GNUC_UNUSED, void *data)
{
    struct watcher *watcher = data;
    g_source_set_ready_time(timer, -1);
    watcher->changed(watcher->data);
    return G_SOURCE_CONTINUE;
}

struct watcher *watcher_create(double quiet_seconds, void (*changed)(void *data), void *data)
{
    static GSourceFuncs timer = {.dispatch = on_quiet};
    struct watcher *watcher = g_new(struct watcher, 1);
    *watcher = (struct watcher){create_watches(),
                                g_unix_mount_monitor_get(),
                                g_source_new(&timer, sizeof(GSource)),
                                quiet_seconds * G_USEC_PER_SEC,
                                changed,
                                data};
    g_signal_connect(watcher->mounts, "mounts-changed", G_CALLBACK(on_mounts_changed), watcher);
    g_source_set_callback(watcher->timer, NULL, watcher, NULL);
    g_source_attach(watcher->timer, g_main_context_get_thread_default());
    return watcher;
}

void watcher_destroy(struct watcher *watcher)
{
    if (!watcher)
        return;
    g_source_destroy(watcher->timer);
    g_source_unref(watcher->timer);
    g_signal_handlers_disconnect_by_data(watcher->mounts, watcher);
    g_object_unref(watcher->mounts);
    g_hash_table_unref(watcher->watches);
    g_free(watcher);
}

static struct watch *watch_create(struct watcher *watcher, const char *path)
{
    /* The local VFS, or GIO would look for gvfs on a session bus. */
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GError) error = NULL;
    struct watch *watch = g_new0(struct watch, 1);
    watch->monitor = g_str_has_suffix(path, "/")
                         ? g_file_monitor_directory(file, G_FILE_MONITOR_NONE, NULL, &error)
                         : g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, &error);
    if (!watch->monitor) {
        g_warning("changes to %s will go unnoticed: %s", path, error->message);
        return watch;
    }
    g_file_monitor_set_rate_limit(watch->monitor, watcher->quiet / 1000 / 10);
    g_signal_connect(watch->monitor, "changed", G_CALLBACK(on_event), watcher);
    return watch;
}

struct following {
    struct watcher *watcher;
    GHashTable *old;
    GHashTable *renewed; /* the steps that are not what they were, and so all watches below them */
    gint64 since;
};

static bool changed_since(const struct stat *status, gint64 since)
{
    gint64 changed = status->st_ctim.tv_sec * G_USEC_PER_SEC + status->st_ctim.tv_nsec / 1000;
    return changed >= since && changed <= g_get_real_time();
}

/* A watch clings to the folder that held the path when it began. */
static void follow_step(struct following *following, const char *path, bool last)
{
    struct watcher *watcher = following->watcher;
    if (g_hash_table_contains(watcher->watches, path))
        return;
    g_autofree char *folder = g_path_get_dirname(path);
    bool moved = g_hash_table_contains(following->renewed, folder);
    struct watch *watch = NULL;
    g_autofree char *old_key = NULL;
    g_hash_table_steal_extended(following->old, path, (void **)&old_key, (void **)&watch);
    if (moved)
        g_clear_pointer(&watch, watch_destroy);
    bool fresh = !watch;
    if (fresh)
        watch = watch_create(watcher, path);

    struct stat status = status_of(path);
    if (fresh || status.st_dev != watch->device || status.st_ino != watch->inode)
        g_hash_table_add(following->renewed, g_strdup(path));
    watch->device = status.st_dev;
    watch->inode = status.st_ino;
    g_hash_table_insert(watcher->watches, g_strdup(path), watch);
    if (fresh && last && changed_since(&status, following->since))
        note_change(watcher);
}

void watcher_follow(struct watcher *watcher, const char *const *paths, gint64 since)
{
    g_autoptr(GHashTable) old = watcher->watches;
    g_autoptr(GHashTable) renewed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct following following = {watcher, old, renewed, since};
    watcher->watches = create_watches();
    for (; *paths; paths++) {
        g_auto(GStrv) steps = path_trace(*paths);
        for (char **step = steps; *step; step++) {
            follow_step(&following, *step, !step[1]);
            if (step[1] || !g_file_test(*paths, G_FILE_TEST_IS_DIR))
                continue;
            g_autofree char *contents = g_strconcat(*step, "/", NULL);
            follow_step(&following, contents, true);
        }
    }
}

bool watcher_is_waiting(const struct watcher *watcher)
{
    return g_source_get_ready_time(watcher->timer) >= 0;
}

void watcher_forget(struct watcher *watcher)
{
    g_source_set_ready_time(watcher->timer, -1);
}
