#include "app/reload/reloader.h"

#include <math.h>

#include "app/check/assets.h"
#include "app/reload/read_config.h"
#include "base/clock.h"
#include "effects/text/fonts.h"
#include "files/pictures.h"

/* No event tells of a network share's return. */
static const double RECHECK_SECONDS = 60;
/* A check may wait on one dead mount after another. `reload` does not wait for all of that. */
static const double PATIENCE_SECONDS = 10;

struct waiter {
    void (*done)(const char *outcome, void *data);
    void *data;
};

struct reloader {
    struct reloader_setup setup;
    struct loaded loaded;
    /* The INI has a watcher to itself: a change to a picture must not read it in mid-save. */
    struct watcher *watcher;
    struct stick *stick;
    struct job *reading, *checking;
    bool read_again, check_again, checks_allowed;
    GPtrArray *checked;     /* the findings of the last check of the playing config, or NULL */
    bool told_at_start;     /* the screen has been given the first check's errors */
    bool reloaded;          /* since the start */
    unsigned fonts_version; /* when the last check ended */
    GSource *recheck, *patience;
    GSList *awaiting_read, *being_read, *awaiting_check; /* of struct waiter */
};

struct check {
    struct config *config, *own; /* they differ while a stick plays */
    struct files *files;
    GPtrArray *findings;
};

static void run_check(void *data, GCancellable *cancellable)
{
    struct check *check = data;
    assets_check(check->config, check->files, false, check->findings, cancellable);
    if (check->own != check->config)
        assets_check(check->own, check->files, false, check->findings, cancellable);
}

static void check_destroy(void *data)
{
    struct check *check = data;
    g_ptr_array_unref(check->findings);
    files_unref(check->files);
    config_unref(check->config);
    config_unref(check->own);
    g_free(check);
}

static void answer(GSList **list, const char *outcome)
{
    GSList *waiters = g_steal_pointer(list);
    for (GSList *link = waiters; link; link = link->next) {
        const struct waiter *waiter = link->data;
        if (waiter->done)
            waiter->done(outcome, waiter->data);
    }
    g_slist_free_full(waiters, g_free);
}

static const char *name_of(const struct config *config)
{
    return config->path ?: "the built-in default";
}

GPtrArray *reloader_findings(const struct reloader *reloader)
{
    GPtrArray *findings = finding_list_create();
    finding_list_extend(findings, (reloader->loaded.refused ?: reloader->loaded.own)->findings);
    finding_list_extend(
        findings, reloader->loaded.playing->stick ? reloader->loaded.playing->findings : NULL);
    finding_list_extend(findings, reloader->checked);
    finding_list_sort(findings);
    return findings;
}

static void check_soon(void *data);

static void on_check_overdue(void *data)
{
    struct reloader *reloader = data;
    g_autofree char *outcome =
        g_strdup_printf("reloaded %s; some of its files are slow to read, see `vitrine status`",
                        name_of(reloader->loaded.own));
    answer(&reloader->awaiting_check, outcome);
}

static void on_checked(void *data)
{
    struct reloader *reloader = data;
    const struct config *playing = reloader->loaded.playing;
    bool first = !reloader->checked && !reloader->reloaded;
    g_clear_pointer(&reloader->checked, g_ptr_array_unref);
    reloader->checked = g_ptr_array_ref(((struct check *)job_result(reloader->checking))->findings);
    g_clear_pointer(&reloader->checking, job_destroy);
    finding_list_log(reloader->checked, reloader->loaded.warnings);
    /* The check is what finds that fonts have been installed. */
    if (reloader->fonts_version != fonts_version())
        reloader->setup.files_changed(reloader->setup.data);
    reloader->fonts_version = fonts_version();

    bool has_errors = finding_list_count(reloader->checked, SEVERITY_ERROR) > 0;
    if (has_errors ? first : reloader->told_at_start) {
        g_autoptr(GPtrArray) findings = finding_list_create();
        finding_list_extend(findings, playing->findings);
        finding_list_extend(findings, reloader->checked);
        reloader->told_at_start = has_errors;
        if (reloader->setup.start_checked)
            reloader->setup.start_checked(findings, reloader->setup.data);
    }
    g_autofree char *outcome =
        g_strdup_printf(has_errors || config_has_errors(reloader->loaded.own)
                            ? "reloaded %s; the cards that have no errors play"
                            : "reloaded %s",
                        name_of(reloader->loaded.own));
    answer(&reloader->awaiting_check, outcome);
    alarm_set(reloader->recheck, has_errors ? clock_seconds() + RECHECK_SECONDS : INFINITY);
    if (reloader->check_again)
        check_soon(reloader);
}

static void check_soon(void *data)
{
    static const struct job_type TYPE = {run_check, check_destroy};
    struct reloader *reloader = data;
    reloader->check_again = reloader->checking || !reloader->checks_allowed;
    if (reloader->check_again)
        return;
    struct check check = {config_ref(reloader->loaded.playing), config_ref(reloader->loaded.own),
                          files_ref(reloader->loaded.files), finding_list_create()};
    reloader->checking = job_start(&TYPE, g_memdup2(&check, sizeof check), on_checked, reloader);
}

void reloader_allow_checks(struct reloader *reloader)
{
    if (reloader->checks_allowed)
        return;
    reloader->checks_allowed = true;
    check_soon(reloader);
}

static void on_files_changed(void *data)
{
    struct reloader *reloader = data;
    reloader->setup.files_changed(reloader->setup.data);
    check_soon(reloader);
}

static void name_files(const struct config *config, GHashTable *named)
{
    for (guint i = 0; i < config->files->len; i++)
        g_hash_table_add(named, ((struct config_file *)config->files->pdata[i])->path);
}

static void play(struct reloader *reloader, struct config *config)
{
    struct loaded *loaded = &reloader->loaded;
    g_autoptr(Config) old = loaded->playing;
    loaded->playing = config_ref(config);
    g_clear_pointer(&reloader->checked, g_ptr_array_unref);
    g_clear_pointer(&reloader->checking, job_destroy);
    reloader->reloaded = true;
    reloader->told_at_start = false;
    warnings_forget(loaded->warnings, NULL);
    g_autoptr(GHashTable) named = g_hash_table_new(g_str_hash, g_str_equal);
    name_files(config, named);
    name_files(loaded->own, named);
    files_keep_only(loaded->files, named);
    reloader->setup.adopted(old, reloader->setup.data);
}

static void on_stick_changed(bool news, void *data)
{
    struct reloader *reloader = data;
    const struct stick_state *stick = reloader->loaded.stick;
    if (news)
        g_message("%s", stick->message ?: "The USB stick has gone.");
    if (news && stick->config)
        finding_list_log(stick->config->findings, NULL);
    struct config *config = stick->config ?: reloader->loaded.own;
    if (config != reloader->loaded.playing) {
        play(reloader, config);
        check_soon(reloader);
    }
    if (news)
        reloader->setup.stick_changed(reloader->setup.data);
}

/* While a stick plays, this takes effect once that has been read again. */
static void adopt(struct reloader *reloader, struct config *config)
{
    struct loaded *loaded = &reloader->loaded;
    config_unref(loaded->own);
    loaded->own = config_ref(config);
    if (!loaded->playing->stick)
        play(reloader, config);
    if (reloader->stick)
        stick_configure(reloader->stick, config);
}

static bool is_same(const struct config *a, const struct config *b)
{
    bool same = b && g_strcmp0(a->path, b->path) == 0 && g_strcmp0(a->hash, b->hash) == 0 &&
                g_strcmp0(a->sign_path, b->sign_path) == 0 &&
                g_strcmp0(a->sign_hash, b->sign_hash) == 0 && a->findings->len == b->findings->len;
    for (guint i = 0; same && i < a->findings->len; i++)
        same = g_str_equal(((struct config_finding *)a->findings->pdata[i])->message,
                           ((struct config_finding *)b->findings->pdata[i])->message);
    return same;
}

static bool may_replace(const struct config *config, const struct config *playing)
{
    /* While only a notice of errors shows there is nothing to lose, and the notice must be true. */
    bool only_notice = config_has_errors(playing) && playing->cards->len == 0;
    return !config_has_errors(config) || (only_notice && !config->empty) ||
           is_same(config, playing);
}

static void take_config(struct reloader *reloader, struct config *config)
{
    struct loaded *loaded = &reloader->loaded;
    if (!reloader->being_read && is_same(config, loaded->refused ?: loaded->own))
        return; /* as after a disk was mounted elsewhere */
    g_clear_pointer(&loaded->refused, config_unref);
    finding_list_log(config->findings, NULL);
    if (!may_replace(config, loaded->own)) {
        loaded->refused = config_ref(config);
        g_autofree char *outcome =
            g_strdup_printf("refused %s; the last good config plays on", name_of(config));
        g_warning("%s", outcome);
        answer(&reloader->being_read, outcome);
        return;
    }
    g_message("reloaded %s (%.8s)", name_of(config), config->hash ?: "unread");
    pictures_try_again(loaded->files, reloader->being_read != NULL);
    if (reloader->being_read)
        alarm_set(reloader->patience, clock_seconds() + PATIENCE_SECONDS);
    if (is_same(config, loaded->own))
        reloader->setup.files_changed(reloader->setup.data);
    else
        adopt(reloader, config);
    reloader->awaiting_check =
        g_slist_concat(reloader->awaiting_check, g_steal_pointer(&reloader->being_read));
    g_clear_pointer(&reloader->checking, job_destroy);
    reloader->checks_allowed |= reloader->awaiting_check != NULL;
    check_soon(reloader);
}

static void read_soon(void *data);

static void on_read(void *data)
{
    struct reloader *reloader = data;
    g_autoptr(Config) config = read_config_finish(g_steal_pointer(&reloader->reading));
    take_config(reloader, config);
    if (reloader->read_again)
        read_soon(reloader);
}

static void read_soon(void *data)
{
    struct reloader *reloader = data;
    reloader->read_again = reloader->reading;
    if (reloader->read_again)
        return;
    reloader->being_read = g_steal_pointer(&reloader->awaiting_read);
    reloader->reading = read_config_start(&reloader->setup.choice, reloader->loaded.own,
                                          reloader->watcher, on_read, reloader);
}

void reloader_request(struct reloader *reloader, void (*done)(const char *outcome, void *data),
                      void *data)
{
    const struct waiter waiter = {done, data};
    reloader->awaiting_read =
        g_slist_prepend(reloader->awaiting_read, g_memdup2(&waiter, sizeof waiter));
    read_soon(reloader);
}

struct reloader *reloader_create(const struct reloader_setup *setup)
{
    struct reloader *reloader = g_new(struct reloader, 1);
    *reloader = (struct reloader){
        .setup = *setup,
        .loaded = {.files = files_create(&(struct files_setup){
                       .changed = on_files_changed, reloader, setup->quiet_seconds}),
                   .warnings = warnings_create()},
        .watcher = watcher_create(setup->quiet_seconds, read_soon, reloader),
        .recheck = alarm_create(check_soon, reloader),
        .patience = alarm_create(on_check_overdue, reloader),
    };
    reloader->loaded.playing =
        read_config_finish(read_config_start(&setup->choice, NULL, reloader->watcher, NULL, NULL));
    struct config *own = reloader->loaded.own = config_ref(reloader->loaded.playing);
    g_message("config: %s%s%s", name_of(own), own->sign_path ? " and " : "", own->sign_path ?: "");
    finding_list_log(own->findings, NULL);
    if (setup->stick_folder) {
        reloader->stick =
            stick_create(&(struct stick_setup){setup->stick_folder, setup->stick_report_path,
                                               reloader->loaded.files, on_stick_changed, reloader});
        reloader->loaded.stick = stick_state(reloader->stick);
        stick_configure(reloader->stick, own);
    }
    return reloader;
}

void reloader_destroy(struct reloader *reloader)
{
    if (!reloader)
        return;
    answer(&reloader->awaiting_check, NULL);
    answer(&reloader->being_read, NULL);
    answer(&reloader->awaiting_read, NULL);
    job_destroy(reloader->checking);
    job_destroy(reloader->reading);
    g_clear_pointer(&reloader->stick, stick_destroy);
    alarm_destroy(reloader->recheck);
    alarm_destroy(reloader->patience);
    watcher_close(reloader->watcher);
    g_clear_pointer(&reloader->checked, g_ptr_array_unref);
    files_close(reloader->loaded.files);
    warnings_destroy(reloader->loaded.warnings);
    config_unref(reloader->loaded.refused);
    config_unref(reloader->loaded.playing);
    config_unref(reloader->loaded.own);
    g_free(reloader);
}

const struct loaded *reloader_loaded(const struct reloader *reloader)
{
    return &reloader->loaded;
}
