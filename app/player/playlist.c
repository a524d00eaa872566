#include "app/player/playlist.h"

static const double RETRY_SECONDS = 5;

static bool contains(GPtrArray *cards, const struct card_config *card)
{
    return g_ptr_array_find(cards, card, NULL);
}

static unsigned turn_of(const struct playlist *playlist, const struct card_config *card)
{
    const unsigned *turn =
        playlist->turns ? g_hash_table_lookup(playlist->turns, card->name) : NULL;
    return turn ? *turn : 0;
}

/* Only the new config's cards are kept, so that renaming cards for a year costs nothing. */
static GHashTable *carry_turns_over(const struct playlist *playlist, const struct config *config)
{
    GHashTable *turns = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (unsigned i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        unsigned turn = turn_of(playlist, card);
        g_hash_table_insert(turns, card->name, g_memdup2(&turn, sizeof turn));
    }
    return turns;
}

static const struct card_config *namesake(const struct config *config,
                                          const struct card_config *card)
{
    return card ? config_card(config, card->name) : NULL;
}

static void move_to(struct playlist *playlist, const struct card_config *card)
{
    /* A card may be listed twice: the search goes on from the present place. */
    int count = playlist->cards->len;
    for (int step = 1; step <= count; step++) {
        int place = (playlist->place + step) % count;
        if (playlist->cards->pdata[place] == card) {
            playlist->place = place;
            return;
        }
    }
}

void playlist_configure(struct playlist *playlist, struct config *config,
                        const struct display_config *display, const char *only_card)
{
    struct playlist old = *playlist;
    playlist->config = config_ref(config);
    playlist->cards = config_display_cards(config, display);
    playlist->due_cards = g_ptr_array_ref(playlist->cards);
    playlist->only = only_card ? config_card(config, only_card) : NULL;
    playlist->turns = carry_turns_over(&old, config);
    playlist->playing = namesake(config, old.playing);
    playlist->ordered = namesake(config, old.ordered);
    playlist->failures = 0;
    playlist->retry_at = -INFINITY;
    playlist->place = old.config ? MAX(old.place - 1, -1) : -1;
    move_to(playlist, playlist->playing);

    if (playlist->order == ORDER_SHOW && !playlist->ordered)
        playlist->order = ORDER_NONE;
    if (playlist->order == ORDER_NONE && old.playing)
        playlist->order = ORDER_REFRESH;
    playlist_finish(&old);
}

void playlist_finish(struct playlist *playlist)
{
    if (!playlist->config)
        return;
    g_hash_table_unref(playlist->turns);
    g_ptr_array_unref(playlist->due_cards);
    g_ptr_array_unref(playlist->cards);
    config_unref(playlist->config);
}

void playlist_set_due(struct playlist *playlist, GPtrArray *due_cards)
{
    g_ptr_array_unref(playlist->due_cards);
    playlist->due_cards = due_cards;
}

bool playlist_may_stay(const struct playlist *playlist)
{
    return playlist->playing && (playlist->on_request || playlist->only ||
                                 contains(playlist->due_cards, playlist->playing));
}

static struct cue cue_in_order(const struct playlist *playlist)
{
    struct cue cue = {.due = -INFINITY};
    int count = playlist->cards->len;
    for (int step = 1; step <= count && !cue.card; step++) {
        const struct card_config *card = playlist->cards->pdata[(playlist->place + step) % count];
        if (contains(playlist->due_cards, card))
            cue = (struct cue){card, turn_of(playlist, card), .due = -INFINITY};
    }
    if (playlist_may_stay(playlist))
        cue.due = playlist->began + playlist->playing->seconds;
    return cue;
}

static int64_t to_milliseconds(double seconds)
{
    return llround(seconds * 1000);
}

/* Rounds are laid end to end from 1970, so every sign with this config is at the same place. */
static struct cue slot_at(const struct playlist *playlist, double date)
{
    GPtrArray *cards = playlist->due_cards;
    struct cue cue = {.due = -INFINITY};
    int64_t round = 0;
    for (unsigned i = 0; i < cards->len; i++)
        round += to_milliseconds(((const struct card_config *)cards->pdata[i])->seconds);
    if (round == 0)
        return cue;

    int64_t at = to_milliseconds(MAX(date, 0)), end = at - at % round;
    for (unsigned i = 0; end <= at; i++) {
        cue.card = cards->pdata[i];
        end += to_milliseconds(cue.card->seconds);
    }
    cue.turn = at / round;
    cue.slot_end = end / 1000.0;
    return cue;
}

static struct cue cue_by_date(const struct playlist *playlist, const struct moment *moment)
{
    bool stays = playlist_may_stay(playlist) && playlist->order == ORDER_NONE;
    bool clock_went_back = moment->date < playlist->synced_from - 1;
    if (clock_went_back || !(stays || playlist->failures))
        return slot_at(playlist, moment->date);
    struct cue cue = slot_at(playlist, MAX(moment->date, playlist->synced_until));
    if (stays)
        cue.due = moment->clock + (playlist->synced_until - moment->date);
    return cue;
}

struct cue playlist_cue(const struct playlist *playlist, const struct moment *moment)
{
    enum playlist_order order = playlist->order;
    bool synced = playlist->config->playlist.sync && !isnan(moment->date) && !playlist->only;
    struct cue cue;
    if (order == ORDER_SHOW)
        cue = (struct cue){playlist->ordered, .turn = turn_of(playlist, playlist->ordered)};
    else if (order == ORDER_REFRESH && playlist_may_stay(playlist) &&
             (!synced || playlist->on_request))
        cue = (struct cue){playlist->playing, .turn = playlist->turn};
    else if (playlist->only)
        cue = (struct cue){playlist->playing ? NULL : playlist->only, .due = -INFINITY};
    else if (synced && order != ORDER_NEXT)
        cue = cue_by_date(playlist, moment);
    else
        cue = cue_in_order(playlist);
    cue.urgent = order != ORDER_NONE;
    cue.in_place = order == ORDER_REFRESH && cue.card == playlist->playing;
    cue.due = cue.urgent ? -INFINITY : MAX(cue.due, playlist->retry_at);
    return cue;
}

bool playlist_overtook(const struct playlist *playlist, const struct cue *old,
                       const struct cue *cue)
{
    return old->slot_end > 0 && cue->slot_end > old->slot_end && old->urgent == cue->urgent &&
           contains(playlist->due_cards, old->card);
}

static void pass(struct playlist *playlist, const struct cue *cue, const struct moment *moment)
{
    if (!cue->in_place)
        move_to(playlist, cue->card);
    if (cue->slot_end > 0) {
        playlist->synced_from = moment->date;
        playlist->synced_until = cue->slot_end;
    }
}

void playlist_began(struct playlist *playlist, const struct cue *cue, const struct moment *moment)
{
    pass(playlist, cue, moment);
    playlist->turn = cue->turn;
    if (!cue->in_place) {
        playlist->playing = cue->card;
        playlist->began = moment->clock;
        playlist->on_request = playlist->order == ORDER_SHOW;
        *(unsigned *)g_hash_table_lookup(playlist->turns, cue->card->name) = cue->turn + 1;
    }
    /* A card that had no slot has its own time, and then the sign falls back into step. */
    if (cue->slot_end == 0) {
        playlist->synced_from = moment->date;
        playlist->synced_until =
            moment->date + cue->card->seconds - (moment->clock - playlist->began);
    }
    playlist->order = ORDER_NONE;
    playlist->failures = 0;
}

void playlist_failed(struct playlist *playlist, const struct cue *cue, const struct moment *moment)
{
    pass(playlist, cue, moment);
    playlist->failures++;
    if (playlist_all_failed(playlist)) {
        playlist->retry_at = moment->clock + RETRY_SECONDS;
        playlist->synced_until = moment->date;
    }
    if (playlist->order != ORDER_NEXT || playlist_all_failed(playlist))
        playlist->order = ORDER_NONE;
}

void playlist_stopped(struct playlist *playlist)
{
    playlist->playing = NULL;
    if (playlist->order == ORDER_REFRESH)
        playlist->order = ORDER_NONE;
}

void playlist_order(struct playlist *playlist, const struct card_config *card)
{
    playlist->order = card ? ORDER_SHOW : ORDER_NEXT;
    playlist->ordered = card;
    playlist->failures = 0;
    playlist->retry_at = -INFINITY;
}

bool playlist_all_failed(const struct playlist *playlist)
{
    return playlist->failures > 0 &&
           playlist->failures >= (playlist->only ? 1 : playlist->due_cards->len);
}
