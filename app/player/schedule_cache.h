/* Whether the screen is on, and which cards are due: the schedule, remembered between changes. */
#pragma once

#include "app/player/player.h"
#include "app/player/playlist.h"

struct hours {
    enum screen_order order;
    bool scheduled_on;
    bool known; /* clear it to have them worked out again */
    struct moment known_at;
    double known_until; /* a date */
};

/* Gives the playlist its due cards. Returns when, on the clock, to call again. */
double hours_update(struct hours *hours, struct playlist *playlist, const struct moment *moment);
bool hours_screen_on(const struct hours *hours);
