/* What can be touched on a page, and how keys move among it. Pure functions. */
#pragma once

#include "app/cards/compose.h"
#include "app/player/kiosk/visit.h"
#include "base/key.h"
#include "effects/kiosk/controls.h"

/* The card's buttons, in their order, and then those of the visit. */
struct controls {
    struct controls_view view;
    struct choice choices[MOST_CONTROLS];
};

void controls_init(struct controls *controls, const struct visit *visit,
                   const struct surroundings *around, const struct layout *layout,
                   const struct card_content *content);
/* Each returns an index, or -1. */
int controls_at(const struct controls *controls, struct point position);
/* The one that makes this move; for MOVE_OPEN, to this card. */
int controls_find(const struct controls *controls, enum move move, const struct card_config *card);
/* Where the focus is best put on a page that is new. */
int controls_first(const struct controls *controls);
/* The nearest in an arrow key's direction, else the same. */
int controls_beside(const struct controls *controls, int from, enum key key);
