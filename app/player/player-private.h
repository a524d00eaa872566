/* What player.c and play.c share. */
#pragma once

#include "app/player/kiosk/kiosk.h"
#include "app/player/notice.h"
#include "app/player/player.h"
#include "app/player/schedule_cache.h"

struct player {
    struct player_host host;
    struct config *config;
    char *description;
    bool in_window, holds_one, virtual_cursor;

    struct compositor compositor;
    struct loader *loader;
    struct playlist *playlist;
    struct schedule_cache schedule;
    struct lineup *lineup;
    struct stage stage;
    struct commands commands;
    struct notice notice;
    struct touches touches;
    struct kiosk *kiosk;
    struct staging staging;
    struct live_values live;

    bool outdated;             /* the card on screen may no longer be as its config and files say */
    struct slide *replacement; /* for it, or the test card, while that loads */
    bool stranded;             /* no card that is due can be shown */
    bool off;

    /* The first frame compiles only its own shaders, and the second all the rest. Meanwhile the
     * player's clock stands, so that the card starts to move only when it can do so smoothly. */
    enum { COLD, FIRST_FRAME_DRAWN, SHADERS_COMPILED, RUNNING } startup;
    double last_clock, paused_seconds;
    bool shaders_refused; /* some that are on stage */
};

/* One of these four is called in a step. The first two wait for a fade to end. */
void play_cards(struct player *player, struct lineup_step *step);
void play_test_card(struct player *player, struct lineup_step *step);
void play_visit(struct player *player, struct lineup_step *step);
/* `reason` is for the commands that asked for a card. */
void play_no_cards(struct player *player, const char *reason, struct lineup_step *step);

bool play_shows_test_card(const struct player *player);
/* Of player_problems(), or NULL. */
const char *play_first_problem(const struct player *player);
