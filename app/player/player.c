#include "app/player/player.h"

#include "app/player/kiosk/kiosk.h"
#include "app/player/notice.h"
#include "app/player/schedule_cache.h"
#include "base/memory.h"
#include "effects/builtin/builtin.h"

enum { CACHE_SHARE_OF_RAM = 8, LARGEST_CACHE = 256 * MEBIBYTE };

struct player {
    struct player_host host;
    struct config *config;
    char *description;
    bool in_window, holds_one, virtual_cursor;

    struct compositor compositor;
    struct loader *loader;
    struct playlist *playlist;
    struct schedule_cache schedule;
    struct lineup *lineup;
    struct stage stage;
    struct commands commands;
    struct notice notice;
    struct touches touches;
    struct kiosk *kiosk;
    struct staging staging;

    bool outdated;             /* the card on screen may no longer be as its config and files say */
    struct slide *replacement; /* for it, or the test card, while that loads */
    bool stranded;             /* no card that is due can be shown */
    bool off;
};

static void on_job_done(void *data)
{
    const struct player_host *host = &((struct player *)data)->host;
    if (host->wake)
        host->wake(host->data);
}

struct player *player_create(const struct player_host *host, const struct player_setup *setup)
{
    struct player *player = g_new0(struct player, 1);
    player->host = *host;
    player->compositor.gpu = host->gpu;
    player->stage.loader = player->loader = loader_create(&(struct loader_setup){
        &player->compositor, host->files, host->warnings,
        host->cache_bytes ?: MIN(memory_total() / CACHE_SHARE_OF_RAM, LARGEST_CACHE),
        host->threaded ? on_job_done : NULL, player});
    player->playlist = playlist_create();
    player->lineup = lineup_create(player->loader, host->state->places);
    player->notice.hours_told = !host->sign_starting;
    touches_init(&player->touches);
    player->kiosk =
        kiosk_create(&player->stage, player->playlist, &player->touches, &player->host.events);
    player_configure(player, setup);
    return player;
}

void player_destroy(struct player *player)
{
    if (!player)
        return;
    player_fail_commands(player, "the display has gone");
    kiosk_destroy(player->kiosk);
    staging_set(&player->staging, NULL);
    slide_destroy(player->replacement);
    stage_finish(&player->stage);
    lineup_destroy(player->lineup);
    loader_destroy(player->loader);
    compositor_finish(&player->compositor);
    playlist_destroy(player->playlist);
    notice_finish(&player->notice);
    config_unref(player->config);
    g_free(player->description);
    g_free(player);
}

static bool is_card_of(const char *name, void *config)
{
    return config_card(config, name) != NULL;
}

static void adopt_config(struct player *player, const struct player_setup *setup)
{
    struct config *config = config_ref(setup->config);
    config_unref(player->config);
    player->config = config;
    playlist_configure(player->playlist, config, config_display(config, setup->display),
                       setup->only_card);
    player->schedule = (struct schedule_cache){0};
    player->virtual_cursor = config_input(config, NULL, NULL)->virtual_cursor;
    notice_set_faults(&player->notice, config->findings);
    display_state_keep_cards(player->host.state, config);
    loader_evict(player->loader, is_card_of, config);
}

void player_configure(struct player *player, const struct player_setup *setup)
{
    const struct display_config *display = config_display(setup->config, setup->display);
    int largest = gpu_largest_texture(player->host.gpu);
    int rotation = display->rotate == ROTATE_AUTO ? setup->panel_rotation : display->rotate;
    struct viewport viewport =
        viewport_plan((struct size){setup->width, setup->height}, setup->in_window ? 0 : rotation,
                      display->margin, MIN(display->render_limit ?: largest, largest));
    bool new_config = setup->config != player->config;
    double longer_side = MAX(viewport.canvas.width, viewport.canvas.height);
    int finger =
        layout_finger(viewport.card, setup->millimetres > 0 ? longer_side / setup->millimetres : 0);
    bool new_size =
        !size_equal(viewport.card, player->staging.size) || finger != player->staging.finger;
    player->staging.size = viewport.card;
    player->staging.finger = finger;
    compositor_set_viewport(&player->compositor, &viewport);
    if (new_config)
        adopt_config(player, setup);
    if (new_config || new_size)
        player_recheck_files(player);
    player->in_window = setup->in_window;
    player->holds_one = setup->only_card != NULL;
    g_free(player->description);
    player->description = setup->description
                              ? g_strdup(setup->description)
                              : g_strdup_printf("%dx%d", setup->width, setup->height);
}

static void load_again(struct player *player, bool retry)
{
    lineup_update(player->lineup, player->config, &player->staging);
    kiosk_update(player->kiosk, player->config, &player->staging, retry);
    player->outdated = true;
}

void player_recheck_files(struct player *player)
{
    load_again(player, true);
}

void player_tell_faults(struct player *player, const GPtrArray *findings)
{
    notice_set_faults(&player->notice, findings);
}

bool player_set_virtual_cursor(struct player *player, bool allowed)
{
    bool changed = allowed != player->virtual_cursor;
    player->virtual_cursor = allowed;
    return changed;
}

void player_contact(struct player *player, const struct contact *contact)
{
    touches_add(&player->touches, contact, &player->compositor.viewport);
    kiosk_contact(player->kiosk, contact, &player->compositor.viewport);
}

void player_command(struct player *player, const struct command *command)
{
    commands_add(&player->commands, command);
}

void player_fail_commands(struct player *player, const char *failure)
{
    commands_fail_all(&player->commands, failure);
}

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

static const char *first_problem(const struct player *player)
{
    g_autoptr(GPtrArray) problems = player_problems(player);
    return problems->len > 0 ? problems->pdata[0] : NULL;
}

/* Returns whether a card has begun. While the one asked for loads, the playlist goes on. */
static bool play_jump(struct player *player, struct lineup_step *step)
{
    struct commands *commands = &player->commands;
    struct cue cue = {.requested = true};
    g_autoptr(GError) unknown = NULL;
    const char *failure = NULL;
    bool ready = false;
    if (commands->jump != COMMAND_SHOW) {
        enum lineup_answer answer =
            lineup_find(player->lineup, player->playlist,
                        commands->jump == COMMAND_NEXT ? LINEUP_NEXT : LINEUP_PREVIOUS, step, &cue);
        ready = answer == LINEUP_READY;
        failure =
            answer == LINEUP_NONE ? first_problem(player) ?: "no card can be shown yet" : NULL;
    } else if ((cue.card = config_require_card(player->config, commands->card, &unknown))) {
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
        player->stranded = answer == LINEUP_NONE && first_problem(player);
    }
    /* With nothing to take its place, a card outlasts a failing disk or server, but not its hours,
     * its dates or the deletion of its picture. */
    const struct card_config *playing = playlist_playing(player->playlist);
    if (player->stranded && (!playing || lineup_is_missing(player->lineup, playing))) {
        playlist_stopped(player->playlist);
        stage_clear_cards(&player->stage);
    }
}

static void play_cards(struct player *player, struct lineup_step *step)
{
    if (player->replacement && player->replacement->builtin)
        g_clear_pointer(&player->replacement, slide_destroy);
    if (player->commands.jump == COMMAND_SETTLE || !play_jump(player, step))
        refresh_card(player, step);
    /* `next` is waiting for the same card as the playlist would. */
    if (!player->stage.leaving && player->commands.jump != COMMAND_NEXT)
        play_playlist(player, step);
    if (!player->stage.leaving)
        lineup_sweep(player->lineup, playlist_due_cards(player->playlist), step);
}

/* The playlist waits, with its next card ready. */
static void play_visit(struct player *player, struct lineup_step *step)
{
    g_clear_pointer(&player->replacement, slide_destroy);
    player->stranded = false;
    if (player->host.threaded)
        lineup_find(player->lineup, player->playlist, LINEUP_AHEAD, step, &(struct cue){0});
    lineup_sweep(player->lineup, playlist_due_cards(player->playlist), step);
}

static void play_no_cards(struct player *player, const char *reason, struct lineup_step *step)
{
    commands_end_jump(&player->commands, reason);
    playlist_stopped(player->playlist);
    lineup_sweep(player->lineup, NULL, step);
    player->stranded = false;
}

static bool shows_test_card(const struct player *player)
{
    return stage_is_builtin(&player->stage, player->stage.current, &TEST_CARD_EFFECT,
                            player->description);
}

static void play_test_card(struct player *player, struct lineup_step *step)
{
    play_no_cards(player, "the test card is on; see `vitrine test-card off`", step);
    if (shows_test_card(player))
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

static void step_notice(struct player *player, const struct notice_facts *facts,
                        struct lineup_step *step)
{
    struct notice *notice = &player->notice;
    notice_update(notice, facts, step->moment);
    struct builtin_slot *slot = &player->stage.notice;
    bool shown = stage_show_builtin(&player->stage, slot, notice->text ? &NOTICE_EFFECT : NULL,
                                    notice->text, step->moment->clock, &step->due);
    /* One that can't be drawn has its time too, or it would keep the screen on for good. */
    if (shown || (slot->coming && slot->coming->state == SLIDE_FAILED)) {
        notice_appeared(notice, step->moment->clock);
        step->due = MIN(step->due, notice->until);
    }
}

static void step_kiosk(struct player *player, bool playing, struct lineup_step *step)
{
    g_autoptr(GHashTable) open =
        kiosk_review_cards(player->kiosk, step->moment, player->schedule.fresh);
    if (open) {
        staging_set(&player->staging,
                    &(struct staging){player->staging.size, player->staging.finger, .open = open});
        load_again(player, false);
    }
    if (!playing)
        kiosk_end_visit(player->kiosk, "screen");
    else if (player->host.state->test_card || player->commands.jump != COMMAND_SETTLE)
        kiosk_end_visit(player->kiosk, "command");
    else
        kiosk_step(player->kiosk, step);
}

/* In a kiosk, no touch plays the words again, and a finger on a control leaves the card alone. */
static struct pointers pointers_for_card(const struct player *player)
{
    struct pointers pointers = player->touches.pointers;
    if (kiosk_is_pressed(player->kiosk))
        pointers = (struct pointers){.first = -1, .away_seconds = pointers.away_seconds};
    pointers.virtual_cursor = player->virtual_cursor && !kiosk_is_visited(player->kiosk);
    pointers.tapped &= !config_is_kiosk(player->config);
    return pointers;
}

static void step_slides(struct player *player, struct lineup_step *step)
{
    struct stage *stage = &player->stage;
    double clock = step->moment->clock;
    bool has_arrow = touches_show_arrow(&player->touches) && stage->current &&
                     (!player->config->playlist.reduced_motion || config_is_kiosk(player->config));
    const struct pointers pointers = pointers_for_card(player);
    if (has_arrow)
        stage_show_builtin(stage, &stage->arrow, &ARROW_EFFECT, NULL, clock, &step->due);
    const struct pointers mouse = {.slots[0] = {has_arrow, .position = player->touches.mouse}};
    if (stage->arrow.shown)
        slide_step(stage->arrow.shown, clock, &mouse);
    if (stage->leaving) {
        slide_step(stage->leaving, clock, &pointers);
        step->due = clock;
    }
    if (stage->current)
        step->due = fmin(step->due, slide_step(stage->current, clock, &pointers));
}

/* Whether the screen shows the outcome of the config and the display's state as they are now. */
static bool has_settled(const struct player *player, bool playing, const struct moment *moment)
{
    const struct stage *stage = &player->stage;
    if (stage->leaving || (stage->notice.coming && stage->notice.coming->state == SLIDE_LOADING))
        return false;
    if (player->host.state->test_card)
        return shows_test_card(player);
    if (!playing)
        return !stage->current;
    if (kiosk_is_visited(player->kiosk))
        return kiosk_has_settled(player->kiosk);
    return player->stranded || (!player->outdated && !player->replacement &&
                                playlist_next_time(player->playlist, moment) > -INFINITY);
}

struct player_change player_step(struct player *player, const struct moment *moment)
{
    struct stage *stage = &player->stage;
    const struct display_state *state = player->host.state;
    enum power override = override_at(&state->override, moment->date);
    struct lineup_step step = {moment, !stage->current,
                               schedule_cache_update(&player->schedule, player->config,
                                                     player->playlist, moment, override == POWER_ON,
                                                     player->holds_one)};
    touches_step(&player->touches, moment->clock,
                 MAX(player->config->playlist.max_hold_seconds, 60));
    step.due = MIN(step.due, touches_due(&player->touches));

    struct notice_facts facts = {
        player->config, player->playlist, override,
        .screen_on = player->in_window ||
                     (override == POWER_AUTO ? player->schedule.screen_on : override == POWER_ON),
        .has_card = playlist_due_cards(player->playlist)->len > 0 ||
                    playlist_playing(player->playlist) || player->commands.jump == COMMAND_SHOW};
    bool playing = facts.screen_on && facts.has_card;
    bool was_fading = stage->leaving;
    stage_step_fade(stage, moment->clock);
    /* If cards are shorter than their fades, the next fade starts in this same step. */
    if (was_fading && has_settled(player, playing, moment))
        commands_settle(&player->commands);
    step_kiosk(player, playing, &step);
    if (!playing && !state->test_card) {
        play_no_cards(player, "the screen is off, or no card is due; see `vitrine screen on`",
                      &step);
        g_clear_pointer(&player->replacement, slide_destroy);
        stage_clear_cards(stage);
    } else if (kiosk_is_visited(player->kiosk)) {
        play_visit(player, &step);
    } else if (!stage->leaving) {
        (state->test_card ? play_test_card : play_cards)(player, &step);
    }
    kiosk_present(player->kiosk, &step);
    facts.stranded = player->stranded && !stage->current ? first_problem(player) : NULL;
    step_notice(player, &facts, &step);
    step_slides(player, &step);
    player->off = !playing && !state->test_card && !player->notice.text;
    if (has_settled(player, playing, moment))
        commands_settle(&player->commands);
    return (struct player_change){player_status(player).has_picture &&
                                      player->compositor.damage.count > 0,
                                  MAX(step.due, moment->clock)};
}

bool player_draw(struct player *player, GLuint framebuffer, int buffer_age, struct box *changed,
                 GError **error)
{
    loader_warm_up(player->loader, framebuffer);
    struct scene scene = stage_scene(&player->stage);
    if (compositor_draw(&player->compositor, &scene, framebuffer, buffer_age, changed, error))
        return true;
    loader_evict(player->loader, NULL, NULL);
    return false;
}

cairo_surface_t *player_screenshot(struct player *player, GError **error)
{
    struct scene scene = stage_scene(&player->stage);
    return compositor_screenshot(&player->compositor, &scene, error);
}

struct player_status player_status(const struct player *player)
{
    const struct slide *current = player->stage.current;
    return (struct player_status){
        .card = !current        ? NULL
                : current->card ? current->card->name
                                : current->builtin->name,
        .has_picture = current || player->stage.notice.shown || player->off,
        .off = player->off,
        .fading = player->stage.leaving != NULL,
        .visited = kiosk_is_visited(player->kiosk),
    };
}

GPtrArray *player_problems(const struct player *player)
{
    GPtrArray *problems = g_ptr_array_new();
    const GPtrArray *cards = playlist_due_cards(player->playlist);
    for (guint i = 0; i < cards->len; i++) {
        const char *problem = lineup_problem(player->lineup, cards->pdata[i]);
        if (problem && !g_ptr_array_find(problems, problem, NULL))
            g_ptr_array_add(problems, (char *)problem);
    }
    kiosk_add_problems(player->kiosk, problems);
    return problems;
}
