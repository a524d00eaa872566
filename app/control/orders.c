#include "app/control/orders.h"

#include "app/control/order.h"
#include "app/schedule/schedule.h"
#include "base/clock.h"
#include "base/suggest.h"

static const double POLL_SECONDS = 0.025;
/* Fewer than the server takes, so that `status` always gets through. */
enum { MAX_ORDERS = SERVER_MAX_CLIENTS / 2 };

struct orders {
    struct daemon *daemon;
    GPtrArray *under_way;
    GSource *poll;
    double next_screenshot;
    GHashTable *standing; /* struct standing_order by display; "" is for all */
};

struct standing_order {
    enum screen_order order;
    double until; /* Unix seconds */
};

static void on_poll(void *data)
{
    struct orders *orders = data;
    for (guint i = 0; i < orders->under_way->len;) {
        if (order_advance(orders->under_way->pdata[i], orders->daemon, &orders->next_screenshot))
            g_ptr_array_remove_index(orders->under_way, i);
        else
            i++;
    }
    if (orders->under_way->len > 0)
        alarm_set(orders->poll, clock_seconds() + POLL_SECONDS);
}

struct orders *orders_create(struct daemon *daemon)
{
    struct orders *orders = g_new(struct orders, 1);
    *orders = (struct orders){
        .daemon = daemon,
        .under_way = g_ptr_array_new_with_free_func((GDestroyNotify)order_answer),
        .poll = alarm_create(on_poll, orders),
        .standing = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
    return orders;
}

void orders_destroy(struct orders *orders)
{
    if (!orders)
        return;
    for (guint i = 0; i < orders->under_way->len; i++)
        order_give_up(orders->under_way->pdata[i], "the sign is stopping");
    g_ptr_array_unref(orders->under_way);
    g_hash_table_unref(orders->standing);
    alarm_destroy(orders->poll);
    g_free(orders);
}

/* NULL when there are too many, and then the call has had its answer. */
static struct order *take_on(struct orders *orders, struct call *call,
                             const struct request *request)
{
    struct order *order = order_create(call, request);
    if (orders->under_way->len >= MAX_ORDERS) {
        order_give_up(order, "too many orders are under way; try again");
        order_answer(order);
        return NULL;
    }
    g_ptr_array_add(orders->under_way, order);
    alarm_advance(orders->poll, clock_seconds());
    return order;
}

/* The plugged-in screens that `name` means: all if it is empty. With none, the reply says why. */
static GPtrArray *choose_screens(struct daemon *daemon, const char *name, JsonObject *reply)
{
    const GPtrArray *screens = daemon_screens(daemon);
    GPtrArray *chosen = g_ptr_array_new();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < screens->len; i++) {
        struct screen_status status = screen_status(screens->pdata[i]);
        if (status.state == SCREEN_STATE_UNPLUGGED)
            continue;
        g_ptr_array_add(names, (char *)status.name);
        if (!*name || g_ascii_strcasecmp(name, status.name) == 0)
            g_ptr_array_add(chosen, screens->pdata[i]);
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *list = list_words((const char **)names->pdata, "and");
    if (!*list)
        reply_fail(reply, "no display: %s", daemon_waiting_reason(daemon) ?: "none is connected");
    else if (chosen->len == 0)
        reply_fail(reply, "no display is called \"%s\"; the sign has %s", name, list);
    return chosen;
}

/* Spells the card as the config does. */
static bool name_card(const struct config *config, struct order *order)
{
    char *name = order->request.argument;
    const struct card_config *card = config_card(config, name);
    if (card) {
        g_strlcpy(name, card->name, sizeof order->request.argument);
        return true;
    }
    g_autofree const char **names = g_new0(const char *, config->cards->len + 1);
    for (guint i = 0; i < config->cards->len; i++)
        names[i] = ((struct card_config *)config->cards->pdata[i])->name;
    g_autofree char *unknown = suggest_for_unknown("card", name, names);
    reply_fail(order->reply, "%s", unknown);
    return false;
}

static bool is_one_screen(struct order *order, const GPtrArray *screens)
{
    g_autoptr(GString) choices = g_string_new(NULL);
    for (guint i = 0; i < screens->len; i++)
        g_string_append_printf(choices, "%s--display %s", i ? " or " : "",
                               screen_status(screens->pdata[i]).name);
    if (screens->len > 1)
        reply_fail(order->reply, "which display? Add %s", choices->str);
    return screens->len == 1;
}

static enum screen_order screen_order_of(const struct request *request)
{
    static const enum screen_order ORDERS[] = {
        [SWITCH_ON] = SCREEN_ON, [SWITCH_OFF] = SCREEN_OFF, [SWITCH_AUTO] = SCREEN_AUTO};
    return ORDERS[request->position];
}

static void let_stand(struct orders *orders, const struct request *request, struct screen *first)
{
    struct standing_order standing = {
        screen_order_of(request),
        schedule_next_switch(daemon_config(orders->daemon), clock_date())};
    if (!*request->display)
        g_hash_table_remove_all(orders->standing);
    g_hash_table_insert(orders->standing,
                        g_strdup(*request->display ? screen_status(first).name : ""),
                        g_memdup2(&standing, sizeof standing));
}

void orders_brief(struct orders *orders, struct screen *screen)
{
    const struct standing_order *standing =
        g_hash_table_lookup(orders->standing, screen_status(screen).name)
            ?: g_hash_table_lookup(orders->standing, "");
    if (standing && clock_date() < standing->until)
        player_set_screen(screen_activate_player(screen), standing->order);
}

static void tell_player(struct screen *screen, const struct request *request)
{
    struct player *player = screen_activate_player(screen);
    if (request->command == REQUEST_NEXT)
        player_next(player);
    else if (request->command == REQUEST_SHOW)
        player_show(player, request->argument);
    else if (request->command == REQUEST_SCREEN)
        player_set_screen(player, screen_order_of(request));
    else if (request->command == REQUEST_TEST_CARD)
        player_set_test_card(player, request->position == SWITCH_ON);
    screen_request_step(screen);
}

void orders_carry_out(struct orders *orders, struct call *call, const struct request *request)
{
    struct order *order = take_on(orders, call, request);
    if (!order)
        return;
    order->reply = reply_create(true);
    g_autoptr(GPtrArray) screens = choose_screens(orders->daemon, request->display, order->reply);
    if (screens->len == 0 ||
        (request->command == REQUEST_SHOW && !name_card(daemon_config(orders->daemon), order)) ||
        (request->command == REQUEST_SCREENSHOT && !is_one_screen(order, screens)))
        return;
    if (request->command == REQUEST_SCREEN)
        let_stand(orders, request, screens->pdata[0]);
    for (guint i = 0; i < screens->len; i++)
        tell_player(screens->pdata[i], &order->request);
    /* A display that is unplugged keeps its player, and must not wake when it comes back. */
    const GPtrArray *all = daemon_screens(orders->daemon);
    for (guint i = 0; i < all->len && request->command == REQUEST_SCREEN; i++)
        if (screen_status(all->pdata[i]).state == SCREEN_STATE_UNPLUGGED && !*request->display)
            orders_brief(orders, all->pdata[i]);
    order_await_screens(order, screens);
}

void orders_await_reload(struct orders *orders, struct call *call, unsigned ticket)
{
    struct order *order = take_on(orders, call, &(struct request){.command = REQUEST_RELOAD});
    if (order)
        order->ticket = ticket;
}

void orders_reloaded(struct orders *orders, unsigned ticket, JsonObject *reply)
{
    for (guint i = 0; i < orders->under_way->len; i++) {
        struct order *order = orders->under_way->pdata[i];
        if (order->reply || order->ticket > ticket)
            continue;
        order->reply = json_object_ref(reply);
        if (json_object_get_boolean_member(reply, "ok"))
            order_await_screens(order, daemon_screens(orders->daemon));
    }
}
