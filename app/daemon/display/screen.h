/* One display and its player. A screen outlasts an unplug, so that its player keeps its place. */
#pragma once

#include "app/player/player.h"

struct screen;

enum screen_state {
    SCREEN_STATE_STARTING,
    SCREEN_STATE_ON,
    SCREEN_STATE_OFF, /* on purpose */
    SCREEN_STATE_FAILING,
    SCREEN_STATE_UNPLUGGED,
};

/* The strings last until the main loop next runs. */
struct screen_status {
    const char *name; /* the connector's */
    enum screen_state state;
    const char *mode;    /* "1920x1080@60" */
    const char *card;    /* or NULL */
    const char *problem; /* while it is failing, else NULL */
    bool built_in;
    double frame_rate;
    int64_t frames, missed_frames;
    double seconds_since_flip; /* NAN before the first */
};

struct screen_status screen_status(const struct screen *screen);
/* "on", "off" and so on. */
const char *screen_state_name(enum screen_state state);

/* Makes its GL context current. After changing the player, ask for a step. */
struct player *screen_activate_player(struct screen *screen);
void screen_request_step(struct screen *screen);

/* Calls back once, when a frame stepped after this call is on the display, or the display is off
 * on purpose. `shown` is false if the screen fails, is unplugged or goes first; that call may come
 * before this returns. */
void screen_after_frame(struct screen *screen, void (*done)(bool shown, void *data), void *data);
