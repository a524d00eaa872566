/* Where a visitor is, has been and can go. A pure state machine.
 *
 * A visit is active from its first tap, swipe or key until it has been idle for too long, or has
 * lasted half an hour. A move is first chosen, which changes nothing, and is arrived at once its
 * card is on screen. Opening a card that is in the history goes back to it, so no loop makes that
 * grow. Between visits, `here` is the playlist's card. */
#pragma once

#include "app/config/config.h"

enum { HISTORY_DEPTH = 16, LAST_PICTURE = -1 };

struct stop {
    const struct card_config *card; /* NULL for nowhere */
    const struct card_config *menu; /* whose button led to it, or NULL */
    int picture;                    /* of its folder; LAST_PICTURE only until it is reached */
    int page;                       /* of its buttons */
};

struct visit {
    bool active;
    double began, renewed;
    struct stop here;
    struct stop history[HISTORY_DEPTH];
    int depth;
};

struct surroundings {
    const struct config *config;
    const GPtrArray *playlist; /* its cards that are due */
    GHashTable *open;          /* the names of all cards that are due and can be shown */
    int pictures, pages;       /* that the card here has */
};

enum move { MOVE_STAY, MOVE_OPEN, MOVE_HOME, MOVE_BACK, MOVE_PREVIOUS, MOVE_NEXT };

struct choice {
    enum move move;
    struct stop to;
};

/* `card` is a name, for MOVE_OPEN. */
struct choice visit_choose(const struct visit *visit, const struct surroundings *around,
                           enum move move, const char *card);
/* What a tap beside every button does, or a visit's first key. */
struct choice visit_choose_for_tap(const struct visit *visit, const struct surroundings *around);
/* A first swipe that has nowhere to leaf to counts as a tap. */
struct choice visit_choose_for_swipe(const struct visit *visit, const struct surroundings *around,
                                     bool onwards);
/* Among what the arrows go through. Returns how many that is. */
int visit_place(const struct visit *visit, const struct surroundings *around, int *place);

void visit_begin(struct visit *visit, double clock);
void visit_arrive(struct visit *visit, const struct choice *choice);
/* When it ends, if nothing renews it. */
double visit_deadline(const struct visit *visit, const struct config *config);
void visit_end(struct visit *visit);

bool stop_is_same_page(const struct stop *a, const struct stop *b);
/* Each points at the same cards in a newer config, and forgets those that have gone. */
void stop_adopt(struct stop *stop, const struct config *config);
void visit_adopt(struct visit *visit, const struct config *config);
