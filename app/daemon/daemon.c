#include "app/daemon/daemon.h"

#include <glib-unix.h>

#include "app/check/audit.h"
#include "app/daemon/display/displays.h"
#include "app/daemon/sd_notify.h"
#include "base/clock.h"
#include "platform/console.h"

/* USB devices take a moment to appear at boot. */
static const double UNMATCHED_DELAY_SECONDS = 3;
/* A boot splash may keep the first display for this long. */
static const double STARTING_SECONDS = 60;

struct daemon {
    struct screen_host host; /* first, for its callbacks */
    struct displays *displays;
    struct inputs inputs;
    struct notifier notifier;
    struct console console;
    struct clock_watch *clock_watch;
    struct daemon_listener listener;
    GMainLoop *loop;
    unsigned signals[2];
    GSource *review, *unmatched_check;
    GHashTable *warned;
    char *waiting_reason;
    double start_time;
    bool by_hand;
    int status;
};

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
    claim_keys(daemon);
    for (unsigned i = 0; i < daemon->host.screens->len; i++) {
        struct screen *screen = daemon->host.screens->pdata[i];
        screen_set_input(screen, inputs_override(&daemon->inputs, screen));
    }
    if (daemon->host.screens->len > 0 || clock_seconds() > daemon->start_time + STARTING_SECONDS)
        daemon->host.starting = false;
    const char *reason = displays_waiting_reason(daemon->displays);
    /* A device that is refused has said why already. */
    if (reason && g_strcmp0(reason, daemon->waiting_reason) != 0 &&
        !displays_any_refused(daemon->displays))
        g_message("waiting: %s", reason);
    g_free(daemon->waiting_reason);
    daemon->waiting_reason = g_strdup(reason);
    notifier_report(&daemon->notifier, reason);
}

static void warn_once(struct daemon *daemon, const char *message)
{
    if (message && g_hash_table_add(daemon->warned, g_strdup(message)))
        g_warning("%s", message);
}

static void check_unmatched(void *data)
{
    struct daemon *daemon = data;
    struct machine machine;
    machine_init(&machine);
    g_autoptr(GPtrArray) findings = finding_list_create();
    audit_names(daemon->host.config, &machine, findings);
    machine_finish(&machine);
    for (unsigned i = 0; i < findings->len; i++)
        warn_once(daemon, ((const struct config_finding *)findings->pdata[i])->message);
    warn_once(daemon, input_problem(daemon->inputs.input));
}

static void read_input(struct screen_host *host)
{
    input_drain(((struct daemon *)host)->inputs.input);
}

static void on_screen_added(struct screen_host *host, struct screen *screen)
{
    struct daemon *daemon = (struct daemon *)host;
    alarm_advance(daemon->unmatched_check, clock_seconds() + UNMATCHED_DELAY_SECONDS);
    if (daemon->listener.screen_added)
        daemon->listener.screen_added(screen, daemon->listener.data);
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
    if (daemon->listener.clock_stepped)
        daemon->listener.clock_stepped(daemon->listener.data);
    daemon_request_step(daemon);
}

struct daemon *daemon_create(struct config *config)
{
    struct daemon *daemon = g_new(struct daemon, 1);
    *daemon = (struct daemon){
        .host = {.config = config_ref(config),
                 .starting = true,
                 .screens = g_ptr_array_new(),
                 .read_input = read_input,
                 .added = on_screen_added,
                 .changed = on_changed,
                 .escalate = escalate},
        .loop = g_main_loop_new(NULL, false),
        .signals = {g_unix_signal_add(SIGTERM, on_stop_signal, daemon),
                    g_unix_signal_add(SIGINT, on_stop_signal, daemon)},
        .review = alarm_create(review, daemon),
        .unmatched_check = alarm_create(check_unmatched, daemon),
        .clock_watch = clock_watch_create(on_clock_stepped, daemon),
        .warned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .start_time = clock_seconds(),
        .by_hand = !notifier_is_supervised() && console_is_attached(),
    };
    console_init(&daemon->console);
    daemon->displays = displays_create(&daemon->host);
    inputs_init(&daemon->inputs, config, daemon->host.screens, on_input, daemon);
    notifier_init(&daemon->notifier, daemon->host.screens);
    return daemon;
}

void daemon_destroy(struct daemon *daemon)
{
    if (!daemon)
        return;
    notifier_finish(&daemon->notifier);
    displays_destroy(daemon->displays);
    inputs_finish(&daemon->inputs);
    clock_watch_destroy(daemon->clock_watch);
    alarm_destroy(daemon->unmatched_check);
    alarm_destroy(daemon->review);
    for (size_t i = 0; i < G_N_ELEMENTS(daemon->signals); i++)
        g_source_remove(daemon->signals[i]);
    g_main_loop_unref(daemon->loop);
    g_hash_table_unref(daemon->warned);
    g_ptr_array_unref(daemon->host.screens);
    config_unref(daemon->host.config);
    g_free(daemon->waiting_reason);
    g_free(daemon);
}

int daemon_run(struct daemon *daemon)
{
    if (daemon->by_hand)
        g_message("Ctrl-C stops the sign");
    input_drain(daemon->inputs.input);
    displays_scan(daemon->displays, false);
    review(daemon);
    g_main_loop_run(daemon->loop);
    return daemon->status;
}

struct config *daemon_config(const struct daemon *daemon)
{
    return daemon->host.config;
}

void daemon_adopt(struct daemon *daemon, struct config *config)
{
    g_autoptr(Config) old = daemon->host.config;
    daemon->host.config = config_ref(config);
    inputs_configure(&daemon->inputs, config);
    displays_scan(daemon->displays, true);
    if (g_strcmp0(old->hash, config->hash) != 0)
        g_hash_table_remove_all(daemon->warned);
    alarm_advance(daemon->unmatched_check, clock_seconds() + UNMATCHED_DELAY_SECONDS);
}

const GPtrArray *daemon_screens(const struct daemon *daemon)
{
    return daemon->host.screens;
}

const char *daemon_waiting_reason(const struct daemon *daemon)
{
    return displays_waiting_reason(daemon->displays);
}

const struct inputs *daemon_inputs(const struct daemon *daemon)
{
    return &daemon->inputs;
}

void daemon_request_step(struct daemon *daemon)
{
    for (unsigned i = 0; i < daemon->host.screens->len; i++)
        screen_request_step(daemon->host.screens->pdata[i]);
}

void daemon_set_date_sure(struct daemon *daemon, bool sure)
{
    if (sure != daemon->host.date_sure)
        daemon_request_step(daemon);
    daemon->host.date_sure = sure;
}

void daemon_listen(struct daemon *daemon, struct daemon_listener listener)
{
    daemon->listener = listener;
}
