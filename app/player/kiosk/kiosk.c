#include "app/player/kiosk/kiosk.h"

#include "app/player/kiosk/controls.h"
#include "app/player/kiosk/gestures.h"
#include "app/player/kiosk/open_cards.h"
#include "app/player/kiosk/pages.h"

static const double CHANGE_SECONDS = 0.25;
/* The second tap of a double tap must not open a button that the first has put under it. */
static const double DOUBLE_TAP_SECONDS = 0.35;
/* A frame's worth is a few dozen. More come only while the display takes no steps. */
enum { MOST_QUEUED = 512 };

/* A contact in the card's own pixels. A mouse with its button down is a finger. */
struct input {
    enum contact_kind kind;
    int id;
    struct point position;
};

struct kiosk {
    struct stage *stage;
    struct playlist *playlist;
    struct touches *touches;
    const struct event_sink *events;
    struct config *config;
    struct staging staging;

    GArray *queue; /* of struct input */
    struct gestures gestures;
    struct visit visit;
    struct choice pending; /* to nowhere if there is none */
    struct pages *pages;
    struct controls controls;
    double arrived; /* at the page on screen */
    int focus;      /* among the controls; -1 until a key is used */
    bool outdated;  /* the page on screen may no longer be as its config and files say */
    struct open_cards open;
};

struct kiosk *kiosk_create(struct stage *stage, struct playlist *playlist, struct touches *touches,
                           const struct event_sink *events)
{
    struct kiosk *kiosk = g_new(struct kiosk, 1);
    *kiosk = (struct kiosk){stage,
                            playlist,
                            touches,
                            events,
                            .queue = g_array_new(false, false, sizeof(struct input)),
                            .pages = pages_create(stage->loader),
                            .controls.view = {.pressed = -1, .focused = -1},
                            .arrived = -INFINITY,
                            .focus = -1};
    open_cards_init(&kiosk->open);
    return kiosk;
}

void kiosk_destroy(struct kiosk *kiosk)
{
    kiosk_end_visit(kiosk, "screen");
    pages_destroy(kiosk->pages);
    open_cards_finish(&kiosk->open);
    g_array_unref(kiosk->queue);
    staging_set(&kiosk->staging, NULL);
    config_unref(kiosk->config);
    g_free(kiosk);
}

void kiosk_update(struct kiosk *kiosk, struct config *config, const struct staging *staging,
                  bool retry)
{
    G_GNUC_UNUSED g_autoptr(Config) old = kiosk->config; /* its cards are still read below */
    kiosk->config = config_ref(config);
    staging_set(&kiosk->staging, staging);
    kiosk->gestures.finger = staging->finger;
    kiosk->gestures.side = MIN(staging->size.width, staging->size.height);
    visit_adopt(&kiosk->visit, config);
    stop_adopt(&kiosk->pending.to, config);
    pages_update(kiosk->pages, config, staging);
    kiosk->outdated = true;
    if (retry)
        open_cards_retry(&kiosk->open);
}

GHashTable *kiosk_review_cards(struct kiosk *kiosk, const struct moment *moment, bool dates_changed)
{
    return open_cards_review(&kiosk->open, kiosk->config, kiosk->staging.open, moment,
                             dates_changed);
}

void kiosk_contact(struct kiosk *kiosk, const struct contact *contact,
                   const struct viewport *viewport)
{
    struct input input = {contact->kind, contact->id, kiosk->touches->mouse};
    bool placed = contact->kind == CONTACT_DOWN || contact->kind == CONTACT_MOVE;
    if (!config_is_kiosk(kiosk->config) || kiosk->queue->len == MOST_QUEUED ||
        (placed && !touches_locate(contact, viewport, &input.position)))
        return;
    if (contact->kind >= CONTACT_MOUSE_MOTION && contact->kind <= CONTACT_MOUSE_RELEASE) {
        input.id = MOUSE_STROKE;
        input.kind = contact->kind == CONTACT_MOUSE_CLICK     ? CONTACT_DOWN
                     : contact->kind == CONTACT_MOUSE_RELEASE ? CONTACT_UP
                                                              : CONTACT_MOVE;
    }
    g_array_append_val(kiosk->queue, input);
}

void kiosk_end_visit(struct kiosk *kiosk, const char *reason)
{
    const struct visit *visit = &kiosk->visit;
    g_array_set_size(kiosk->queue, 0);
    gestures_spoil(&kiosk->gestures);
    if (!visit->active)
        return;
    event_send(kiosk->events, (struct player_event){EVENT_VISIT_END, .reason = reason,
                                                    .seconds = visit->renewed - visit->began});
    visit_end(&kiosk->visit);
    kiosk->pending = (struct choice){0};
    kiosk->focus = -1;
    playlist_stopped(kiosk->playlist);
}

static struct surroundings surroundings_of(const struct kiosk *kiosk)
{
    const struct slide *current = kiosk->stage->current;
    return (struct surroundings){kiosk->config, playlist_due_cards(kiosk->playlist),
                                 kiosk->staging.open, current->files.content.count,
                                 current->layout.grid.pages};
}

/* False if the stage has no card of the config. */
static bool find_controls(struct kiosk *kiosk)
{
    const struct slide *current = kiosk->stage->current;
    struct visit *visit = &kiosk->visit;
    if (!visit->active)
        visit->here = current && current->card && config_is_kiosk(kiosk->config)
                          ? (struct stop){config_card(kiosk->config, current->card->name),
                                          .picture = current->files.round}
                          : (struct stop){0};
    kiosk->controls = (struct controls){.view = {.pressed = -1, .focused = -1}};
    if (!visit->here.card)
        return false;
    struct surroundings around = surroundings_of(kiosk);
    controls_init(&kiosk->controls, visit, &around, &current->layout, &current->files.content);
    if (kiosk->focus >= kiosk->controls.view.count)
        kiosk->focus = MAX(controls_first(&kiosk->controls), 0);
    return true;
}

static void choose(struct kiosk *kiosk, struct choice choice, double clock)
{
    if (!choice.to.card)
        return;
    if (!kiosk->visit.active) {
        visit_begin(&kiosk->visit, clock);
        kiosk->outdated = true; /* the playlist's card has no room for the controls */
        event_send(kiosk->events,
                   (struct player_event){EVENT_VISIT_START, .card = kiosk->visit.here.card->name});
    }
    if (choice.move != MOVE_STAY)
        kiosk->pending = choice;
}

static void activate(struct kiosk *kiosk, int index, double clock)
{
    const struct card_content *content = &kiosk->stage->current->files.content;
    struct choice choice = kiosk->controls.choices[index];
    choose(kiosk, choice, clock);
    if (index >= content->button_count || !choice.to.card)
        return;
    g_autofree char *label =
        template_expand(content->buttons[index].label,
                        &(struct expansion){.config = kiosk->config, .live = kiosk->staging.live});
    event_send(kiosk->events, (struct player_event){EVENT_BUTTON, choice.to.card->name,
                                                    .label = label ?: choice.to.card->name});
}

static void take_gesture(struct kiosk *kiosk, struct gesture gesture, double clock)
{
    /* A faulty panel would keep the playlist from ever playing. */
    if (gesture.kind == GESTURE_NONE || (kiosk->touches->ghosting && !kiosk->visit.active))
        return;
    struct surroundings around = surroundings_of(kiosk);
    int index = controls_at(&kiosk->controls, gesture.position);
    bool onwards =
        (gesture.kind == GESTURE_SWIPE_LEFT) != kiosk->stage->current->layout.right_to_left;
    kiosk->focus = -1;
    if (gesture.kind == GESTURE_TAP && index >= 0) {
        if (kiosk->controls.view.icons[index] ||
            gesture.began > kiosk->arrived + DOUBLE_TAP_SECONDS)
            activate(kiosk, index, clock);
    } else if (gesture.kind == GESTURE_TAP) {
        choose(kiosk, visit_choose_for_tap(&kiosk->visit, &around), clock);
    } else {
        choose(kiosk, visit_choose_for_swipe(&kiosk->visit, &around, onwards), clock);
    }
}

static void take_key(struct kiosk *kiosk, enum key key, double clock)
{
    static const enum move MOVES[PRESSED_OTHER + 1] = {[PRESSED_BACK] = MOVE_BACK,
                                                       [PRESSED_HOME] = MOVE_HOME,
                                                       [PRESSED_PAGE_UP] = MOVE_PREVIOUS,
                                                       [PRESSED_PAGE_DOWN] = MOVE_NEXT};
    struct visit *visit = &kiosk->visit;
    struct surroundings around = surroundings_of(kiosk);
    struct choice choice = visit_choose(visit, &around, MOVES[key], NULL);
    if (key == PRESSED_BACK && !choice.to.card)
        choice = visit_choose(visit, &around, MOVE_HOME, NULL);
    bool had_focus = kiosk->focus >= 0 && kiosk->controls.view.count > 0;
    bool moves = MOVES[key] && choice.to.card;
    visit->renewed = clock;
    if (moves || !visit->active)
        choose(kiosk, moves ? choice : visit_choose_for_tap(visit, &around), clock);
    else if (had_focus && key == PRESSED_ENTER)
        activate(kiosk, kiosk->focus, clock);
    else if (had_focus && key <= PRESSED_DOWN)
        kiosk->focus = controls_beside(&kiosk->controls, kiosk->focus, key);
    /* The first key only shows the focus, so that nobody opens what they haven't seen chosen. */
    if (!had_focus && visit->active && key <= PRESSED_BACK)
        kiosk->focus = MAX(controls_first(&kiosk->controls), 0);
}

static void take_input(struct kiosk *kiosk, double clock)
{
    for (guint i = 0; i < kiosk->queue->len; i++) {
        const struct input *input = &g_array_index(kiosk->queue, struct input, i);
        if (input->kind == CONTACT_KEY)
            take_key(kiosk, input->id, clock);
        else
            take_gesture(
                kiosk,
                gestures_add(&kiosk->gestures, input->kind, input->id, input->position, clock),
                clock);
    }
    g_array_set_size(kiosk->queue, 0);
    if (kiosk->touches->moved && !kiosk->touches->ghosting)
        kiosk->visit.renewed = clock;
}

/* Returns whether it is ready. One that has failed is closed. */
static bool load(struct kiosk *kiosk, const struct stop *stop, bool chosen,
                 struct lineup_step *step)
{
    const struct slide *slide = stop->card ? pages_load(kiosk->pages, stop, chosen, step) : NULL;
    if (slide && slide->state == SLIDE_FAILED &&
        open_cards_close(&kiosk->open, slide, step->moment->clock))
        step->due = step->moment->clock;
    return slide && slide->state == SLIDE_READY;
}

static void show(struct kiosk *kiosk, struct slide *slide, int drift, struct lineup_step *step)
{
    kiosk->outdated = slide->stale;
    step->due = step->moment->clock;
    /* It starts a frame in, so that the frame after the release already shows it. */
    stage_start_transition(kiosk->stage, slide, step->moment->clock - 1.0 / 60,
                           kiosk->config->playlist.reduced_motion ? 0 : CHANGE_SECONDS, drift);
}

static void arrive(struct kiosk *kiosk, struct lineup_step *step)
{
    struct choice choice = kiosk->pending;
    const struct card_config *left = kiosk->visit.here.card;
    struct slide *slide = pages_take(kiosk->pages, &choice.to);
    bool onwards = choice.move == MOVE_OPEN || choice.move == MOVE_NEXT ||
                   !kiosk->stage->current->staging.visited;
    onwards &= choice.move != MOVE_PREVIOUS;
    int drift = onwards != kiosk->stage->current->layout.right_to_left ? -1 : 1;
    kiosk->pending = (struct choice){0};
    choice.to.picture = slide->files.round;
    visit_arrive(&kiosk->visit, &choice);
    kiosk->arrived = step->moment->clock;
    touches_vouch(kiosk->touches);
    gestures_spoil(&kiosk->gestures);
    slide_begin(slide, step->moment->clock, kiosk->stage->current);
    show(kiosk, slide, drift, step);
    event_send(kiosk->events, (struct player_event){EVENT_CARD, slide->card->name,
                                                    .picture = slide->files.content.picture.path});
    /* The focus stays on an arrow, or returns to the button that had been opened. */
    find_controls(kiosk);
    bool leafed = choice.move == MOVE_NEXT || choice.move == MOVE_PREVIOUS;
    int focus = controls_find(&kiosk->controls, leafed ? choice.move : MOVE_OPEN, left);
    if (kiosk->focus >= 0)
        kiosk->focus = MAX(focus >= 0 ? focus : controls_first(&kiosk->controls), 0);
}

/* The same page again, as it is now. It makes no entrance. */
static void refresh(struct kiosk *kiosk, struct lineup_step *step)
{
    struct slide *slide = pages_take(kiosk->pages, &kiosk->visit.here),
                 *current = kiosk->stage->current;
    if (slide_looks_like(slide, current) && current->staging.visited) {
        kiosk->outdated = slide->stale;
        slide_keep(current, slide);
        return;
    }
    slide_begin(slide, current->start, current);
    show(kiosk, slide, 0, step);
}

/* The card here has left the config, or can't be shown any more. */
static void leave(struct kiosk *kiosk)
{
    struct surroundings around = surroundings_of(kiosk);
    struct choice back = visit_choose(&kiosk->visit, &around, MOVE_BACK, NULL);
    kiosk->pending = back.to.card ? back : visit_choose(&kiosk->visit, &around, MOVE_HOME, NULL);
    if (!kiosk->pending.to.card)
        kiosk_end_visit(kiosk, "config");
}

static bool is_closed(const struct kiosk *kiosk, const struct stop *stop)
{
    return !stop->card || open_cards_is_closed(&kiosk->open, stop->card);
}

void kiosk_step(struct kiosk *kiosk, struct lineup_step *step)
{
    struct visit *visit = &kiosk->visit;
    double clock = step->moment->clock;
    if (visit->active && !config_is_kiosk(kiosk->config))
        kiosk_end_visit(kiosk, "config");
    if (find_controls(kiosk))
        take_input(kiosk, clock);
    else
        g_array_set_size(kiosk->queue, 0);
    if (visit->active && clock_has_reached(clock, visit_deadline(visit, kiosk->config)))
        kiosk_end_visit(kiosk, clock < visit->renewed + kiosk->config->kiosk.idle_seconds - 1
                                   ? "limit"
                                   : "idle");
    if (is_closed(kiosk, &kiosk->pending.to))
        kiosk->pending = (struct choice){0};
    if (visit->active && is_closed(kiosk, &visit->here) && !kiosk->pending.to.card)
        leave(kiosk);
    if (!visit->active)
        return;
    step->due = MIN(step->due, visit_deadline(visit, kiosk->config));
    if (load(kiosk, &kiosk->pending.to, true, step))
        arrive(kiosk, step);
    else if (kiosk->outdated && !kiosk->pending.to.card && !kiosk->stage->leaving &&
             load(kiosk, &visit->here, true, step))
        refresh(kiosk, step);
}

static void load_ahead(struct kiosk *kiosk, struct lineup_step *step)
{
    const struct visit *visit = &kiosk->visit;
    struct surroundings around = surroundings_of(kiosk);
    struct choice tap = visit_choose_for_tap(visit, &around);
    if (!visit->active || kiosk->outdated || tap.move != MOVE_STAY)
        load(kiosk, &tap.to, false, step);
    /* A swipe needs no arrow, so its two pages are not among the playlist's controls. */
    for (enum move move = MOVE_NEXT; move >= MOVE_PREVIOUS; move--) {
        struct choice choice = visit_choose(visit, &around, move, NULL);
        if (!kiosk->stage->current->files.content.button_count &&
            (visit->active || config_takes_swipes(kiosk->config)))
            load(kiosk, &choice.to, false, step);
    }
    for (int i = 0; i < kiosk->controls.view.count; i++)
        load(kiosk, &kiosk->controls.choices[i].to, false, step);
}

static void mark_controls(struct kiosk *kiosk, struct lineup_step *step)
{
    struct controls_view *view = &kiosk->controls.view;
    const struct stage *stage = kiosk->stage;
    double until;
    const struct stroke_state *press =
        gestures_press(&kiosk->gestures, step->moment->clock, &until);
    view->ink = stage->current->ink;
    view->ground = stage->current->group.ground;
    view->pressed = press ? controls_at(&kiosk->controls, press->start) : -1;
    if (view->pressed >= 0)
        step->due = MIN(step->due, until);
    else if (kiosk->pending.to.card)
        view->pressed =
            controls_find(&kiosk->controls, kiosk->pending.move, kiosk->pending.to.card);
    /* A button that is still sliding in isn't yet where its ring would be. */
    bool placed = kiosk->focus >= 0 && kiosk->focus < view->count &&
                  (!stage->leaving || view->icons[kiosk->focus]);
    view->focused = placed ? kiosk->focus : -1;
}

void kiosk_present(struct kiosk *kiosk, struct lineup_step *step)
{
    struct stage *stage = kiosk->stage;
    if (find_controls(kiosk)) {
        mark_controls(kiosk, step);
        if (loader_setup(stage->loader)->wake)
            load_ahead(kiosk, step);
    }
    pages_sweep(kiosk->pages);
    step->due = MIN(step->due, kiosk->open.retry_at);
    stage_show_builtin(stage, &stage->controls,
                       config_is_kiosk(kiosk->config) ? &CONTROLS_EFFECT : NULL, NULL,
                       step->moment->clock, &step->due);
    if (!stage->controls.shown)
        return;
    stage->controls.shown->controls = &kiosk->controls.view;
    slide_step(stage->controls.shown, step->moment->clock, &kiosk->touches->pointers);
}

bool kiosk_is_visited(const struct kiosk *kiosk)
{
    return kiosk->visit.active;
}

bool kiosk_has_settled(const struct kiosk *kiosk)
{
    return !kiosk->outdated;
}

bool kiosk_is_pressed(const struct kiosk *kiosk)
{
    return kiosk->controls.view.pressed >= 0;
}

void kiosk_add_problems(const struct kiosk *kiosk, GPtrArray *problems)
{
    GHashTableIter each;
    g_hash_table_iter_init(&each, kiosk->open.problems);
    for (void *problem; g_hash_table_iter_next(&each, NULL, &problem);)
        if (!g_ptr_array_find_with_equal_func(problems, problem, g_str_equal, NULL))
            g_ptr_array_add(problems, problem);
}
