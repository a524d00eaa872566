/* Whether the schedule has the screen on, and which cards are due, remembered between changes. */
#pragma once

#include "app/config/template.h"
#include "app/player/playlist.h"

/* Zero it to have them worked out again. */
struct schedule_cache {
    bool known;
    bool fresh; /* the last update worked them out again */
    bool screen_on;
    bool forced;
    struct moment known_at;
    double known_until; /* a date */
};

/* Gives the playlist its due cards. If the screen is `forced` on and none is due, cards play
 * outside their hours, though not outside their dates. With `all`, every card is due. One that its
 * values leave blank is not, unless all are. Returns when, on the clock, to call again. */
double schedule_cache_update(struct schedule_cache *cache, const struct config *config,
                             struct playlist *playlist, const struct live_values *live,
                             const struct moment *moment, bool forced, bool all);
