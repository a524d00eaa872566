/* What a player shows: the playlist's card, one that was asked for, or the test card. */
#include "app/player/player-private.h"

#include "effects/builtin/builtin.h"

static void start_transition(struct player *player, struct slide *slide, struct lineup_step *step)
{
    const struct playlist_config *playlist = &player->config->playlist;
    stage_start_transition(&player->stage, slide, step->moment->clock,
                           playlist->reduced_motion ? 0 : playlist->transition_seconds, 0);
    step->due = step->moment->clock;
}

static void note_place(struct player *player, const struct slide *slide)
{
    display_state_set_place(player->host.state, slide->card->name, &slide->files.place);
    playlist_set_pictures(player->playlist, slide->card, slide->files.content.count);
}

static void begin_card(struct player *player, const struct cue *cue, struct lineup_step *step)
{
    struct slide *slide = lineup_take(player->lineup, cue->card), *current = player->stage.current;
    playlist_began(player->playlist, cue, step->moment);
    note_place(player, slide);
    g_clear_pointer(&player->replacement, slide_destroy);
    player->outdated = slide->stale;
    player->stranded = false;
    step->due = step->moment->clock;
    slide_begin(slide, step->moment->clock, current);
    event_send(&player->host.events,
               (struct player_event){EVENT_CARD, slide->card->name,
                                     .picture = slide->files.content.picture.path});
    if (current && slide_has_no_entrance(slide) && slide_looks_like(slide, current))
        slide_keep(current, slide);
    else
        start_transition(player, slide, step);
}

/* After a reload or a change of files, loads the card on screen again, with the same picture. If it
 * comes out differently, it fades in, and keeps its age and its time. */
static void refresh_card(struct player *player, struct lineup_step *step)
{
    const struct card_config *card = playlist_playing(player->playlist);
    struct slide *current = player->stage.current, *old = player->replacement;
    if (card && player->outdated && old)
        slide_update(old, player->config, card, &player->staging);
    else if (card && player->outdated)
        player->replacement =
            slide_for_card(player->loader, player->config, card, &player->staging,
                           &(struct pick){PICK_SAME, .place = current->files.place});
    else if (!card)
        g_clear_pointer(&player->replacement, slide_destroy);
    player->outdated = false;
    if (!player->replacement ||
        slide_advance(player->replacement, step->moment->clock, false, &step->due) == SLIDE_LOADING)
        return;

    struct slide *slide = g_steal_pointer(&player->replacement);
    player->outdated = slide->stale;
    step->due = slide->stale ? step->moment->clock : step->due;
    if (slide->state == SLIDE_FAILED) {
        lineup_note_failure(player->lineup, slide, step->moment->clock);
        /* A picture whose disk has gone may stay for its time, but not words that were edited. */
        if (!g_str_equal(slide->card->fingerprint, current->card->fingerprint))
            playlist_stopped(player->playlist);
        slide_destroy(slide);
    } else if (slide_looks_like(slide, current)) {
        slide_keep(current, slide);
    } else {
        note_place(player, slide);
        slide_begin(slide, current->start, current);
        start_transition(player, slide, step);
    }
}

const char *play_first_problem(const struct player *player)
{
    g_autoptr(GPtrArray) problems = player_problems(player);
    return problems->len > 0 ? problems->pdata[0] : NULL;
}

/* Returns whether a card has begun. While the one asked for loads, the playlist goes on. */
static bool play_jump(struct player *player, struct lineup_step *step)
{
    struct commands *commands = &player->commands;
    g_autoptr(GError) unknown = NULL;
    struct cue cue = {.requested = true};
    if (commands->jump == COMMAND_SHOW)
        cue.card = config_require_card(player->config, commands->card, &unknown);
    const char *failure = NULL;
    bool ready = false;
    if (commands->jump != COMMAND_SHOW) {
        enum lineup_answer answer =
            lineup_find(player->lineup, player->playlist,
                        commands->jump == COMMAND_NEXT ? LINEUP_NEXT : LINEUP_PREVIOUS, step, &cue);
        ready = answer == LINEUP_READY;
        failure =
            answer == LINEUP_NONE ? play_first_problem(player) ?: "no card can be shown yet" : NULL;
    } else if (cue.card) {
        enum slide_state state = lineup_load(player->lineup, &cue, !commands->tried, step);
        commands->tried = true;
        ready = state == SLIDE_READY;
        failure = state == SLIDE_FAILED ? lineup_problem(player->lineup, cue.card) : NULL;
    } else {
        failure = unknown->message;
    }
    if (ready)
        begin_card(player, &cue, step);
    if (ready || failure)
        commands_end_jump(commands, failure);
    return ready;
}

/* A touch holds the card, and so does the moment after it, when the next touch may come. */
static double next_card_time(const struct player *player, const struct moment *moment)
{
    const struct playlist_config *playlist = &player->config->playlist;
    double due = playlist_next_time(player->playlist, moment);
    if (playlist->reduced_motion || isinf(due))
        return due;
    double let_go = player->touches.pointers.first >= 0 ? INFINITY : player->touches.held_until;
    return CLAMP(let_go, due, due + playlist->max_hold_seconds);
}

/* A still that is alone in the playlist would only be replaced by itself. One with files
 * is looked up at each turn all the same, since a network folder sends no events. */
static bool is_lone_still(const struct player *player)
{
    const GPtrArray *due = playlist_due_cards(player->playlist);
    const struct slide *current = player->stage.current;
    return due->len == 1 && due->pdata[0] == playlist_playing(player->playlist) &&
           slide_has_no_entrance(current) && !card_has_files(current->card) &&
           !lineup_problem(player->lineup, due->pdata[0]);
}

static void play_playlist(struct player *player, struct lineup_step *step)
{
    double time = next_card_time(player, step->moment);
    if (isfinite(time) && is_lone_still(player))
        time = INFINITY;
    bool is_due = clock_has_reached(step->moment->clock, time);
    if (!is_due) {
        step->due = MIN(step->due, time);
        player->stranded = false;
        if (!player->host.threaded || isinf(time))
            return;
    }
    struct cue cue;
    enum lineup_answer answer = lineup_find(player->lineup, player->playlist,
                                            is_due ? LINEUP_NOW : LINEUP_AHEAD, step, &cue);
    if (is_due && answer == LINEUP_READY) {
        begin_card(player, &cue, step);
    } else if (is_due && playlist_due_cards(player->playlist)->len == 0) {
        if (playlist_playing(player->playlist)) /* by a command, and it has had its time */
            step->due = step->moment->clock;
        playlist_stopped(player->playlist);
    } else if (is_due) {
        player->stranded = answer == LINEUP_NONE && play_first_problem(player);
    }
    /* With nothing to take its place, a card outlasts a failing disk or server, but not its hours,
     * its dates or the deletion of its picture. */
    const struct card_config *playing = playlist_playing(player->playlist);
    if (player->stranded && (!playing || lineup_is_missing(player->lineup, playing))) {
        playlist_stopped(player->playlist);
        stage_clear_cards(&player->stage);
    }
}

void play_cards(struct player *player, struct lineup_step *step)
{
    if (player->replacement && player->replacement->builtin)
        g_clear_pointer(&player->replacement, slide_destroy);
    if (player->commands.jump == COMMAND_SETTLE || !play_jump(player, step))
        refresh_card(player, step);
    /* `next` and `previous` count from the card that they were given on. */
    enum command_kind jump = player->commands.jump;
    if (!player->stage.leaving && jump != COMMAND_NEXT && jump != COMMAND_PREVIOUS)
        play_playlist(player, step);
    if (!player->stage.leaving)
        lineup_sweep(player->lineup, playlist_due_cards(player->playlist), step);
}

/* The playlist waits, with its next card ready. */
void play_visit(struct player *player, struct lineup_step *step)
{
    g_clear_pointer(&player->replacement, slide_destroy);
    player->stranded = false;
    if (player->host.threaded)
        lineup_find(player->lineup, player->playlist, LINEUP_AHEAD, step, &(struct cue){0});
    lineup_sweep(player->lineup, playlist_due_cards(player->playlist), step);
}

void play_no_cards(struct player *player, const char *reason, struct lineup_step *step)
{
    commands_end_jump(&player->commands, reason);
    playlist_stopped(player->playlist);
    lineup_sweep(player->lineup, NULL, step);
    player->stranded = false;
}

bool play_shows_test_card(const struct player *player)
{
    return stage_is_builtin(&player->stage, player->stage.current, &TEST_CARD_EFFECT,
                            player->description);
}

void play_test_card(struct player *player, struct lineup_step *step)
{
    play_no_cards(player, "the test card is on; see `vitrine test-card off`", step);
    if (play_shows_test_card(player))
        return;
    enum slide_state state =
        stage_load_builtin(&player->stage, &player->replacement, &TEST_CARD_EFFECT,
                           player->description, step->moment->clock, &step->due);
    if (state == SLIDE_READY) {
        start_transition(player, g_steal_pointer(&player->replacement), step);
    } else if (state == SLIDE_FAILED) {
        commands_fail_all(&player->commands, player->replacement->failure);
        player->host.state->test_card = false;
        step->due = step->moment->clock;
    }
}
