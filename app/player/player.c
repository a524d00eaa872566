#include "app/player/player.h"

#include "app/player/builtin/builtin.h"
#include "app/player/draw/compositor.h"
#include "app/player/input/touches.h"
#include "app/player/notice.h"
#include "app/player/schedule_cache.h"
#include "platform/egl.h"

/* Sums of frame times land a hair to either side of a card's end. */
static const double CLOCK_SLACK = 1e-6;

struct player {
    struct workshop *workshop;
    bool prepares_ahead;
    struct compositor compositor;
    struct playlist playlist;
    struct hours hours;
    struct notice notice;
    struct touches touches;
    const struct input_config *input;
    char *description;
    bool test_card, in_window;

    struct scene scene;
    double fade_start;
    struct showing *coming, *coming_notice, *arrow;
    struct cue cue; /* that `coming` answers */
    char *trouble;
    bool off, settled;
    double due; /* gathered in the course of a step */
};

static const struct pointers NO_POINTERS = {.first = -1};

static void discard(struct showing **showing)
{
    showing_destroy(g_steal_pointer(showing));
}

static void take_off_screen(struct player *player, struct showing **showing)
{
    if (*showing)
        compositor_damage_all(&player->compositor);
    discard(showing);
}

struct player *player_create(struct gpu *gpu, const struct player_setup *setup,
                             void (*wake)(void *data), void *data)
{
    struct player *player = g_new0(struct player, 1);
    player->workshop = workshop_create(wake, data);
    player->prepares_ahead = wake != NULL;
    player->compositor.gpu = gpu;
    player->compositor.software = egl_is_software();
    player->notice.hours_told = !setup->sign_starting;
    touches_init(&player->touches);
    player_configure(player, setup);
    return player;
}

void player_destroy(struct player *player)
{
    if (!player)
        return;
    struct showing *showings[] = {player->scene.current, player->scene.leaving,
                                  player->scene.notice,  player->coming,
                                  player->coming_notice, player->arrow};
    for (size_t i = 0; i < G_N_ELEMENTS(showings); i++)
        showing_destroy(showings[i]);
    workshop_destroy(player->workshop);
    compositor_finish(&player->compositor);
    playlist_finish(&player->playlist);
    notice_clear(&player->notice);
    g_free(player->description);
    g_free(player->trouble);
    g_free(player);
}

void player_configure(struct player *player, const struct player_setup *setup)
{
    const struct display_config *display = config_display(setup->config, setup->display);
    int largest = gpu_largest_texture(player->compositor.gpu);
    int rotation = display->rotate == ROTATE_AUTO ? setup->panel_rotation : display->rotate;
    struct layout layout =
        layout_plan((struct size){setup->width, setup->height}, setup->in_window ? 0 : rotation,
                    display->margin, MIN(display->render_limit ?: largest, largest));
    bool new_config = setup->config != player->playlist.config;
    if (new_config) {
        notice_clear(&player->notice);
        player->notice.faults_told = false;
    }
    if (new_config || !size_equal(layout.card, player->compositor.layout.card)) {
        playlist_configure(&player->playlist, setup->config, display, setup->only_card);
        player->hours.known = false;
        player->settled = false;
    }
    compositor_set_layout(&player->compositor, &layout);
    player->input = setup->input ?: config_input(setup->config, NULL, NULL);
    player->in_window = setup->in_window;
    g_free(player->description);
    player->description = setup->description
                              ? g_strdup(setup->description)
                              : g_strdup_printf("%dx%d", setup->width, setup->height);
}

void player_contact(struct player *player, const struct contact *contact)
{
    touches_add(&player->touches, contact, &player->compositor.layout);
}

static void step_again_by(struct player *player, double clock)
{
    player->due = MIN(player->due, clock);
}

static struct showing wish(const struct player *player, const struct effect *effect, char *text)
{
    return (struct showing){.config = player->playlist.config,
                            .effect = effect,
                            .text = text,
                            .size = player->compositor.layout.card};
}

/* Brings `*showing` a step nearer to being `wanted` and on the GPU. True once it is. */
static bool fetch(struct player *player, struct showing **showing, const struct showing *wanted,
                  double clock)
{
    if (*showing && !showing_is(*showing, wanted))
        discard(showing);
    if (!*showing)
        *showing = showing_request(player->workshop, wanted);
    showing_upload(*showing, player->workshop, player->compositor.gpu);
    if ((*showing)->card && !(*showing)->uploaded)
        step_again_by(player, clock);
    return (*showing)->uploaded;
}

static double transition_seconds(const struct player *player)
{
    const struct playlist_config *playlist = &player->playlist.config->playlist;
    return playlist->reduced_motion ? 0 : playlist->transition_seconds;
}

static void bring_on(struct player *player, bool in_place, double clock)
{
    struct scene *scene = &player->scene;
    player->coming->start = in_place && scene->current ? scene->current->start : clock;
    scene->leaving = scene->current;
    scene->current = g_steal_pointer(&player->coming);
    player->fade_start = clock;
    compositor_damage_all(&player->compositor);
}

/* A touch holds the card, and so does the moment after it, when the next touch may come. */
static double held_until(const struct player *player, double due)
{
    const struct playlist_config *playlist = &player->playlist.config->playlist;
    if (playlist->reduced_motion)
        return due;
    double let_go = player->touches.pointers.first >= 0
                        ? INFINITY
                        : player->touches.last_finger + player->input->idle_seconds;
    return CLAMP(let_go, due, due + playlist->max_hold_seconds);
}

/* A card that takes longer to make than its slot lasts comes late, or none ever would. */
static struct cue next_cue(const struct player *player, const struct moment *moment)
{
    struct cue cue = playlist_cue(&player->playlist, moment);
    const struct showing *coming = player->coming;
    bool being_made =
        coming && coming->source && !coming->uploaded && coming->config == player->playlist.config;
    return being_made && playlist_overtook(&player->playlist, &player->cue, &cue) ? player->cue
                                                                                  : cue;
}

static bool would_look_the_same(const struct player *player, const struct cue *cue)
{
    const struct playlist *playlist = &player->playlist;
    const struct showing *current = player->scene.current;
    return playlist->config->playlist.reduced_motion && playlist->due_cards->len == 1 &&
           !cue->urgent && current && current->source == cue->card &&
           !current->card->changes_each_turn;
}

static void pass_over(struct player *player, const struct cue *cue, const struct moment *moment)
{
    g_free(player->trouble);
    player->trouble = g_strdup_printf("[card %s]: %s", cue->card->name, player->coming->failure);
    discard(&player->coming);
    playlist_failed(&player->playlist, cue, moment);
    /* An offer that has ended must go, even with nothing to take its place. */
    if (playlist_all_failed(&player->playlist) && !playlist_may_stay(&player->playlist)) {
        take_off_screen(player, &player->scene.current);
        playlist_stopped(&player->playlist);
    }
    step_again_by(player, moment->clock);
}

static void play_playlist(struct player *player, const struct moment *moment)
{
    struct cue cue = player->cue = next_cue(player, moment);
    if (!cue.card || would_look_the_same(player, &cue)) {
        player->playlist.order = ORDER_NONE;
        return;
    }
    double due = player->scene.current && !cue.urgent ? held_until(player, cue.due) : cue.due;
    bool is_due = moment->clock + CLOCK_SLACK >= due;
    if (!is_due)
        step_again_by(player, due);
    /* When every card has failed, the next try waits for its time too. */
    if (!is_due && (!player->prepares_ahead || playlist_all_failed(&player->playlist)))
        return;

    struct showing wanted = wish(player, cue.card->effect, NULL);
    wanted.source = cue.card;
    wanted.turn = cue.turn;
    if (fetch(player, &player->coming, &wanted, moment->clock) && is_due) {
        bring_on(player, cue.in_place, moment->clock);
        playlist_began(&player->playlist, &cue, moment);
        g_clear_pointer(&player->trouble, g_free);
        step_again_by(player, moment->clock);
    } else if (player->coming->failure) {
        pass_over(player, &cue, moment);
    }
}

static void play_test_card(struct player *player, double clock)
{
    struct showing wanted = wish(player, &TEST_CARD_PLATE, player->description);
    if (player->scene.current && showing_is(player->scene.current, &wanted))
        return;
    if (fetch(player, &player->coming, &wanted, clock)) {
        bring_on(player, false, clock);
        playlist_stopped(&player->playlist);
    }
}

static void play_nothing(struct player *player)
{
    take_off_screen(player, &player->scene.current);
    take_off_screen(player, &player->scene.leaving);
    discard(&player->coming);
    playlist_stopped(&player->playlist);
    player->playlist.order = ORDER_NONE;
}

static void step_fade(struct player *player, double clock)
{
    struct scene *scene = &player->scene;
    if (!scene->leaving)
        return;
    double seconds = transition_seconds(player), passed = clock - player->fade_start;
    if (passed + CLOCK_SLACK >= seconds) {
        take_off_screen(player, &scene->leaving);
        return;
    }
    scene->fade = smoothstep(0, seconds, passed);
    compositor_damage_all(&player->compositor);
    step_again_by(player, clock);
}

static void step_notice(struct player *player, const struct moment *moment)
{
    bool stranded = !player->scene.current && playlist_all_failed(&player->playlist);
    struct notice_facts facts = {
        .playlist = &player->playlist,
        .open = hours_screen_on(&player->hours),
        .ordered_off = player->hours.order == SCREEN_OFF,
        .trouble = stranded ? player->trouble : NULL,
    };
    notice_update(&player->notice, &facts, moment);
    if (!player->notice.text) {
        take_off_screen(player, &player->scene.notice);
        discard(&player->coming_notice);
        return;
    }
    struct showing wanted = wish(player, &NOTICE_PLATE, player->notice.text);
    bool shown = player->scene.notice && showing_is(player->scene.notice, &wanted);
    if (!shown && fetch(player, &player->coming_notice, &wanted, moment->clock)) {
        discard(&player->scene.notice);
        player->scene.notice = g_steal_pointer(&player->coming_notice);
        compositor_damage_all(&player->compositor);
        notice_appeared(&player->notice, moment->clock);
    }
    step_again_by(player, player->notice.until);
}

static void step_showing(struct player *player, struct showing *showing, double clock,
                         const struct pointers *pointers)
{
    if (!showing)
        return;
    compositor_damage(&player->compositor, showing, showing_step(showing, clock, pointers));
    step_again_by(player, showing->rests_until);
}

static void step_arrow(struct player *player, double clock)
{
    bool shown = touches_show_arrow(&player->touches) && player->scene.current &&
                 !player->playlist.config->playlist.reduced_motion;
    struct pointers mouse = NO_POINTERS;
    mouse.slots[0] = (struct pointer){.present = shown, .position = player->touches.mouse};
    struct showing wanted = wish(player, &ARROW_PLATE, NULL);
    bool ready = (shown || player->arrow) && fetch(player, &player->arrow, &wanted, clock);
    player->scene.arrow = ready ? player->arrow : NULL;
    step_showing(player, player->scene.arrow, clock, &mouse);
}

static bool is_settled(const struct player *player, bool playing)
{
    const struct scene *scene = &player->scene;
    bool shows_test_card = scene->current && scene->current->effect == &TEST_CARD_PLATE;
    bool awaits_card = playing && !scene->current && !playlist_all_failed(&player->playlist);
    return player->playlist.order == ORDER_NONE && shows_test_card == player->test_card &&
           !awaits_card && !scene->leaving && !player->coming_notice;
}

struct player_change player_step(struct player *player, const struct moment *moment)
{
    struct scene *scene = &player->scene;
    struct playlist *playlist = &player->playlist;
    double clock = moment->clock;
    player->due = hours_update(&player->hours, playlist, moment);
    if (player->in_window)
        player->hours.order = SCREEN_ON;
    touches_step(&player->touches, clock, MAX(playlist->config->playlist.max_hold_seconds, 60));
    player->touches.pointers.virtual_cursor = player->input->virtual_cursor;
    step_again_by(player, touches_due(&player->touches));

    bool playing = hours_screen_on(&player->hours) && (playlist->due_cards->len || playlist->only);
    /* Only two cards are ever held, so the next waits for a fade to end. */
    step_fade(player, clock);
    /* Cards shorter than a fade are still only for this instant. */
    bool settled_between_cards = is_settled(player, playing);
    if (!playing && !player->test_card) {
        play_nothing(player);
    } else if (!scene->leaving) {
        if (player->test_card)
            play_test_card(player, clock);
        else
            play_playlist(player, moment);
        step_fade(player, clock);
    }
    if (player->test_card)
        playlist->order = ORDER_NONE;
    step_notice(player, moment);
    step_showing(player, scene->leaving, clock, &player->touches.pointers);
    step_showing(player, scene->current, clock, &player->touches.pointers);
    step_arrow(player, clock);

    player->off = !playing && !player->test_card && !player->notice.text;
    player->settled =
        (settled_between_cards && !player->coming_notice) || is_settled(player, playing);
    /* While the first picture is being made, whatever is on the panel is better than black. */
    bool has_picture = scene->current || scene->notice || player->off;
    return (struct player_change){has_picture && !box_is_empty(player->compositor.damage),
                                  MAX(player->due, clock)};
}

struct box player_draw(struct player *player, GLuint framebuffer, int buffer_age)
{
    return compositor_draw(&player->compositor, &player->scene, framebuffer, buffer_age);
}

cairo_surface_t *player_screenshot(struct player *player)
{
    return compositor_screenshot(&player->compositor, &player->scene);
}

void player_next(struct player *player)
{
    playlist_order(&player->playlist, NULL);
    player->settled = false;
}

bool player_show(struct player *player, const char *name)
{
    const struct card_config *card = config_card(player->playlist.config, name);
    if (!card)
        return false;
    playlist_order(&player->playlist, card);
    player->settled = false;
    return true;
}

void player_set_screen(struct player *player, enum screen_order order)
{
    player->hours.order = order;
    player->settled = false;
}

void player_set_test_card(struct player *player, bool shown)
{
    player->test_card = shown;
    player->settled = false;
}

struct player_status player_status(const struct player *player)
{
    const struct showing *current = player->scene.current;
    return (struct player_status){
        .card = !current          ? NULL
                : current->source ? current->source->name
                                  : current->effect->name,
        .trouble = player->trouble,
        .off = player->off,
        .settled = player->settled,
        .test_card = player->test_card,
        .fading = player->scene.leaving != NULL,
    };
}
