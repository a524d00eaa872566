#include "app/reload/reloader.h"

#include <stdatomic.h>

#include "app/config/builder.h"
#include "files/watcher.h"

/* The kernel stamps files with a clock that lags by up to a tick. */
enum { STAMP_LAG_MICROSECONDS = 10000 };

struct reloader {
    struct reloader_setup setup; /* `playing` is the worker's */
    GMainContext *context;
    GThread *thread;
    atomic_uint asked;
    atomic_bool stopping, busy;

    /* The worker's own. The config has a watcher to itself, so that a folder that is never quiet
     * can't keep an edit waiting. */
    struct watcher *config_watcher, *files_watcher;
    unsigned answered;
    bool due;
};

struct news {
    struct reloader *reloader;
    struct reload reload; /* without a config, it has only started */
};

static void reloader_finish(void *data)
{
    struct reloader *reloader = data;
    g_main_context_unref(reloader->context);
    config_unref(reloader->setup.playing);
    g_free((char *)reloader->setup.path);
}

static void reloader_release(struct reloader *reloader)
{
    g_atomic_rc_box_release_full(reloader, reloader_finish);
}

static gboolean deliver(void *data)
{
    struct news *news = data;
    const struct reloader_setup *setup = &news->reloader->setup;
    if (!news->reloader->stopping && news->reload.config)
        setup->finished(&news->reload, setup->data);
    else if (!news->reloader->stopping && setup->started)
        setup->started(setup->data);
    config_unref(news->reload.config);
    reloader_release(news->reloader);
    g_free(news);
    return G_SOURCE_REMOVE;
}

/* Takes the config. */
static void announce(struct reloader *reloader, struct reload reload)
{
    struct news news = {g_atomic_rc_box_acquire(reloader), reload};
    g_idle_add_full(G_PRIORITY_DEFAULT, deliver, g_memdup2(&news, sizeof news), NULL);
}

static void add_paths(GPtrArray *paths, const struct config *config)
{
    for (guint i = 0; i < config->files->len; i++)
        g_ptr_array_add(paths, ((struct config_file *)config->files->pdata[i])->path);
}

static void follow_config(struct reloader *reloader, gint64 since)
{
    const char *const given[] = {reloader->setup.path, NULL};
    watcher_follow(reloader->config_watcher, given[0] ? given : reloader->setup.places,
                   since - STAMP_LAG_MICROSECONDS);
}

/* What a refused config names may be all that it is waiting for. */
static void follow_files(struct reloader *reloader, const struct config *latest, gint64 since)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    add_paths(paths, reloader->setup.playing);
    if (latest != reloader->setup.playing)
        add_paths(paths, latest);
    g_ptr_array_add(paths, (char *)"/etc/localtime");
    g_ptr_array_add(paths, NULL);
    watcher_follow(reloader->files_watcher, (const char **)paths->pdata,
                   since - STAMP_LAG_MICROSECONDS);
}

/* A file that has vanished doesn't give way to a lesser one, which might be years out of date. */
static struct config *load(const struct reloader_setup *setup)
{
    if (setup->path)
        return config_load(setup->path);
    for (const char *const *place = setup->places; *place; place++) {
        if (config_is_at(*place))
            break;
        if (g_strcmp0(*place, setup->playing->path) != 0)
            continue;
        struct config *vanished = config_load(*place);
        builder_report(vanished, SEVERITY_WARNING, 0,
                       "if it was removed on purpose, restart the sign to do without it");
        return vanished;
    }
    return config_load_first(setup->places);
}

static bool may_replace(const struct config *config, const struct config *playing)
{
    if (!config_has_faults(config))
        return true;
    bool finishes_start = playing->partly_checked && g_strcmp0(config->hash, playing->hash) == 0;
    /* While only a notice of faults shows there is nothing to lose, and the notice must be true. */
    bool only_notice = config_has_faults(playing) && playing->cards->len == 0;
    return !config->empty && (finishes_start || only_notice);
}

static void reload(struct reloader *reloader)
{
    reloader->busy = true;
    reloader->due = false;
    reloader->answered = reloader->asked;
    announce(reloader, (struct reload){0});
    follow_config(reloader, G_MAXINT64);
    watcher_forget(reloader->config_watcher);
    watcher_forget(reloader->files_watcher);

    gint64 start = g_get_real_time();
    struct config *config = load(&reloader->setup);
    if (config->empty)
        builder_report(config, SEVERITY_FAULT, 0, "the file is empty");
    bool accepted = may_replace(config, reloader->setup.playing);
    if (accepted) {
        config_unref(reloader->setup.playing);
        reloader->setup.playing = config_ref(config);
    }
    follow_files(reloader, config, start);
    reloader->busy = false;
    announce(reloader, (struct reload){config, accepted, reloader->answered});
}

static void on_config_changed(void *reloader)
{
    ((struct reloader *)reloader)->due = true;
}

static void on_files_changed(void *data)
{
    struct reloader *reloader = data;
    /* Never read a config that is still being written. Its own turn comes soon. */
    reloader->due |= !watcher_is_waiting(reloader->config_watcher);
}

static void *work(void *data)
{
    struct reloader *reloader = data;
    const struct reloader_setup *setup = &reloader->setup;
    g_main_context_push_thread_default(reloader->context);
    reloader->config_watcher = watcher_create(setup->quiet_seconds, on_config_changed, reloader);
    reloader->files_watcher = watcher_create(setup->quiet_seconds, on_files_changed, reloader);
    follow_config(reloader, setup->loaded_at);
    follow_files(reloader, setup->playing, setup->loaded_at);
    reloader->due = setup->playing->partly_checked;
    while (!reloader->stopping) {
        if (reloader->due || reloader->answered != reloader->asked)
            reload(reloader);
        else
            g_main_context_iteration(reloader->context, TRUE);
    }
    watcher_destroy(reloader->files_watcher);
    watcher_destroy(reloader->config_watcher);
    g_main_context_pop_thread_default(reloader->context);
    reloader_release(reloader);
    return NULL;
}

struct reloader *reloader_create(const struct reloader_setup *setup)
{
    struct reloader *reloader = g_atomic_rc_box_new0(struct reloader);
    reloader->setup = *setup;
    reloader->setup.path = g_strdup(setup->path);
    config_ref(setup->playing);
    reloader->context = g_main_context_new();
    reloader->thread = g_thread_new("reloader", work, g_atomic_rc_box_acquire(reloader));
    return reloader;
}

void reloader_destroy(struct reloader *reloader)
{
    if (!reloader)
        return;
    reloader->stopping = true;
    g_main_context_wakeup(reloader->context);
    if (reloader->busy)
        g_thread_unref(reloader->thread);
    else
        g_thread_join(reloader->thread);
    reloader_release(reloader);
}

unsigned reloader_request(struct reloader *reloader)
{
    unsigned ticket = ++reloader->asked;
    g_main_context_wakeup(reloader->context);
    return ticket;
}
