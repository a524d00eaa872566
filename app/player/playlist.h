/* Which card comes next, and when. It knows nothing of loading or drawing, and reads no clock.
 *
 * It remembers the card that is playing and its place in the list, and offers the cards after that
 * as cues, in order. The player begins the first that it can show, so a card that fails needs no
 * state here. Under `sync`, rounds are laid end to end from 1970 and the cues follow the date. A
 * card that is begun by a command has its own time, and then the date decides again. A card with a
 * `count` has that many cues in its turn, one for each picture. */
#pragma once

#include "app/config/config.h"
#include "app/player/moment.h"

struct cue {
    const struct card_config *card;
    bool requested;  /* by `show`, so it plays even if it is not due */
    double slot_end; /* under `sync`: the date at which its share of the round ends; else 0 */
    double turn_end; /* the same for the last of its turn's slots */
    unsigned round;  /* how many slots its card has had before */
    unsigned repeat; /* how many pictures came before it in its turn */
    int place;       /* in the display's list, unless it has a slot or was requested */
    bool backwards;  /* so do the cues that follow it */
    unsigned passed; /* how many cues came before it */
};

struct playlist *playlist_create(void);
void playlist_destroy(struct playlist *playlist);
/* The card playing keeps its place and its time. Call playlist_set_due() next. */
void playlist_configure(struct playlist *playlist, struct config *config,
                        const struct display_config *display, const char *only_card);
/* Takes over the array: those of playlist_cards() that may play now. */
void playlist_set_due(struct playlist *playlist, GPtrArray *due_cards, const struct moment *moment);

/* The display's list, and the part of it that is due. */
const GPtrArray *playlist_cards(const struct playlist *playlist);
const GPtrArray *playlist_due_cards(const struct playlist *playlist);
/* NULL if none has begun, or if it has left the config or is no longer due. */
const struct card_config *playlist_playing(const struct playlist *playlist);
/* When, on the clock, the next card should begin: -INFINITY if the one on screen is out of place.
 */
double playlist_next_time(const struct playlist *playlist, const struct moment *moment);

/* Each is false when there are no more. `in_order` ignores `sync`, as `vitrine next` does. */
bool playlist_first_cue(const struct playlist *playlist, const struct moment *moment, bool in_order,
                        struct cue *cue);
/* In place of the first, as for `vitrine previous`. */
bool playlist_previous_cue(const struct playlist *playlist, struct cue *cue);
bool playlist_next_cue(const struct playlist *playlist, struct cue *cue);

/* How many pictures a card was last found to have. Its turn has no more than that. */
void playlist_set_pictures(struct playlist *playlist, const struct card_config *card,
                           unsigned count);
void playlist_began(struct playlist *playlist, const struct cue *cue, const struct moment *moment);
/* The card playing has left the screen, or must. */
void playlist_stopped(struct playlist *playlist);
