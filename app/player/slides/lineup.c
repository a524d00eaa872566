#include "app/player/slides/lineup.h"

static const double LATE_SECONDS = 3, OVERDUE_SECONDS = 10;
static const double FIRST_RETRY_SECONDS = 5, LONGEST_RETRY_SECONDS = 60;
/* Of cards with files. Each has a thread, and may come to hold a screenful of textures. */
enum { MOST_LOADS = 8, MOST_RETRIES = 4 };

struct entry {
    const struct card_config *card;
    struct slide *slide; /* NULL between the tries of one that has failed */
    double asked;        /* when that began to load; NAN while it is ready */
    bool wanted;         /* in this step */
    bool missed;         /* its turn came while it was loading, so it is kept for the next */
    char *cause;         /* of its last failure, until it works again */
    bool missing;        /* that was for lack of its file */
    char *problem;
    double retry_at, retry_wait;
};

struct lineup {
    struct loader *loader;
    GHashTable *places;
    struct config *config;
    struct staging staging;
    GHashTable *entries; /* by the card's name */
};

static void entry_destroy(void *data)
{
    struct entry *entry = data;
    slide_destroy(entry->slide);
    g_free(entry->cause);
    g_free(entry->problem);
    g_free(entry);
}

struct lineup *lineup_create(struct loader *loader, GHashTable *places)
{
    struct lineup *lineup = g_new(struct lineup, 1);
    *lineup = (struct lineup){
        loader, places,
        .entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, entry_destroy)};
    return lineup;
}

void lineup_destroy(struct lineup *lineup)
{
    g_hash_table_unref(lineup->entries);
    config_unref(lineup->config);
    staging_set(&lineup->staging, NULL);
    g_free(lineup);
}

static gboolean update_or_drop(void *name, void *value, void *data)
{
    struct lineup *lineup = data;
    struct entry *entry = value;
    const struct card_config *card = config_card(lineup->config, name);
    if (!card || !g_str_equal(card->name, name))
        return true;
    bool edited = !g_str_equal(card->fingerprint, entry->card->fingerprint);
    entry->card = card;
    entry->retry_at = -INFINITY;
    entry->retry_wait = 0;
    if (entry->slide && !edited)
        slide_update(entry->slide, lineup->config, card, &lineup->staging);
    return edited;
}

void lineup_update(struct lineup *lineup, struct config *config, const struct staging *staging)
{
    G_GNUC_UNUSED g_autoptr(Config) old = lineup->config; /* its cards are still read below */
    lineup->config = config_ref(config);
    staging_set(&lineup->staging, staging);
    g_hash_table_foreach_remove(lineup->entries, update_or_drop, lineup);
}

static struct entry *entry_for(struct lineup *lineup, const struct card_config *card)
{
    struct entry *entry = g_hash_table_lookup(lineup->entries, card->name);
    if (!entry) {
        entry = g_new0(struct entry, 1);
        entry->card = card;
        g_hash_table_insert(lineup->entries, g_strdup(card->name), entry);
    }
    return entry;
}

static void set_problem(struct entry *entry, const char *cause)
{
    g_free(entry->problem);
    entry->problem = cause ? g_strdup_printf("[card %s]: %s", entry->card->name, cause) : NULL;
}

void lineup_note_failure(struct lineup *lineup, const struct slide *slide, double clock)
{
    struct entry *entry = entry_for(lineup, slide->card);
    const char *cause = slide->failure;
    entry->missing = g_error_matches(slide->files.error, FILES_ERROR, FILES_ERROR_MISSING);
    g_free(entry->cause);
    entry->cause = g_strdup(cause);
    set_problem(entry, cause);
    warn_once(loader_setup(lineup->loader)->warnings, cause, "%s", entry->problem);
    g_clear_pointer(&entry->slide, slide_destroy);
    entry->missed = false;
    entry->retry_wait = CLAMP(2 * entry->retry_wait, FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS);
    entry->retry_at = clock + entry->retry_wait;
}

const char *lineup_problem(const struct lineup *lineup, const struct card_config *card)
{
    const struct entry *entry = g_hash_table_lookup(lineup->entries, card->name);
    return entry ? entry->problem : NULL;
}

bool lineup_is_missing(const struct lineup *lineup, const struct card_config *card)
{
    const struct entry *entry = g_hash_table_lookup(lineup->entries, card->name);
    return entry && entry->cause && entry->missing;
}

static int count_loads(const struct lineup *lineup, bool only_retries)
{
    int count = 0;
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, lineup->entries);
    for (struct entry *entry; g_hash_table_iter_next(&entries, NULL, (void **)&entry);)
        count += entry->slide && card_has_files(entry->card) && (entry->cause || !only_retries);
    return count;
}

static struct pick pick_for(const struct lineup *lineup, const struct cue *cue)
{
    const struct place *place = g_hash_table_lookup(lineup->places, cue->card->name);
    bool whole_folder = cue->card->count == COUNT_ALL && cue->repeat == 0;
    return (struct pick){cue->slot_end > 0 ? PICK_BY_ROUND
                         : whole_folder    ? PICK_FIRST
                                           : PICK_NEXT,
                         place ? *place : (struct place){0}, cue->round,
                         /* `render` must give the same pixels each time. */
                         loader_setup(lineup->loader)->wake ? g_random_int() : 0};
}

static void begin(struct lineup *lineup, struct entry *entry, const struct cue *cue, double clock)
{
    struct pick pick = pick_for(lineup, cue);
    struct slide *old = entry->slide;
    entry->slide =
        slide_for_card(lineup->loader, lineup->config, cue->card, &lineup->staging, &pick);
    entry->asked = clock;
    slide_destroy(old);
}

static enum slide_state advance(struct lineup *lineup, struct entry *entry,
                                struct lineup_step *step)
{
    double clock = step->moment->clock;
    enum slide_state state = slide_advance(entry->slide, clock, step->hurry, &step->due);
    entry->asked = state == SLIDE_READY ? NAN : fmin(entry->asked, clock);
    if (state == SLIDE_FAILED) {
        lineup_note_failure(lineup, entry->slide, clock);
    } else if (state == SLIDE_READY) {
        if (entry->cause)
            warnings_forget(loader_setup(lineup->loader)->warnings, entry->cause);
        g_clear_pointer(&entry->cause, g_free);
        set_problem(entry, NULL);
    } else if (entry->missed && !entry->problem) {
        if (clock >= entry->asked + OVERDUE_SECONDS)
            set_problem(entry, "its files are taking long to load");
        else
            step->due = MIN(step->due, entry->asked + OVERDUE_SECONDS);
    }
    return state;
}

enum slide_state lineup_load(struct lineup *lineup, const struct cue *cue, bool retry,
                             struct lineup_step *step)
{
    struct entry *entry = entry_for(lineup, cue->card);
    entry->wanted = true;
    if (!entry->slide && entry->cause && !retry)
        return SLIDE_FAILED;
    /* Under `sync`, a picture that missed its round is shown a round late, rather than never. */
    bool for_another_round = entry->slide && cue->slot_end > 0 && cue->card->picture &&
                             entry->slide->pick.round != cue->round && !entry->missed &&
                             !entry->cause;
    /* The picture on screen may have been deleted, and its successor shown in its place. */
    bool after_another = entry->slide && g_strcmp0(entry->slide->pick.place.path,
                                                   pick_for(lineup, cue).place.path) != 0;
    if (!entry->slide || for_another_round || after_another)
        begin(lineup, entry, cue, step->moment->clock);
    return advance(lineup, entry, step);
}

static bool has_room_for(const struct lineup *lineup, const struct card_config *card)
{
    const struct entry *entry = g_hash_table_lookup(lineup->entries, card->name);
    return entry || !card_has_files(card) || count_loads(lineup, false) < MOST_LOADS;
}

enum lineup_answer lineup_find(struct lineup *lineup, const struct playlist *playlist,
                               enum lineup_need need, struct lineup_step *step, struct cue *cue)
{
    double patience = need >= LINEUP_NEXT ? OVERDUE_SECONDS : LATE_SECONDS;
    bool any_late = false, may_come = false, waiting = false;
    for (bool more = need == LINEUP_PREVIOUS
                         ? playlist_previous_cue(playlist, cue)
                         : playlist_first_cue(playlist, step->moment, need == LINEUP_NEXT, cue);
         more; more = playlist_next_cue(playlist, cue)) {
        /* Starting the card on screen again would keep a late one waiting for a whole turn. */
        if (may_come && cue->card == playlist_playing(playlist))
            return LINEUP_WAIT;
        if ((waiting && card_has_files(cue->card)) || !has_room_for(lineup, cue->card))
            continue;
        struct entry *entry = entry_for(lineup, cue->card);
        entry->missed |= need != LINEUP_AHEAD && !entry->cause;
        if (lineup_load(lineup, cue, false, step) == SLIDE_READY)
            return LINEUP_READY;
        if (entry->cause)
            continue;
        if (step->moment->clock >= entry->asked + patience) {
            any_late = true;
            may_come |= !entry->problem;
            continue;
        }
        step->due = MIN(step->due, entry->asked + patience);
        /* Behind a row of slow pictures, words don't wait for each of them to be found late. */
        if (!any_late || !card_has_files(cue->card))
            return LINEUP_WAIT;
        waiting = true;
    }
    return waiting ? LINEUP_WAIT : LINEUP_NONE;
}

struct slide *lineup_take(struct lineup *lineup, const struct card_config *card)
{
    struct slide *slide = g_steal_pointer(&entry_for(lineup, card)->slide);
    g_hash_table_remove(lineup->entries, card->name);
    return slide;
}

static void go_on(struct lineup *lineup, struct entry *entry, struct lineup_step *step)
{
    double clock = step->moment->clock;
    if (!entry->slide && clock >= entry->retry_at && count_loads(lineup, true) < MOST_RETRIES)
        begin(lineup, entry, &(struct cue){.card = entry->card}, clock);
    else if (entry->wanted && entry->slide)
        return;
    /* The player has had this step's answer already, and must ask again if that has changed. */
    if (entry->slide && entry->slide->state == SLIDE_LOADING &&
        advance(lineup, entry, step) != SLIDE_LOADING)
        step->due = clock;
    if (!entry->slide && entry->retry_at > clock)
        step->due = MIN(step->due, entry->retry_at);
}

void lineup_sweep(struct lineup *lineup, const GPtrArray *due_cards, struct lineup_step *step)
{
    GHashTableIter entries;
    g_hash_table_iter_init(&entries, lineup->entries);
    for (struct entry *entry; g_hash_table_iter_next(&entries, NULL, (void **)&entry);) {
        bool due = due_cards && g_ptr_array_find((GPtrArray *)due_cards, entry->card, NULL);
        bool kept = entry->wanted || (due && (entry->cause || entry->missed));
        if (kept)
            go_on(lineup, entry, step);
        entry->wanted = false;
        if (!kept)
            g_hash_table_iter_remove(&entries);
    }
}
