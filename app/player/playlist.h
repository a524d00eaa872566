/* Which card comes next, and when. It knows nothing of drawing. */
#pragma once

#include "app/config/config.h"
#include "app/player/moment.h"

struct cue {
    const struct card_config *card; /* NULL when there is none to come */
    unsigned turn;
    double due;      /* on the clock */
    bool urgent;     /* no touch holds it back */
    bool in_place;   /* the card on screen, made afresh: it keeps its age and its time */
    double slot_end; /* with sync: the date at which its share of the round ends; else 0 */
};

struct playlist {
    struct config *config;
    GPtrArray *cards, *due_cards;
    const struct card_config *only;
    GHashTable *turns; /* how often each card has begun, by name */

    const struct card_config *playing; /* NULL before the first, or if a reload removed it */
    unsigned turn;
    double began;
    bool on_request; /* it was ordered, so it plays even if it is not due */
    int place;       /* in `cards`: the search for the next starts after this */
    double synced_from, synced_until;

    enum playlist_order { ORDER_NONE, ORDER_REFRESH, ORDER_NEXT, ORDER_SHOW } order;
    const struct card_config *ordered;
    unsigned failures; /* in a row */
    double retry_at;
};

/* Works on a zeroed playlist too. The card playing keeps its place, and is cued afresh. */
void playlist_configure(struct playlist *playlist, struct config *config,
                        const struct display_config *display, const char *only_card);
void playlist_finish(struct playlist *playlist);
/* Takes over the array: those of `cards` whose days and hours have come. */
void playlist_set_due(struct playlist *playlist, GPtrArray *due_cards);

struct cue playlist_cue(const struct playlist *playlist, const struct moment *moment);
/* With sync: the date has moved on from an earlier cue, whose card is no less fit to show. */
bool playlist_overtook(const struct playlist *playlist, const struct cue *old,
                       const struct cue *cue);
void playlist_began(struct playlist *playlist, const struct cue *cue, const struct moment *moment);
void playlist_failed(struct playlist *playlist, const struct cue *cue, const struct moment *moment);
/* Nothing of it is on screen any more. */
void playlist_stopped(struct playlist *playlist);
/* NULL orders the next card. */
void playlist_order(struct playlist *playlist, const struct card_config *card);
/* Whether the card playing is still in the config, and due or ordered. */
bool playlist_may_stay(const struct playlist *playlist);
bool playlist_all_failed(const struct playlist *playlist);
