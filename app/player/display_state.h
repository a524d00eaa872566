/* What a display keeps when its player is made again, as after a GPU reset. Whoever drives the
 * player owns it. */
#pragma once

#include "app/player/slides/pick.h"
#include "app/schedule/override.h"

struct display_state {
    struct screen_override override;
    bool test_card;
    GHashTable *places; /* a struct place for each card that has been shown, by name */
};

struct display_state *display_state_create(void);
void display_state_destroy(struct display_state *state);
void display_state_set_place(struct display_state *state, const char *card,
                             const struct place *place);
