#include "app/usb/stick.h"

#include "app/check/assets.h"
#include "app/schedule/schedule.h"
#include "app/usb/protocol.h"
#include "base/clock.h"
#include "base/job.h"
#include "base/places.h"
#include "files/names.h"
#include "files/pictures.h"
#include "files/protocol.h"
#include "files/watcher.h"
#include "files/watches.h"

#define REFUSED "The USB stick is not played: "
static const double QUIET_SECONDS = 0.02;

struct stick {
    struct stick_setup setup;
    struct config *own;
    bool own_changed; /* since the state was read */
    struct watcher *watcher;
    struct job *job;
    struct stick_state state;
};

struct reading {
    struct stick_setup setup;
    struct config *own;
    struct watcher *watcher;
    char *known; /* the report of a stick that need not be read again, or NULL */
    struct stick_state state;
};

static void state_finish(struct stick_state *state)
{
    g_free(state->report);
    config_unref(state->config);
    g_free(state->message);
    *state = (struct stick_state){0};
}

static struct config *load_config(const struct reading *reading, GCancellable *cancellable,
                                  GError **error)
{
    /* Notepad adds ".txt", and Windows then hides it. */
    static const char *const NAMES[] = {"vitrine/" CONFIG_FILE_NAME,
                                        "vitrine/" CONFIG_FILE_NAME ".txt", CONFIG_FILE_NAME,
                                        CONFIG_FILE_NAME ".txt"};
    const char *folder = reading->setup.folder;
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *path = g_build_filename(folder, NAMES[i], NULL);
        g_autoptr(GBytes) bytes =
            files_read_start(reading->setup.files, path, CONFIG_MAX_BYTES + 1, cancellable, error);
        if (bytes)
            return config_parse_stick(reading->own, folder, path, g_bytes_get_data(bytes, NULL),
                                      g_bytes_get_size(bytes));
        if (!g_error_matches(*error, FILES_ERROR, FILES_ERROR_MISSING))
            return NULL;
        g_clear_error(error);
    }
    return config_parse_stick(reading->own, folder, NULL, NULL, 0);
}

/* 0 unless one of them is good. */
static guint count_pictures(struct files *files, const struct card_config *card,
                            GCancellable *cancellable, GError **error)
{
    g_autoptr(GArray) listing = pictures_list(files, card->source, cancellable, error);
    if (!listing || !pictures_check(files, listing, false, cancellable, error))
        return 0;
    guint usable = 0, named = 0;
    for (guint i = 0; i < listing->len; i++) {
        const struct file *picture = &g_array_index(listing, struct file, i);
        g_autofree char *file = name_without_page(picture->path, &(int){0});
        bool bad = picture_is_bad(files, picture, NULL);
        usable += !bad;
        named += !bad && name_extension(file);
    }
    return usable ? MAX(named, 1) : 0;
}

/* Last year's show would only turn the screen off. */
static guint count_cards_to_come(const struct config *config)
{
    guint count = 0;
    for (guint i = 0; i < config->cards->len; i++)
        count += schedule_ever_due(config, config->cards->pdata[i], clock_date());
    return count;
}

static void read_stick(struct reading *reading, GCancellable *cancellable)
{
    struct files *files = reading->setup.files;
    /* A picture that was being read when the stick was last pulled is not a bad one. */
    pictures_try_again(files, false);
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) config = load_config(reading, cancellable, &error);
    g_autoptr(GPtrArray) findings = finding_list_create();
    finding_list_extend(findings, config ? config->findings : NULL);
    if (config && !config->demo && !config_has_errors(config))
        assets_check(config, files, false, findings, cancellable);
    const char *mistake = finding_list_first_error(findings);
    guint count = !config || mistake ? 0 : count_cards_to_come(config);
    if (count > 0 && config->demo)
        count = count_pictures(files, config->cards->pdata[0], cancellable, &error);
    g_autoptr(GString) message = g_string_new(NULL);
    if (count > 0) {
        g_string_printf(message, "Playing %u %s%s from the USB stick.", count,
                        config->demo ? "picture" : "card", count == 1 ? "" : "s");
        reading->state.config = g_steal_pointer(&config);
    } else if (!config || error || mistake) {
        g_string_printf(message, REFUSED "%s", mistake ?: error->message);
        g_autofree char *prefix = g_strconcat(reading->setup.folder, "/", NULL);
        g_string_replace(message, prefix, "", 0);
    } else {
        g_string_printf(message, REFUSED "%s.",
                        config->demo ? "it has no picture or PDF to show"
                        : config->cards->len
                            ? "its cards are out of date, or outside the sign's hours"
                            : "it has no card to show");
    }
    reading->state.message = g_strdup(message->str);
}

/* The label is neither quoted nor hinted at: passers-by can read the screen. */
static const char *explain_report(const char *report)
{
    return g_str_has_prefix(report, USB_WRONG_LABEL) ? REFUSED
               "this sign takes only sticks with a certain name."
           : g_str_has_prefix(report, USB_WRONG_FORMAT) ? REFUSED "format it as FAT or exFAT."
                                                        : REFUSED
               "it can't be mounted. Check it in a computer.";
}

static void run(void *data, GCancellable *cancellable)
{
    struct reading *reading = data;
    const char *path = reading->setup.report_path;
    watcher_follow(reading->watcher, path, watches_add(watcher_fd(reading->watcher), path, NULL));
    g_file_get_contents(path, &reading->state.report, NULL, NULL);
    const char *report = reading->state.report;
    if (!report || g_strcmp0(report, reading->known) == 0)
        return;
    if (g_str_has_prefix(report, USB_MOUNTED))
        read_stick(reading, cancellable);
    else
        reading->state.message = g_strdup(explain_report(report));
}

static void reading_destroy(void *data)
{
    struct reading *reading = data;
    state_finish(&reading->state);
    g_free(reading->known);
    watcher_unref(reading->watcher);
    config_unref(reading->own);
    files_unref(reading->setup.files);
    g_free(reading);
}

static void take_state(struct stick *stick, struct stick_state *state)
{
    bool news = g_strcmp0(state->report, stick->state.report) != 0 ||
                g_strcmp0(state->message, stick->state.message) != 0;
    state_finish(&stick->state);
    stick->state = *state;
    *state = (struct stick_state){0};
    stick->setup.changed(news, stick->setup.data);
}

static void on_read(void *data)
{
    struct stick *stick = data;
    struct job *job = g_steal_pointer(&stick->job);
    struct stick_state *state = &((struct reading *)job_result(job))->state;
    stick->own_changed = false;
    if (state->message || g_strcmp0(state->report, stick->state.report) != 0)
        take_state(stick, state);
    job_destroy(job);
}

static void read_again(void *data)
{
    static const struct job_type TYPE = {run, reading_destroy};
    struct stick *stick = data;
    g_clear_pointer(&stick->job, job_destroy);
    if (!stick->own->usb.play) {
        watcher_follow(stick->watcher, stick->setup.report_path, NULL);
        if (stick->state.report)
            take_state(stick, &(struct stick_state){0});
        return;
    }
    struct reading reading = {stick->setup, config_ref(stick->own), watcher_ref(stick->watcher),
                              .known = stick->own_changed ? NULL : g_strdup(stick->state.report)};
    files_ref(reading.setup.files);
    stick->job = job_start(&TYPE, g_memdup2(&reading, sizeof reading), on_read, stick);
}

struct stick *stick_create(const struct stick_setup *setup)
{
    struct stick *stick = g_new(struct stick, 1);
    *stick = (struct stick){*setup, .watcher = watcher_create(QUIET_SECONDS, read_again, stick)};
    return stick;
}

void stick_destroy(struct stick *stick)
{
    job_destroy(stick->job);
    watcher_close(stick->watcher);
    state_finish(&stick->state);
    config_unref(stick->own);
    g_free(stick);
}

void stick_configure(struct stick *stick, struct config *own)
{
    config_ref(own);
    config_unref(stick->own);
    stick->own = own;
    stick->own_changed = true;
    read_again(stick);
}

const struct stick_state *stick_state(const struct stick *stick)
{
    return &stick->state;
}
