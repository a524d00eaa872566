/* From contacts to the pointers that a card sees, with stuck and ghost touches left out. */
#pragma once

#include "app/player/input/contact.h"
#include "effects/effect.h"
#include "scene/viewport.h"

struct touch {
    bool held; /* the slot is taken, if only by a stuck finger */
    bool is_mouse;
    int id;
    bool lifted; /* it goes once a step has seen it, however brief it was */
    bool moved;  /* it has really moved since the last step */
    struct point position, moved_to;
    double came, present_until;
    double idle_seconds; /* of its device */
};

struct touches {
    struct touch slots[MAX_POINTERS];
    struct point mouse;
    bool mouse_placed, mouse_arrow, clicked;
    double busy_since;    /* with no pause worth the name */
    double last_present;  /* when a pointer last was */
    double pause;         /* before the last one came */
    double held_until;    /* by the fingers that have been */
    bool moved, ghosting; /* as of the last step */
    struct pointers pointers;
};

void touches_init(struct touches *touches);
/* On the card. False if its position is nonsense. */
bool touches_locate(const struct contact *contact, const struct viewport *viewport,
                    struct point *position);
void touches_add(struct touches *touches, const struct contact *contact,
                 const struct viewport *viewport);
/* Touching that goes on without a pause for longer than `patience` is taken for a faulty panel. */
void touches_step(struct touches *touches, double clock, double patience);
/* The last touch has led somewhere. If a pause to look came before it, it was a person's. */
void touches_vouch(struct touches *touches);
/* When a pointer will next leave by itself. */
double touches_due(const struct touches *touches);
bool touches_show_arrow(const struct touches *touches);
