#include "app/control/order.h"

#include "base/clock.h"

static const double PATIENCE_SECONDS = 60;
/* Reading a frame back takes the frame thread's time. */
static const double SCREENSHOT_GAP_SECONDS = 0.5;

/* An order's part on one screen. It goes by name, since screens come and go. */
struct target {
    struct order *order;
    char *name;
    enum { TARGET_SETTLING, TARGET_FLIPPING, TARGET_DONE } stage;
    struct screen *screen; /* only while flipping */
    char *card;            /* last seen on it */
    int card_changes;
    bool saw_wanted_card;
};

static void target_destroy(void *data)
{
    struct target *target = data;
    g_free(target->name);
    g_free(target->card);
    g_free(target);
}

static void order_finish(void *data)
{
    struct order *order = data;
    g_ptr_array_unref(order->targets);
    g_clear_pointer(&order->reply, json_object_unref);
    cairo_surface_destroy(order->picture);
}

/* A screen that still owes it a frame holds a reference too. */
static void order_release(struct order *order)
{
    g_rc_box_release_full(order, order_finish);
}

struct order *order_create(struct call *call, const struct request *request)
{
    struct order *order = g_rc_box_new(struct order);
    *order = (struct order){.call = call,
                            .request = *request,
                            .deadline = clock_seconds() + PATIENCE_SECONDS,
                            .targets = g_ptr_array_new_with_free_func(target_destroy)};
    return order;
}

void order_answer(struct order *order)
{
    call_answer(g_steal_pointer(&order->call), order->reply, order->picture);
    order_release(order);
}

void order_give_up(struct order *order, const char *cause)
{
    /* Those that awaited one reload share its reply. */
    g_clear_pointer(&order->reply, json_object_unref);
    order->reply = reply_create(false);
    reply_fail(order->reply, "%s", cause);
}

void order_await_screens(struct order *order, const GPtrArray *screens)
{
    for (guint i = 0; i < screens->len; i++) {
        struct target *target = g_new(struct target, 1);
        *target = (struct target){.order = order,
                                  .name = g_strdup(screen_status(screens->pdata[i]).name)};
        g_ptr_array_add(order->targets, target);
    }
}

static struct screen *find_screen(const struct daemon *daemon, const char *name)
{
    const GPtrArray *screens = daemon_screens(daemon);
    for (guint i = 0; i < screens->len; i++) {
        struct screen_status status = screen_status(screens->pdata[i]);
        if (status.state != SCREEN_STATE_UNPLUGGED && g_str_equal(status.name, name))
            return screens->pdata[i];
    }
    return NULL;
}

static void target_fail(struct target *target, const char *cause)
{
    if (target->order->request.command != REQUEST_RELOAD)
        reply_fail(target->order->reply, "%s: %s", target->name, cause);
    target->stage = TARGET_DONE;
}

static void on_frame(bool shown, void *data)
{
    struct target *target = data;
    struct order *order = target->order;
    target->stage = TARGET_DONE;
    if (!shown)
        target_fail(target, "the display has failed or gone; see `vitrine status`");
    else if (order->call && order->request.command == REQUEST_SCREENSHOT)
        order->picture = player_screenshot(screen_activate_player(target->screen));
    order_release(order);
}

/* Why a `next` or a `show` has come to nothing, or NULL. */
static const char *find_obstacle(const struct target *target, const struct player_status *status)
{
    enum request_command command = target->order->request.command;
    if ((command != REQUEST_NEXT && command != REQUEST_SHOW) || target->saw_wanted_card)
        return NULL;
    if (status->off)
        return "the screen is off, or no card is due; see `vitrine screen on`";
    if (status->test_card)
        return "the test card is on; see `vitrine test-card off`";
    return status->trouble ?: command == REQUEST_SHOW ? "the card failed; see the journal" : NULL;
}

static bool has_settled(struct target *target, const struct player_status *status)
{
    if (g_strcmp0(status->card, target->card) != 0) {
        g_free(target->card);
        target->card = g_strdup(status->card);
        target->card_changes++;
    }
    target->saw_wanted_card |= g_strcmp0(status->card, target->order->request.argument) == 0;
    /* A playlist whose cards are shorter than its fades rests too briefly for a poll to see. */
    return status->settled || target->card_changes > 2;
}

static void advance(struct target *target, const struct daemon *daemon, double *next_screenshot)
{
    struct screen *screen = find_screen(daemon, target->name);
    if (!screen || screen_status(screen).problem) {
        target_fail(target, screen ? screen_status(screen).problem : "the display has gone");
        return;
    }
    struct player_status status = player_status(screen_activate_player(screen));
    if (target->order->request.command == REQUEST_SCREENSHOT) {
        if (clock_seconds() < *next_screenshot)
            return;
        *next_screenshot = clock_seconds() + SCREENSHOT_GAP_SECONDS;
    } else if (!has_settled(target, &status)) {
        return;
    }
    const char *obstacle = find_obstacle(target, &status);
    if (obstacle) {
        target_fail(target, obstacle);
        return;
    }
    target->stage = TARGET_FLIPPING;
    target->screen = screen;
    target->order = g_rc_box_acquire(target->order);
    screen_after_frame(screen, on_frame, target);
}

bool order_advance(struct order *order, const struct daemon *daemon, double *next_screenshot)
{
    bool done = order->reply != NULL;
    for (guint i = 0; i < order->targets->len; i++) {
        struct target *target = order->targets->pdata[i];
        if (target->stage == TARGET_SETTLING)
            advance(target, daemon, next_screenshot);
        done &= target->stage == TARGET_DONE;
    }
    if (done || clock_seconds() < order->deadline)
        return done;
    order_give_up(order, "it isn't done after a minute; see `vitrine status`");
    return true;
}
