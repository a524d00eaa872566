#include "app/daemon/daemon-private.h"

#include <glib-unix.h>

#include "app/usb/protocol.h"
#include "app/usb/request.h"
#include "base/clock.h"

static void stop(struct daemon *daemon, int status)
{
    daemon->status = status;
    g_main_loop_quit(daemon->loop);
}

static gboolean on_stop_signal(void *daemon)
{
    stop(daemon, EXIT_SUCCESS);
    return G_SOURCE_CONTINUE;
}

/* Never while a desktop may be using them, nor to hide the login prompt from someone who needs it
 * because the sign cannot start. */
static void claim_keys(struct daemon *daemon)
{
    bool owner = displays_any_owned(daemon->displays);
    input_grab_keyboards(daemon->inputs.input, owner);
    if (notifier_is_supervised() && (owner || !displays_any_refused(daemon->displays)))
        console_take(&daemon->console);
}

static void review(void *data)
{
    struct daemon *daemon = data;
    const GPtrArray *screens = daemon->host.screens;
    claim_keys(daemon);
    bool awaits_first_frame = false;
    for (unsigned i = 0; i < screens->len; i++) {
        struct screen *screen = screens->pdata[i];
        if (player_set_virtual_cursor(screen_activate_player(screen),
                                      inputs_allow_virtual_cursor(&daemon->inputs, screen)))
            screen_request_step(screen);
        awaits_first_frame |= screen_status(screen).state == SCREEN_STATE_STARTING;
    }
    if (!awaits_first_frame)
        reloader_allow_checks(daemon->reloader);
    if (screens->len > 0 || clock_seconds() > daemon->start_time + STARTING_SECONDS)
        daemon->host.starting = false;
    const char *reason = displays_waiting_reason(daemon->displays);
    /* A device that is refused has said why already. */
    if (reason && g_strcmp0(reason, daemon->waiting_reason) != 0 &&
        !displays_any_refused(daemon->displays))
        g_message("waiting: %s", reason);
    g_free(daemon->waiting_reason);
    daemon->waiting_reason = g_strdup(reason);
    const char *problem = input_problem(daemon->inputs.input);
    if (problem && screens->len > 0)
        warn_once(daemon->host.loaded->warnings, problem, "%s", problem);
    notifier_report(&daemon->notifier, reason);
}

void daemon_step_all(struct daemon *daemon)
{
    for (unsigned i = 0; i < daemon->host.screens->len; i++)
        screen_request_step(daemon->host.screens->pdata[i]);
    tvs_review(daemon->tvs);
}

static void request_stick(const struct daemon *daemon)
{
    if (daemon->runtime_folder)
        usb_request_publish(daemon->runtime_folder, &daemon->host.loaded->own->usb);
}

static void tell_of_stick(struct daemon *daemon)
{
    const GPtrArray *screens = daemon->host.screens;
    for (unsigned i = 0; i < screens->len; i++)
        player_tell(screen_activate_player(screens->pdata[i]), daemon->host.loaded->stick->message);
    daemon->stick_untold = screens->len == 0;
    daemon_step_all(daemon);
}

static void on_stick_changed(void *data)
{
    struct daemon *daemon = data;
    events_add_stick(daemon->events);
    tell_of_stick(daemon);
}

static void on_config_adopted(const struct config *old, void *data)
{
    struct daemon *daemon = data;
    const struct loaded *loaded = daemon->host.loaded;
    events_add_config(daemon->events);
    values_keep_declared(&daemon->values, loaded->own, loaded->playing);
    request_stick(daemon);
    daemon_follow_overrides(daemon, old);
    inputs_configure(&daemon->inputs, daemon->host.loaded->playing);
    displays_configure(daemon->displays);
    daemon_review_trust(daemon, false);
    tvs_configure(daemon->tvs);
    review(daemon);
    unmatched_check_soon(daemon->unmatched);
}

static void on_files_changed(void *data)
{
    struct daemon *daemon = data;
    for (unsigned i = 0; i < daemon->host.screens->len; i++)
        player_recheck_files(screen_activate_player(daemon->host.screens->pdata[i]));
    daemon_step_all(daemon);
}

static void on_start_checked(const GPtrArray *findings, void *data)
{
    struct daemon *daemon = data;
    for (unsigned i = 0; i < daemon->host.screens->len; i++)
        player_tell_errors(screen_activate_player(daemon->host.screens->pdata[i]), findings);
    daemon_step_all(daemon);
}

static void on_reloaded(const char *outcome, void *data G_GNUC_UNUSED)
{
    if (outcome)
        notifier_set_reloading(false);
}

static gboolean on_hang_up(void *data)
{
    struct daemon *daemon = data;
    notifier_set_reloading(true);
    reloader_request(daemon->reloader, on_reloaded, NULL);
    return G_SOURCE_CONTINUE;
}

static void read_input(struct screen_host *host)
{
    input_drain(((struct daemon *)host)->inputs.input);
}

static void on_happened(struct screen_host *host, struct screen *screen,
                        const struct player_event *event)
{
    events_add(((struct daemon *)host)->events, screen_status(screen).name, event);
}

static void on_switched(struct screen_host *host, struct screen *screen)
{
    struct screen_status status = screen_status(screen);
    events_add_screen(((struct daemon *)host)->events, status.name,
                      status.state != SCREEN_STATE_OFF);
}

static void publish(const char *display, const char *line, void *daemon)
{
    requests_publish(((struct daemon *)daemon)->requests, display, line);
}

static void on_screen_added(struct screen_host *host)
{
    struct daemon *daemon = (struct daemon *)host;
    unmatched_check_soon(daemon->unmatched);
    if (daemon->stick_untold)
        tell_of_stick(daemon);
}

static void on_changed(struct screen_host *host)
{
    alarm_set(((struct daemon *)host)->review, 0);
}

static void escalate(struct screen_host *host, enum remedy remedy)
{
    struct daemon *daemon = (struct daemon *)host;
    if (remedy == REMEDY_EXIT)
        stop(daemon, EXIT_FAILURE);
    else
        displays_scan_soon(daemon->displays);
}

static void on_input(enum input_kind kind, void *data)
{
    struct daemon *daemon = data;
    if (kind != INPUT_INTERRUPT)
        on_changed(&daemon->host);
    /* The keyboard is grabbed, so its terminal never sees the keys that would stop us. */
    if (kind == INPUT_INTERRUPT && daemon->by_hand && displays_any_owned(daemon->displays))
        stop(daemon, EXIT_SUCCESS);
}

static void on_clock_stepped(void *data)
{
    struct daemon *daemon = data;
    daemon_review_trust(daemon, true);
    daemon_follow_overrides(daemon, daemon->host.loaded->playing);
    daemon_step_all(daemon);
}

static void daemon_init(struct daemon *daemon, const char *path)
{
    *daemon = (struct daemon){
        .host = {.starting = true,
                 .values = &daemon->values,
                 .screens = g_ptr_array_new(),
                 .state_of = daemon_state_of,
                 .read_input = read_input,
                 .happened = on_happened,
                 .switched = on_switched,
                 .added = on_screen_added,
                 .changed = on_changed,
                 .escalate = escalate},
        .reloader = reloader_create(&(struct reloader_setup){{.path = (char *)path},
                                                             RELOAD_QUIET_SECONDS,
                                                             on_config_adopted,
                                                             on_files_changed,
                                                             on_start_checked,
                                                             daemon,
                                                             USB_FOLDER,
                                                             USB_REPORT_PATH,
                                                             on_stick_changed}),
        .runtime_folder = g_getenv("RUNTIME_DIRECTORY"),
        .states = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                        (GDestroyNotify)display_state_destroy),
        .loop = g_main_loop_new(NULL, false),
        .signals = {g_unix_signal_add(SIGTERM, on_stop_signal, daemon),
                    g_unix_signal_add(SIGINT, on_stop_signal, daemon),
                    g_unix_signal_add(SIGHUP, on_hang_up, daemon)},
        .review = alarm_create(review, daemon),
        .trust_poll = alarm_create(daemon_poll_trust, daemon),
        .clock_watch = clock_watch_create(on_clock_stepped, daemon),
        .start_time = clock_seconds(),
        .by_hand = !notifier_is_supervised() && console_is_attached(),
    };
    daemon->host.loaded = reloader_loaded(daemon->reloader);
    g_autofree char *kept =
        daemon->runtime_folder ? g_build_filename(daemon->runtime_folder, "values", NULL) : NULL;
    values_init(&daemon->values, kept);
    daemon->setter = setter_create(&daemon->values, daemon->host.loaded);
    request_stick(daemon);
    daemon->events = events_create(daemon->host.loaded, publish, daemon);
    console_init(&daemon->console);
    daemon->unmatched = unmatched_create(daemon->host.loaded);
    daemon->displays = displays_create(&daemon->host);
    inputs_init(&daemon->inputs, daemon->host.loaded->playing, daemon->host.screens, on_input,
                daemon);
    daemon->tvs = tvs_create(
        &(struct tv_host){daemon->host.loaded, daemon_wish_for_tv, daemon_take_remote_key, daemon});
    notifier_init(&daemon->notifier, daemon->host.screens);
    daemon->requests = requests_create(daemon);
}

static void daemon_finish(struct daemon *daemon)
{
    notifier_finish(&daemon->notifier);
    setter_destroy(daemon->setter);
    displays_destroy(daemon->displays);
    tvs_destroy(daemon->tvs);
    inputs_finish(&daemon->inputs);
    unmatched_destroy(daemon->unmatched);
    reloader_destroy(daemon->reloader);
    requests_destroy(daemon->requests);
    events_destroy(daemon->events);
    values_finish(&daemon->values);
    clock_watch_destroy(daemon->clock_watch);
    alarm_destroy(daemon->trust_poll);
    alarm_destroy(daemon->review);
    for (size_t i = 0; i < G_N_ELEMENTS(daemon->signals); i++)
        g_source_remove(daemon->signals[i]);
    g_main_loop_unref(daemon->loop);
    g_hash_table_unref(daemon->states);
    g_ptr_array_unref(daemon->host.screens);
    g_free(daemon->waiting_reason);
}

int daemon_run(const char *path)
{
    struct daemon daemon;
    daemon_init(&daemon, path);
    if (daemon.by_hand)
        g_message("Ctrl-C stops the sign");
    daemon_review_trust(&daemon, true);
    input_drain(daemon.inputs.input);
    displays_scan(daemon.displays);
    tvs_configure(daemon.tvs);
    review(&daemon);
    g_main_loop_run(daemon.loop);
    daemon_finish(&daemon);
    return daemon.status;
}
