#include "app/player/player-private.h"

#include "base/memory.h"
#include "effects/builtin/builtin.h"

enum { CACHE_SHARE_OF_RAM = 8, LARGEST_CACHE = 256 * MEBIBYTE };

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
    player->staging.live = &player->live;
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
    notice_set_errors(&player->notice, config->findings);
    config_prune_table(config, player->host.state->places);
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

void player_tell_errors(struct player *player, const GPtrArray *findings)
{
    notice_set_errors(&player->notice, findings);
}

void player_tell(struct player *player, const char *news)
{
    notice_set_news(&player->notice, news);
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
    commands_add(&player->commands, command,
                 player->host.values ? player->host.values->version : 0);
}

void player_fail_commands(struct player *player, const char *failure)
{
    commands_fail_all(&player->commands, failure);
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
                    &(struct staging){player->staging.size, player->staging.finger, .open = open,
                                      .live = &player->live});
        load_again(player, false);
    }
    if (!playing || player->shaders_refused)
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
    pointers.virtual_cursor = player->virtual_cursor &&
                              (player->startup != COLD || !player->host.threaded) &&
                              !kiosk_is_visited(player->kiosk);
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

static void note_live_values(struct player *player, const struct moment *moment)
{
    const struct values *values = player->host.values;
    player->schedule.known &= !values || values->version == player->live.version;
    player->live = (struct live_values){values ? values->set : NULL, values ? values->version : 0,
                                        moment->date, moment->date_sure};
}

static void follow_values(struct player *player, struct lineup_step *step)
{
    struct slide *current = player->stage.current;
    /* It must not stay with the old value. Loading it afresh finds the cause, and reports it. */
    if (current && !slide_follow_values(current, step->moment->clock, &step->due)) {
        playlist_stopped(player->playlist);
        load_again(player, false);
        step->due = step->moment->clock;
    }
    commands_show_values(&player->commands, current && current->shown.any ? current->shown.version
                                                                          : player->live.version);
}

/* Whether the screen shows the outcome of the config and the display's state as they are now. */
static bool has_settled(const struct player *player, bool playing, const struct moment *moment)
{
    const struct stage *stage = &player->stage;
    if (stage->leaving || (stage->notice.coming && stage->notice.coming->state == SLIDE_LOADING))
        return false;
    if (player->host.state->test_card)
        return play_shows_test_card(player);
    if (!playing)
        return !stage->current;
    if (kiosk_is_visited(player->kiosk))
        return kiosk_has_settled(player->kiosk);
    return player->stranded || (!player->outdated && !player->replacement &&
                                playlist_next_time(player->playlist, moment) > -INFINITY);
}

static struct player_change step_at(struct player *player, const struct moment *moment)
{
    struct stage *stage = &player->stage;
    const struct display_state *state = player->host.state;
    enum power override = override_at(&state->override, moment->date);
    note_live_values(player, moment);
    struct lineup_step step = {moment, !stage->current,
                               schedule_cache_update(&player->schedule, player->config,
                                                     player->playlist, &player->live, moment,
                                                     override == POWER_ON, player->holds_one)};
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
    if ((!playing && !state->test_card) || player->shaders_refused) {
        play_no_cards(player,
                      player->shaders_refused
                          ? "the GPU's driver refused a shader"
                          : "the screen is off, or no card is due; see `vitrine screen on`",
                      &step);
        g_clear_pointer(&player->replacement, slide_destroy);
        stage_clear_cards(stage);
    } else if (kiosk_is_visited(player->kiosk)) {
        play_visit(player, &step);
    } else if (!stage->leaving) {
        (state->test_card ? play_test_card : play_cards)(player, &step);
    }
    kiosk_present(player->kiosk, &step);
    facts.stranded = player->stranded && !stage->current ? play_first_problem(player) : NULL;
    step_notice(player, &facts, &step);
    follow_values(player, &step);
    step_slides(player, &step);
    player->off = !playing && !state->test_card && !player->notice.text;
    if (has_settled(player, playing, moment))
        commands_settle(&player->commands);
    return (struct player_change){player_status(player).has_picture &&
                                      player->compositor.damage.count > 0,
                                  MAX(step.due, moment->clock)};
}

struct player_change player_step(struct player *player, const struct moment *moment)
{
    if ((player->startup == FIRST_FRAME_DRAWN && !player->off) ||
        player->startup == SHADERS_COMPILED)
        player->paused_seconds = moment->clock - player->last_clock;
    if (player->startup == SHADERS_COMPILED)
        player->startup = RUNNING;
    struct moment own = *moment;
    player->last_clock = own.clock -= player->paused_seconds;
    struct player_change change = step_at(player, &own);
    change.changed |= player->startup == FIRST_FRAME_DRAWN;
    change.due = fmax(change.due + player->paused_seconds, moment->clock);
    if ((player->startup == FIRST_FRAME_DRAWN && !player->off) || player->shaders_refused)
        change.due = moment->clock;
    player->shaders_refused = false;
    return change;
}

bool player_draw(struct player *player, GLuint framebuffer, int buffer_age, struct box *changed,
                 GError **error)
{
    if (player->startup == COLD && player->host.threaded) {
        player->startup = FIRST_FRAME_DRAWN;
    } else if (player->startup < SHADERS_COMPILED) {
        player->shaders_refused = !loader_warm_up(player->loader, framebuffer);
        player->startup = player->host.threaded ? SHADERS_COMPILED : RUNNING;
        if (player->shaders_refused)
            load_again(player, false);
    }
    struct scene scene = player->shaders_refused ? (struct scene){0} : stage_scene(&player->stage);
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
        .warming_up = player->startup == FIRST_FRAME_DRAWN,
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
