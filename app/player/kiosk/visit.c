#include "app/player/kiosk/visit.h"

static const double LONGEST_VISIT_SECONDS = 30 * 60;

static const struct card_config *open_card(const struct surroundings *around, const char *name)
{
    return name && g_hash_table_contains(around->open, name) ? config_card(around->config, name)
                                                             : NULL;
}

static bool is_on_playlist(const struct visit *visit, const struct surroundings *around)
{
    return !visit->here.menu &&
           g_ptr_array_find((GPtrArray *)around->playlist, visit->here.card, NULL);
}

/* The cards beside this one, with itself: its menu's, else the playlist's. Each is there once, or
 * leafing could never get past its second place. */
static GPtrArray *list_neighbours(const struct visit *visit, const struct surroundings *around,
                                  guint *place)
{
    GPtrArray *names = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    /* On a menu, an arrow promises more of that menu, and must not lead to another. */
    const GArray *own = visit->here.card->buttons;
    bool is_menu = own && own->len > 1 && !card_has_picture(visit->here.card);
    const GArray *buttons = visit->here.menu && !is_menu ? visit->here.menu->buttons : NULL;
    bool leafs = is_on_playlist(visit, around) && config_takes_swipes(around->config);
    guint count = buttons ? buttons->len : leafs ? around->playlist->len : 0;
    for (guint i = 0; i < count; i++) {
        const char *name = buttons ? g_array_index(buttons, struct button_config, i).card
                                   : ((const struct card_config *)around->playlist->pdata[i])->name;
        bool listed =
            g_hash_table_contains(around->open, name) || g_str_equal(name, visit->here.card->name);
        if (listed && g_hash_table_add(seen, (char *)name))
            g_ptr_array_add(names, (char *)name);
    }
    if (!g_ptr_array_find_with_equal_func(names, visit->here.card->name, g_str_equal, place))
        g_ptr_array_set_size(names, 0);
    return names;
}

static bool is_among(int index, int count)
{
    return index >= 0 && index < count;
}

static struct stop leaf(const struct visit *visit, const struct surroundings *around, int step)
{
    struct stop to = visit->here;
    if (around->pages > 1 && is_among(to.page + step, around->pages)) {
        to.page += step;
        return to;
    }
    int pictures = around->pages > 1 ? 0 : around->pictures;
    if (is_among(to.picture + step, pictures)) {
        to.picture += step;
        return to;
    }
    guint place = 0;
    g_autoptr(GPtrArray) names = list_neighbours(visit, around, &place);
    int count = names->len, next = (int)place + step;
    /* A playlist goes round. A menu has a first and a last, and so has a folder that is alone. */
    if (count > 1 && !to.menu)
        next = (next + count) % count;
    return (struct stop){is_among(next, count) ? open_card(around, names->pdata[next]) : NULL,
                         .menu = to.menu, .picture = step < 0 ? LAST_PICTURE : 0};
}

static struct stop last_open(const struct visit *visit, const struct surroundings *around)
{
    for (int i = visit->depth - 1; i >= 0; i--)
        if (open_card(around, visit->history[i].card->name))
            return visit->history[i];
    return (struct stop){0};
}

/* Without one in the config, it is where the visit began. */
static struct stop home_of(const struct visit *visit, const struct surroundings *around)
{
    struct stop home = {.card = open_card(around, around->config->kiosk.home)};
    if (!home.card && visit->depth > 0 && open_card(around, visit->history[0].card->name))
        home = visit->history[0];
    return home.card == visit->here.card ? (struct stop){0} : home;
}

struct choice visit_choose(const struct visit *visit, const struct surroundings *around,
                           enum move move, const char *card)
{
    struct choice choice = {move, visit->here};
    if (move == MOVE_OPEN && !g_str_equal(card, visit->here.card->name))
        choice.to = (struct stop){open_card(around, card), .menu = visit->here.card};
    else if (move == MOVE_OPEN)
        choice.move = MOVE_STAY;
    else if (move == MOVE_HOME)
        choice.to = home_of(visit, around);
    else if (move == MOVE_BACK)
        choice.to = last_open(visit, around);
    else if (move != MOVE_STAY)
        choice.to = leaf(visit, around, move == MOVE_NEXT ? 1 : -1);
    return choice;
}

struct choice visit_choose_for_tap(const struct visit *visit, const struct surroundings *around)
{
    const struct card_config *home = open_card(around, around->config->kiosk.home),
                             *here = visit->here.card;
    bool has_buttons = here && here->buttons;
    if (home && home != here && !has_buttons && (!visit->active || is_on_playlist(visit, around)))
        return visit_choose(visit, around, MOVE_HOME, NULL);
    bool leads_on = visit->active || has_buttons || home || config_takes_swipes(around->config);
    return (struct choice){MOVE_STAY, leads_on ? visit->here : (struct stop){0}};
}

struct choice visit_choose_for_swipe(const struct visit *visit, const struct surroundings *around,
                                     bool onwards)
{
    if (around->config->kiosk.swipe == SWIPE_NO)
        return (struct choice){0};
    struct choice choice = visit_choose(visit, around, onwards ? MOVE_NEXT : MOVE_PREVIOUS, NULL);
    bool leafs = choice.to.card && config_takes_swipes(around->config);
    return leafs || visit->active ? choice : visit_choose_for_tap(visit, around);
}

int visit_place(const struct visit *visit, const struct surroundings *around, int *place)
{
    if (around->pages > 1 || around->pictures > 1) {
        int count = around->pages > 1 ? around->pages : around->pictures;
        *place = MIN(around->pages > 1 ? visit->here.page : visit->here.picture, count - 1);
        return count;
    }
    guint index = 0;
    g_autoptr(GPtrArray) names = list_neighbours(visit, around, &index);
    *place = index;
    return names->len;
}

void visit_begin(struct visit *visit, double clock)
{
    *visit = (struct visit){true, clock, clock, .here = visit->here};
}

void visit_arrive(struct visit *visit, const struct choice *choice)
{
    struct stop to = choice->to;
    int seen = 0;
    while (seen < visit->depth && visit->history[seen].card != to.card)
        seen++;
    if (choice->move == MOVE_HOME || seen < visit->depth) {
        to.menu = choice->move == MOVE_HOME ? NULL : visit->history[seen].menu;
        visit->depth = choice->move == MOVE_HOME ? 0 : seen;
    } else if (choice->move == MOVE_OPEN && visit->here.card) {
        /* The first is kept, since it may stand for home. */
        if (visit->depth == HISTORY_DEPTH)
            memmove(visit->history + 1, visit->history + 2, (--visit->depth - 1) * sizeof to);
        visit->history[visit->depth++] = visit->here;
    }
    visit->here = to;
}

double visit_deadline(const struct visit *visit, const struct config *config)
{
    return MIN(visit->renewed + config->kiosk.idle_seconds, visit->began + LONGEST_VISIT_SECONDS);
}

void visit_end(struct visit *visit)
{
    *visit = (struct visit){0};
}

bool stop_is_same_page(const struct stop *a, const struct stop *b)
{
    return a->card == b->card && a->picture == b->picture && a->page == b->page;
}

void stop_adopt(struct stop *stop, const struct config *config)
{
    stop->card = stop->card ? config_card(config, stop->card->name) : NULL;
    stop->menu = stop->menu ? config_card(config, stop->menu->name) : NULL;
}

void visit_adopt(struct visit *visit, const struct config *config)
{
    stop_adopt(&visit->here, config);
    int kept = 0;
    for (int i = 0; i < visit->depth; i++) {
        stop_adopt(&visit->history[i], config);
        if (visit->history[i].card)
            visit->history[kept++] = visit->history[i];
    }
    visit->depth = kept;
}
