#include "app/reload/read_config.h"

#include "app/config/builder.h"
#include "app/config/sign_file.h"
#include "files/watches.h"

struct reading {
    char *path, *sign, *playing_path;
    GStrv places;
    struct watcher *watcher;
    struct config *config;
};

static void watch(const struct reading *reading, const char *path)
{
    watcher_follow(reading->watcher, path, watches_add(watcher_fd(reading->watcher), path, NULL));
}

static void watch_config(const struct reading *reading, const char *path)
{
    g_autofree char *signs = sign_file_folder(path);
    watch(reading, path);
    watch(reading, signs);
}

/* A file that has vanished doesn't give way to a lesser one, which might be years out of date. */
static struct config *load(const struct reading *reading)
{
    for (char **place = reading->places; !reading->path && *place && !config_is_at(*place);
         place++) {
        if (g_strcmp0(*place, reading->playing_path) != 0)
            continue;
        struct config *vanished =
            config_load(&(struct config_choice){*place, .sign = reading->sign});
        builder_report(vanished, SEVERITY_WARNING, config_origin(vanished),
                       "if it was removed on purpose, restart the sign to do without it");
        return vanished;
    }
    return config_load(
        &(struct config_choice){reading->path, reading->sign, (const char **)reading->places});
}

static void run(void *data, GCancellable *cancellable G_GNUC_UNUSED)
{
    struct reading *reading = data;
    /* Watches come first, so that a change during the reading is not lost. */
    watcher_forget_changes(reading->watcher);
    watch(reading, "/etc/hostname");
    if (reading->path)
        watch_config(reading, reading->path);
    for (char **place = reading->places; !reading->path && *place; place++)
        watch_config(reading, *place);
    struct config *config = reading->config = load(reading);
    if (config->sign_path) /* which may be a link to elsewhere */
        watch(reading, config->sign_path);
    /* More likely the work of a power cut than a wish for the demo. */
    if (config->empty && !config_has_errors(config)) {
        builder_report(config, SEVERITY_ERROR, config_origin(config), "the file is empty");
        g_ptr_array_set_size(config->cards, 0);
    }
}

static void reading_destroy(void *data)
{
    struct reading *reading = data;
    config_unref(reading->config);
    watcher_unref(reading->watcher);
    g_strfreev(reading->places);
    g_free(reading->playing_path);
    g_free(reading->sign);
    g_free(reading->path);
    g_free(reading);
}

struct job *read_config_start(const struct config_choice *choice, const struct config *playing,
                              struct watcher *watcher, void (*wake)(void *waker), void *waker)
{
    static const struct job_type TYPE = {run, reading_destroy};
    struct reading reading = {
        g_strdup(choice->path), g_strdup(choice->sign), playing ? g_strdup(playing->path) : NULL,
        g_strdupv((char **)(choice->places ?: CONFIG_PLACES)), .watcher = watcher_ref(watcher)};
    return job_start(&TYPE, g_memdup2(&reading, sizeof reading), wake, waker);
}

struct config *read_config_finish(struct job *job)
{
    struct config *config = config_ref(((struct reading *)job_result(job))->config);
    job_destroy(job);
    return config;
}
