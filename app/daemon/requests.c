#include "app/daemon/requests.h"

#include "app/daemon/daemon-private.h"
#include "app/daemon/status.h"
#include "app/ipc/server.h"
#include "base/clock.h"
#include "base/suggest.h"

static const double PATIENCE_SECONDS = 60, SOCKET_RETRY_SECONDS = 5;
/* Reading a frame back takes the frame thread's time. */
static const double SCREENSHOT_GAP_SECONDS = 0.5;
/* Fewer than the server takes, so that `status` always gets through. */
enum { MAX_PENDING = SERVER_MAX_CLIENTS / 2, CLIENT_PATIENCE_SECONDS = 10 };

struct requests {
    struct daemon *daemon;
    struct server *server; /* NULL while the socket can't be had */
    GSource *socket_retry;
    int pending;
    double next_screenshot;
    GSList *delayed; /* screenshots that wait for their turn */
};

/* A request that awaits callbacks. Each holds a reference, and the last one sends the reply. */
struct pending {
    struct requests *requests;
    struct call *call; /* NULL once answered */
    struct request request;
    JsonObject *reply;
    cairo_surface_t *picture;
    GSource *deadline, *delay;
};

static void answer(struct pending *pending)
{
    if (!pending->call)
        return;
    call_answer(g_steal_pointer(&pending->call), pending->reply, pending->picture);
    pending->requests->pending--;
}

static void pending_finish(void *data)
{
    struct pending *pending = data;
    answer(pending);
    alarm_destroy(pending->deadline);
    alarm_destroy(pending->delay);
    cairo_surface_destroy(pending->picture);
    json_object_unref(pending->reply);
}

static void release(void *pending)
{
    g_rc_box_release_full(pending, pending_finish);
}

static void on_deadline(void *data)
{
    struct pending *pending = data;
    reply_fail(pending->reply, "it isn't done after a minute; see `vitrine status`");
    answer(pending);
}

/* A reload and a value are about the config, and don't fail for a display. */
static bool needs_display(const struct request *request)
{
    return request->command != REQUEST_RELOAD && request->command != REQUEST_SET;
}

static void on_screen_done(struct screen *screen, const char *failure, void *data)
{
    struct pending *pending = data;
    g_autoptr(GError) error = NULL;
    if (!failure && pending->call && pending->request.command == REQUEST_SCREENSHOT)
        pending->picture = player_screenshot(screen_activate_player(screen), &error);
    if ((failure || error) && needs_display(&pending->request))
        reply_fail(pending->reply, "%s: %s", screen_status(screen).name, failure ?: error->message);
    release(pending);
}

/* A TV in standby may count as unplugged, and `screen on` must still reach it. */
static bool is_for_tv(const struct pending *pending)
{
    const GPtrArray *tvs = tvs_list(pending->requests->daemon->tvs);
    const char *name = pending->request.display;
    bool found = false;
    for (guint i = 0; pending->request.command == REQUEST_SCREEN && i < tvs->len; i++)
        found |=
            !*name || g_ascii_strcasecmp(((struct tv *)tvs->pdata[i])->display ?: "", name) == 0;
    return found;
}

/* The plugged-in screens that the request means. With none, its reply says why. */
static GPtrArray *choose_screens(struct pending *pending)
{
    const struct daemon *daemon = pending->requests->daemon;
    const char *name = pending->request.display;
    const GPtrArray *screens = daemon->host.screens;
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < screens->len; i++) {
        struct screen_status status = screen_status(screens->pdata[i]);
        if (status.state == SCREEN_STATE_UNPLUGGED)
            continue;
        g_ptr_array_add(names, (char *)status.name);
        if (!*name || screens->pdata[i] == screens_find(screens, name))
            g_ptr_array_add(chosen, screens->pdata[i]);
    }
    if (is_for_tv(pending))
        return chosen;
    g_ptr_array_add(names, NULL);
    g_autofree char *all = list_words((const char **)names->pdata, "and");
    g_autofree char *choices = g_strjoinv(" or --display ", (char **)names->pdata);
    if (!*all && needs_display(&pending->request)) {
        reply_fail(pending->reply, "no display: %s",
                   displays_waiting_reason(daemon->displays) ?: "none is connected");
    } else if (*all && chosen->len == 0) {
        reply_fail(pending->reply, "no display is called \"%s\"; the sign has %s", name, all);
    } else if (chosen->len > 1 && pending->request.command == REQUEST_SCREENSHOT) {
        reply_fail(pending->reply, "which display? Add --display %s", choices);
        g_ptr_array_set_size(chosen, 0);
    }
    return chosen;
}

/* False if the request is refused. */
static bool change_state(struct pending *pending, const GPtrArray *screens, const char **card)
{
    static const enum power POWERS[] = {
        [SWITCH_ON] = POWER_ON, [SWITCH_OFF] = POWER_OFF, [SWITCH_AUTO] = POWER_AUTO};
    struct daemon *daemon = pending->requests->daemon;
    const struct request *request = &pending->request;
    if (request->command == REQUEST_SHOW) {
        g_autoptr(GError) error = NULL;
        const struct card_config *found =
            config_require_card(daemon->host.loaded->playing, request->argument, &error);
        if (!found)
            reply_fail(pending->reply, "%s", error->message);
        *card = found ? found->name : NULL;
        return found;
    }
    if (request->command == REQUEST_SCREEN)
        daemon_set_override(daemon, *request->display ? request->display : NULL,
                            POWERS[request->position]);
    for (guint i = 0; i < screens->len && request->command == REQUEST_TEST_CARD; i++)
        screen_display_state(screens->pdata[i])->test_card = request->position == SWITCH_ON;
    if (request->command == REQUEST_SCREEN || request->command == REQUEST_TEST_CARD)
        tvs_review(daemon->tvs);
    return true;
}

static void send_to_screens(struct pending *pending)
{
    g_autoptr(GPtrArray) screens = choose_screens(pending);
    const char *card = NULL;
    if ((screens->len == 0 && !is_for_tv(pending)) || !change_state(pending, screens, &card))
        return;
    enum request_command command = pending->request.command;
    for (guint i = 0; i < screens->len; i++) {
        if (command == REQUEST_SCREENSHOT)
            screen_after_frame(screens->pdata[i], on_screen_done, g_rc_box_acquire(pending));
        else
            screen_command(screens->pdata[i],
                           card                          ? COMMAND_SHOW
                           : command == REQUEST_SET      ? COMMAND_SET
                           : command == REQUEST_NEXT     ? COMMAND_NEXT
                           : command == REQUEST_PREVIOUS ? COMMAND_PREVIOUS
                                                         : COMMAND_SETTLE,
                           card, on_screen_done, g_rc_box_acquire(pending));
    }
}

static void on_reloaded(const char *outcome, void *data)
{
    struct pending *pending = data;
    if (!outcome) {
        reply_fail(pending->reply, "the sign is stopping");
        release(pending);
        return;
    }
    const struct reloader *reloader = pending->requests->daemon->reloader;
    g_autoptr(GPtrArray) findings = reloader_findings(reloader);
    for (guint i = 0; i < findings->len; i++)
        reply_add(pending->reply, "problems",
                  ((struct config_finding *)findings->pdata[i])->message);
    if (finding_list_count(findings, SEVERITY_ERROR) > 0)
        reply_fail(pending->reply, "%s", outcome);
    else
        reply_add(pending->reply, "said", outcome);
    if (!reloader_loaded(reloader)->refused)
        send_to_screens(pending);
    release(pending);
}

static void on_set(const char *failure, void *data)
{
    struct pending *pending = data;
    if (failure)
        reply_fail(pending->reply, "%s", failure);
    else
        send_to_screens(pending);
    release(pending);
}

static void on_screenshot_due(void *data)
{
    struct pending *pending = data;
    pending->requests->delayed = g_slist_remove(pending->requests->delayed, pending);
    send_to_screens(pending);
    release(pending);
}

static void delay_screenshot(struct requests *requests, struct pending *pending)
{
    double time = fmax(clock_seconds(), requests->next_screenshot);
    requests->next_screenshot = time + SCREENSHOT_GAP_SECONDS;
    requests->delayed = g_slist_prepend(requests->delayed, g_rc_box_acquire(pending));
    pending->delay = alarm_create(on_screenshot_due, pending);
    alarm_set(pending->delay, time);
}

static void on_request(struct call *call, const struct request *request, void *data)
{
    struct requests *requests = data;
    if (request->command == REQUEST_EVENTS) {
        call_follow(call, request->display);
        return;
    }
    struct pending *pending = g_rc_box_new(struct pending);
    *pending = (struct pending){requests, call, *request, reply_create(true),
                                .deadline = alarm_create(on_deadline, pending)};
    alarm_set(pending->deadline, clock_seconds() + PATIENCE_SECONDS);
    requests->pending++;
    if (request->command == REQUEST_STATUS) {
        JsonObject *status = status_gather(requests->daemon, request->display);
        json_object_set_boolean_member(pending->reply, "ok",
                                       json_object_get_boolean_member(status, "healthy"));
        json_object_set_object_member(pending->reply, "status", status);
    } else if (requests->pending > MAX_PENDING) {
        reply_fail(pending->reply, "too many commands are under way; try again");
    } else if (request->command == REQUEST_RELOAD) {
        reloader_request(requests->daemon->reloader, on_reloaded, g_rc_box_acquire(pending));
    } else if (request->command == REQUEST_SET) {
        setter_request(requests->daemon->setter, request->argument,
                       request->has_value ? request->value : NULL, on_set,
                       g_rc_box_acquire(pending));
    } else if (request->command == REQUEST_SCREENSHOT) {
        delay_screenshot(requests, pending);
    } else {
        send_to_screens(pending);
    }
    release(pending);
}

/* The sign plays on without its socket, such as while a copy started by hand has it. */
static void open_socket(void *data)
{
    struct requests *requests = data;
    g_auto(GStrv) places = socket_places();
    g_autoptr(GError) error = NULL;
    for (char **place = places; *place && !requests->server; place++) {
        g_clear_error(&error);
        const struct server_setup setup = {*place, CLIENT_PATIENCE_SECONDS, on_request, requests};
        requests->server = server_create(&setup, &error);
        if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE))
            break;
    }
    if (!error)
        return;
    warn_once(requests->daemon->host.loaded->warnings, error->message,
              "`vitrine status` and the other commands can't reach this sign for now: %s",
              error->message);
    alarm_set(requests->socket_retry, clock_seconds() + SOCKET_RETRY_SECONDS);
}

struct requests *requests_create(struct daemon *daemon)
{
    struct requests *requests = g_new(struct requests, 1);
    *requests = (struct requests){daemon, .socket_retry = alarm_create(open_socket, requests)};
    open_socket(requests);
    return requests;
}

void requests_publish(struct requests *requests, const char *display, const char *line)
{
    if (requests->server)
        server_publish(requests->server, display, line);
}

void requests_destroy(struct requests *requests)
{
    g_slist_free_full(requests->delayed, release);
    alarm_destroy(requests->socket_retry);
    server_destroy(requests->server);
    g_free(requests);
}
