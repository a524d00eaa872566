#include "app/control/control.h"

#include <glib-unix.h>
#include <math.h>
#include <systemd/sd-daemon.h>

#include "app/control/orders.h"
#include "app/daemon/status.h"
#include "app/reload/reloader.h"
#include "app/schedule/schedule.h"
#include "base/clock.h"

enum { CLIENT_PATIENCE_SECONDS = 10 };
static const double SOCKET_RETRY_SECONDS = 5;
/* Nothing announces that a clock which was nearly right has been synchronised. */
static const double TRUST_POLL_SECONDS = 5;

struct control {
    struct daemon *daemon;
    struct reloader *reloader;
    struct config *refused; /* the latest read, if it isn't the one playing */
    struct orders *orders;
    struct server *server; /* NULL while the socket can't be had */
    bool warned_of_socket;
    struct clock_evidence evidence;
    struct clock_trust trust;
    GSource *socket_retry, *trust_poll;
    unsigned hang_up;
};

/* Once it is sure it stays so: a clock that was set right doesn't drift by much. */
static void review_trust(struct control *control, bool with_rtc)
{
    if (control->trust.sure)
        return;
    struct clock_evidence fresh = clock_trust_gather(with_rtc);
    if (with_rtc)
        control->evidence = fresh;
    control->evidence.synchronised = fresh.synchronised;
    struct clock_trust trust = clock_trust_judge(&control->evidence);
    const struct config *config = daemon_config(control->daemon);
    bool matters = config->playlist.sync || isfinite(schedule_next_change(config, fresh.system));
    if (matters && trust.reason != control->trust.reason)
        g_message("the clock is %s: %s", trust.sure ? "trusted" : "not trusted", trust.reason);
    control->trust = trust;
    daemon_set_date_sure(control->daemon, trust.sure);
    if (matters && !trust.sure)
        alarm_set(control->trust_poll, clock_seconds() + TRUST_POLL_SECONDS);
}

static void on_trust_poll(void *control)
{
    review_trust(control, false);
}

static void on_clock_stepped(void *control)
{
    review_trust(control, true);
}

static void on_screen_added(struct screen *screen, void *control)
{
    orders_brief(((struct control *)control)->orders, screen);
}

static void on_reload_started(void *control G_GNUC_UNUSED)
{
    sd_notifyf(false, "RELOADING=1\nMONOTONIC_USEC=%" G_GINT64_FORMAT, g_get_monotonic_time());
}

static void tell_outcome(const struct reload *reload, JsonObject *reply)
{
    const struct config *config = reload->config;
    for (guint i = 0; i < config->findings->len; i++)
        reply_add(reply, "problems",
                  ((struct config_finding *)config->findings->pdata[i])->message);
    finding_list_log(config->findings);
    const char *name = config->path ?: "the built-in default";
    g_autofree char *outcome =
        !reload->accepted ? g_strdup_printf("refused %s; the last good config plays on", name)
        : config_has_faults(config)
            ? g_strdup_printf("%s has faults; only its sound cards play", name)
            : g_strdup_printf("reloaded %s", name);
    if (config_has_faults(config)) {
        g_warning("%s", outcome);
        reply_fail(reply, "%s", outcome);
    } else {
        g_message("%s (%.8s)", outcome, config->hash);
        reply_add(reply, "said", outcome);
    }
}

static void on_reload_finished(const struct reload *reload, void *data)
{
    struct control *control = data;
    config_unref(control->refused);
    control->refused = reload->accepted ? NULL : config_ref(reload->config);
    if (reload->accepted)
        daemon_adopt(control->daemon, reload->config);
    review_trust(control, false);
    g_autoptr(JsonObject) reply = reply_create(true);
    tell_outcome(reload, reply);
    orders_reloaded(control->orders, reload->ticket, reply);
    sd_notify(false, "READY=1");
}

static gboolean on_hang_up(void *control)
{
    reloader_request(((struct control *)control)->reloader);
    return G_SOURCE_CONTINUE;
}

static void answer_status(struct control *control, struct call *call, const char *display)
{
    review_trust(control, false);
    JsonObject *report = report_gather(
        &(struct report_facts){control->daemon, display, control->refused, control->trust});
    g_autoptr(JsonObject) reply = reply_create(json_object_get_boolean_member(report, "healthy"));
    json_object_set_object_member(reply, "status", report);
    call_answer(call, reply, NULL);
}

static void on_request(struct call *call, const struct request *request, void *data)
{
    struct control *control = data;
    if (request->command == REQUEST_STATUS)
        answer_status(control, call, request->display);
    else if (request->command == REQUEST_RELOAD)
        orders_await_reload(control->orders, call, reloader_request(control->reloader));
    else
        orders_carry_out(control->orders, call, request);
}

/* The sign plays on without its socket, such as while a copy started by hand has it. */
static void open_socket(void *data)
{
    struct control *control = data;
    g_auto(GStrv) places = socket_places();
    g_autoptr(GError) error = NULL;
    for (char **place = places; *place && !control->server; place++) {
        g_clear_error(&error);
        const struct server_setup setup = {*place, CLIENT_PATIENCE_SECONDS, on_request, control};
        control->server = server_create(&setup, &error);
        if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
            break;
    }
    if (!error)
        return;
    if (!control->warned_of_socket)
        g_warning("`vitrine status` and the other commands can't reach this sign for now: %s",
                  error->message);
    control->warned_of_socket = true;
    alarm_set(control->socket_retry, clock_seconds() + SOCKET_RETRY_SECONDS);
}

struct control *control_create(struct daemon *daemon, const char *path, gint64 loaded_at)
{
    struct control *control = g_new(struct control, 1);
    *control = (struct control){
        .daemon = daemon,
        .reloader = reloader_create(&(struct reloader_setup){
            .path = path,
            .places = CONFIG_PLACES,
            .playing = daemon_config(daemon),
            .loaded_at = loaded_at,
            .quiet_seconds = RELOAD_QUIET_SECONDS,
            .started = on_reload_started,
            .finished = on_reload_finished,
            .data = control,
        }),
        .orders = orders_create(daemon),
        .socket_retry = alarm_create(open_socket, control),
        .trust_poll = alarm_create(on_trust_poll, control),
        .hang_up = g_unix_signal_add(SIGHUP, on_hang_up, control),
    };
    daemon_listen(daemon, (struct daemon_listener){on_screen_added, on_clock_stepped, control});
    review_trust(control, true);
    open_socket(control);
    return control;
}

void control_destroy(struct control *control)
{
    if (!control)
        return;
    daemon_listen(control->daemon, (struct daemon_listener){0});
    g_source_remove(control->hang_up);
    alarm_destroy(control->trust_poll);
    alarm_destroy(control->socket_retry);
    orders_destroy(control->orders);
    server_destroy(control->server);
    reloader_destroy(control->reloader);
    config_unref(control->refused);
    g_free(control);
}
