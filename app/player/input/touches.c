#include "app/player/input/touches.h"

static const double STUCK_SECONDS = 10;
static const double PAUSE_SECONDS = 5, GLANCE_SECONDS = 1.5;
/* Of the card's shorter side: a stuck finger trembles by less than this. */
static const float TREMBLE = 0.01f;
/* A panel may report a little past its edge; beyond this the sample is nonsense. */
static const float OVERSHOOT = 0.1f;

void touches_init(struct touches *touches)
{
    *touches = (struct touches){
        .last_present = -INFINITY,
        .held_until = -INFINITY,
        .pointers = {.first = -1, .away_seconds = INFINITY},
    };
}

static struct touch *find(struct touches *touches, bool is_mouse, int id)
{
    for (struct touch *touch = touches->slots; touch < touches->slots + MAX_POINTERS; touch++)
        if (touch->held && !touch->lifted && touch->is_mouse == is_mouse && touch->id == id)
            return touch;
    return NULL;
}

/* A free slot, else that of a finger which is stuck, or has lifted since the last frame. */
static struct touch *claim(struct touches *touches, bool is_mouse, int id)
{
    int chosen = -1;
    for (int i = MAX_POINTERS - 1; i >= 0; i--) {
        const struct touch *touch = &touches->slots[i];
        bool spare = !touch->moved && (touch->lifted || !touches->pointers.slots[i].present);
        if (!touch->held || (spare && (chosen < 0 || touches->slots[chosen].held)))
            chosen = i;
    }
    if (chosen < 0)
        return NULL;
    /* Or the effects would draw a stroke from where the last finger was. */
    touches->pointers.slots[chosen].present = false;
    touches->slots[chosen] =
        (struct touch){.held = true, .is_mouse = is_mouse, .id = id, .moved = true};
    return &touches->slots[chosen];
}

bool touches_locate(const struct contact *contact, const struct viewport *viewport,
                    struct point *position)
{
    if (!(fabsf(contact->x - 0.5f) <= 0.5f + OVERSHOOT &&
          fabsf(contact->y - 0.5f) <= 0.5f + OVERSHOOT))
        return false;
    *position =
        viewport_card_point(viewport, (struct point){clamp01(contact->x), clamp01(contact->y)});
    return true;
}

static void move_finger(struct touches *touches, const struct contact *contact,
                        const struct viewport *viewport)
{
    struct point position;
    if (!touches_locate(contact, viewport, &position))
        return;
    struct touch *touch = find(touches, false, contact->id);
    /* A second "down" means that its "up" was lost. */
    if (touch && contact->kind == CONTACT_DOWN)
        touch->lifted = true;
    if (!touch || touch->lifted)
        touch = claim(touches, false, contact->id);
    if (!touch)
        return;
    touch->position = position;
    touch->idle_seconds = contact->idle_seconds;
    float tremble = TREMBLE * MIN(viewport->card.width, viewport->card.height);
    if (touch->moved || point_distance(position, touch->moved_to) > tremble) {
        touch->moved = true;
        touch->moved_to = position;
    }
}

static void use_mouse(struct touches *touches, const struct contact *contact,
                      const struct viewport *viewport)
{
    struct size card = viewport->card;
    struct point mouse = touches->mouse;
    if (!touches->mouse_placed)
        mouse = (struct point){card.width / 2.0f, card.height / 2.0f};
    if (contact->kind == CONTACT_MOUSE_PLACE && !touches_locate(contact, viewport, &mouse))
        return;
    if (contact->kind == CONTACT_MOUSE_MOTION && isfinite(contact->x + contact->y)) {
        float scale = (float)viewport->canvas.width / viewport->panel.width;
        mouse = (struct point){CLAMP(mouse.x + contact->x * scale, 0, card.width - 1),
                               CLAMP(mouse.y + contact->y * scale, 0, card.height - 1)};
    }
    if (contact->kind == CONTACT_MOUSE_CLICK)
        touches->clicked = true;
    else
        touches->mouse_arrow = contact->kind == CONTACT_MOUSE_MOTION && contact->arrow;
    touches->mouse = mouse;
    touches->mouse_placed = true;

    struct touch *touch = find(touches, true, 0) ?: claim(touches, true, 0);
    if (touch) {
        touch->position = mouse;
        touch->idle_seconds = contact->idle_seconds;
        touch->moved = true;
    }
}

void touches_add(struct touches *touches, const struct contact *contact,
                 const struct viewport *viewport)
{
    if (contact->kind == CONTACT_DOWN || contact->kind == CONTACT_MOVE) {
        move_finger(touches, contact, viewport);
    } else if (contact->kind == CONTACT_UP || contact->kind == CONTACT_CANCEL) {
        struct touch *touch = find(touches, false, contact->id);
        if (touch)
            touch->lifted = true;
    } else if (contact->kind != CONTACT_KEY && contact->kind != CONTACT_MOUSE_RELEASE) {
        use_mouse(touches, contact, viewport);
    }
}

static void step_touch(struct touches *touches, int slot, double clock)
{
    struct touch *touch = &touches->slots[slot];
    struct pointer *pointer = &touches->pointers.slots[slot];
    bool was_present = pointer->present;
    if (touch->moved)
        touch->present_until = clock + (touch->is_mouse ? touch->idle_seconds : STUCK_SECONDS);
    pointer->present =
        touch->held && (touch->moved || (!touch->lifted && clock < touch->present_until));
    pointer->fresh = pointer->present && !was_present;
    pointer->position = touch->position;
    if (pointer->fresh)
        touch->came = clock;
    if (!touch->is_mouse && (pointer->present || was_present))
        touches->held_until = MAX(touches->held_until, clock + touch->idle_seconds);
    touch->held &= pointer->present || !(touch->lifted || touch->is_mouse);
    touches->moved |= touch->moved;
    touch->moved = false;
}

void touches_step(struct touches *touches, double clock, double patience)
{
    struct pointers *pointers = &touches->pointers;
    bool any_before = pointers->first >= 0, any_stayed = false;
    pointers->first = -1;
    touches->moved = false;
    for (int i = 0; i < MAX_POINTERS; i++) {
        step_touch(touches, i, clock);
        if (!pointers->slots[i].present)
            continue;
        any_stayed |= !pointers->slots[i].fresh;
        if (pointers->first < 0 || touches->slots[i].came < touches->slots[pointers->first].came)
            pointers->first = i;
    }
    bool any = pointers->first >= 0;
    if (any && !any_before)
        touches->pause = clock - touches->last_present;
    if (any && !any_before && touches->pause > PAUSE_SECONDS)
        touches->busy_since = clock;
    if (any || any_before)
        touches->last_present = clock;

    /* Past patience the card still follows the touches, but also goes on as if left alone. */
    double ghost_seconds = clock - touches->busy_since - patience;
    bool ghost_touching =
        ghost_seconds > 0 && touches->last_present - touches->busy_since > patience;
    pointers->away_seconds = ghost_touching ? ghost_seconds : clock - touches->last_present;
    pointers->tapped = !ghost_touching && ((any && !any_stayed) || touches->clicked);
    touches->ghosting = ghost_touching;
    touches->clicked = false;
}

void touches_vouch(struct touches *touches)
{
    if (touches->pause > GLANCE_SECONDS && !touches->ghosting)
        touches->busy_since = touches->last_present;
}

double touches_due(const struct touches *touches)
{
    double due = INFINITY;
    for (int i = 0; i < MAX_POINTERS; i++)
        if (touches->pointers.slots[i].present)
            due = MIN(due, touches->slots[i].lifted ? 0 : touches->slots[i].present_until);
    return due;
}

bool touches_show_arrow(const struct touches *touches)
{
    for (int i = 0; i < MAX_POINTERS; i++)
        if (touches->slots[i].is_mouse && touches->pointers.slots[i].present)
            return touches->mouse_arrow;
    return false;
}
