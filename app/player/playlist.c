#include "app/player/playlist.h"

struct playlist {
    struct config *config;
    GPtrArray *cards, *due_cards;
    GHashTable *due_set;
    GHashTable *pictures; /* how many each card has, by name, for those with a `count` */
    bool holds_one;

    const struct card_config *playing;
    bool requested;
    double began;
    unsigned repeat;
    int place;                        /* in `cards`: the search for the next starts after this */
    double synced_from, synced_until; /* the dates between which `playing` is in step */
    bool reconfigured;
};

struct playlist *playlist_create(void)
{
    struct playlist *playlist = g_new(struct playlist, 1);
    *playlist =
        (struct playlist){.cards = g_ptr_array_new(),
                          .due_cards = g_ptr_array_new(),
                          .due_set = g_hash_table_new(NULL, NULL),
                          .pictures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          .place = -1};
    return playlist;
}

void playlist_destroy(struct playlist *playlist)
{
    g_hash_table_unref(playlist->pictures);
    g_hash_table_unref(playlist->due_set);
    g_ptr_array_unref(playlist->due_cards);
    g_ptr_array_unref(playlist->cards);
    config_unref(playlist->config);
    g_free(playlist);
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
    g_autoptr(Config) old = playlist->config; /* its cards are still read below */
    playlist->config = config_ref(config);
    g_ptr_array_unref(playlist->cards);
    playlist->holds_one = only_card != NULL;
    playlist->cards = only_card ? g_ptr_array_new() : config_display_cards(config, display);
    if (only_card)
        g_ptr_array_add(playlist->cards, (void *)config_card(config, only_card));
    g_ptr_array_set_size(playlist->due_cards, 0);
    g_hash_table_remove_all(playlist->due_set);
    config_prune_table(config, playlist->pictures);
    playlist->reconfigured = true;
    /* A stick's show and the sign's own each start from their first card. */
    if (old && !old->stick != !config->stick) {
        playlist->playing = NULL;
        playlist->place = -1;
    }
    if (!playlist->playing)
        return;
    /* If its card has gone, the one that has moved up into its place is next. */
    playlist->playing = config_card(config, playlist->playing->name);
    playlist->place = MAX(playlist->place - 1, -1);
    move_to(playlist, playlist->playing);
}

static bool is_synced(const struct playlist *playlist, const struct moment *moment)
{
    return playlist->config->playlist.sync && !isnan(moment->date) && !playlist->holds_one;
}

void playlist_set_pictures(struct playlist *playlist, const struct card_config *card,
                           unsigned count)
{
    if (card->count != 1)
        g_hash_table_insert(playlist->pictures, g_strdup(card->name), GUINT_TO_POINTER(count));
}

static unsigned showings_of(const struct playlist *playlist, const struct card_config *card)
{
    if (card->count == 1 || !card->picture)
        return 1;
    unsigned found = GPOINTER_TO_UINT(g_hash_table_lookup(playlist->pictures, card->name));
    return card->count == COUNT_ALL ? MAX(found, 1)
                                    : MIN(found ?: G_MAXUINT, (unsigned)card->count);
}

static int64_t milliseconds_of(const struct card_config *card)
{
    return llround(card->seconds * 1000);
}

/* Without a card if none is due. */
static struct cue slot_at(const struct playlist *playlist, double date)
{
    const GPtrArray *cards = playlist->due_cards;
    struct cue cue = {0};
    int64_t round = 0;
    for (unsigned i = 0; i < cards->len; i++)
        round += milliseconds_of(cards->pdata[i]) * showings_of(playlist, cards->pdata[i]);
    if (round == 0)
        return cue;

    int64_t at = llround(MAX(date, 0) * 1000), end = at - at % round, slot = 1, slots = 1;
    for (unsigned i = 0; end <= at; i++) {
        cue.card = cards->pdata[i];
        slot = milliseconds_of(cue.card);
        slots = showings_of(playlist, cue.card);
        end += slot * slots;
    }
    int64_t slots_after = (end - at - 1) / slot;
    cue.repeat = slots - 1 - slots_after;
    cue.round = at / round * slots + cue.repeat;
    cue.slot_end = (end - slots_after * slot) / 1000.0;
    cue.turn_end = end / 1000.0;
    return cue;
}

void playlist_set_due(struct playlist *playlist, GPtrArray *due_cards, const struct moment *moment)
{
    g_ptr_array_unref(playlist->due_cards);
    playlist->due_cards = due_cards;
    g_hash_table_remove_all(playlist->due_set);
    for (unsigned i = 0; i < due_cards->len; i++)
        g_hash_table_add(playlist->due_set, due_cards->pdata[i]);
    if (playlist->reconfigured && !playlist->requested && is_synced(playlist, moment)) {
        struct cue slot = slot_at(playlist, moment->date);
        playlist->synced_until = slot.card == playlist->playing ? slot.slot_end : -INFINITY;
    }
    playlist->reconfigured = false;
}

const GPtrArray *playlist_cards(const struct playlist *playlist)
{
    return playlist->cards;
}

const GPtrArray *playlist_due_cards(const struct playlist *playlist)
{
    return playlist->due_cards;
}

const struct card_config *playlist_playing(const struct playlist *playlist)
{
    return playlist->requested || g_hash_table_contains(playlist->due_set, playlist->playing)
               ? playlist->playing
               : NULL;
}

/* The date from which the next card's slot is looked for; -INFINITY for now. */
static double synced_until(const struct playlist *playlist, const struct moment *moment)
{
    bool clock_went_back = moment->date < playlist->synced_from - 1;
    return playlist_playing(playlist) && !clock_went_back ? playlist->synced_until : -INFINITY;
}

double playlist_next_time(const struct playlist *playlist, const struct moment *moment)
{
    if (!playlist_playing(playlist))
        return -INFINITY;
    if (playlist->holds_one)
        return INFINITY;
    if (is_synced(playlist, moment))
        return moment->clock + (synced_until(playlist, moment) - moment->date);
    return playlist->began + playlist->playing->seconds;
}

static bool find_due_after(const struct playlist *playlist, int place, struct cue *cue)
{
    int count = playlist->cards->len;
    for (int step = 1; step <= count; step++) {
        cue->place = (place + (cue->backwards ? 2 * count - step : step)) % count;
        cue->card = playlist->cards->pdata[cue->place];
        if (g_hash_table_contains(playlist->due_set, cue->card))
            return true;
    }
    return false;
}

bool playlist_first_cue(const struct playlist *playlist, const struct moment *moment, bool in_order,
                        struct cue *cue)
{
    *cue = (struct cue){0};
    if (in_order || !is_synced(playlist, moment)) {
        if (!g_hash_table_contains(playlist->due_set, playlist->playing) ||
            playlist->repeat + 1 >= showings_of(playlist, playlist->playing))
            return find_due_after(playlist, playlist->place, cue);
        *cue = (struct cue){playlist->playing, .repeat = playlist->repeat + 1,
                            .place = playlist->place};
        return true;
    }
    *cue = slot_at(playlist, MAX(moment->date, synced_until(playlist, moment)));
    return cue->card != NULL;
}

bool playlist_previous_cue(const struct playlist *playlist, struct cue *cue)
{
    *cue = (struct cue){.backwards = true};
    /* After a card from outside the list, the one at the place is the one before. */
    bool at_place = playlist->place >= 0 && playlist->place < (int)playlist->cards->len &&
                    playlist->cards->pdata[playlist->place] == playlist->playing;
    return find_due_after(playlist, playlist->place + !at_place, cue);
}

bool playlist_next_cue(const struct playlist *playlist, struct cue *cue)
{
    unsigned passed = cue->passed + 1;
    if (cue->slot_end > 0) {
        /* One late picture costs its card that slot, and not the rest of its turn. */
        double only_until = cue->slot_end < cue->turn_end ? cue->slot_end : INFINITY;
        *cue = slot_at(playlist, cue->turn_end);
        cue->slot_end = MIN(cue->slot_end, only_until);
    } else {
        cue->repeat = 0;
        find_due_after(playlist, cue->place, cue);
    }
    cue->passed = passed;
    return passed < playlist->due_cards->len;
}

void playlist_began(struct playlist *playlist, const struct cue *cue, const struct moment *moment)
{
    if (cue->requested || cue->slot_end > 0)
        move_to(playlist, cue->card);
    else
        playlist->place = cue->place;
    playlist->playing = cue->card;
    playlist->repeat = cue->repeat;
    playlist->requested = cue->requested;
    playlist->began = moment->clock;
    playlist->synced_from = moment->date;
    playlist->synced_until = cue->slot_end > 0 ? cue->slot_end : moment->date + cue->card->seconds;
}

void playlist_stopped(struct playlist *playlist)
{
    playlist->playing = NULL;
}
