/* The real player on a simulated clock and a headless screen: for `render`, `bench` and tests. */
#pragma once

#include "app/player/player.h"
#include "platform/headless.h"

struct headless_gl {
    struct egl egl;
    struct gpu *gpu;
};

bool headless_gl_init(struct headless_gl *gl, GError **error);
void headless_gl_finish(struct headless_gl *gl);

struct offline_player {
    /* Set these before offline_start. */
    struct player_setup setup;
    double fps;
    double uptime;
    double date;           /* at the first frame; NAN ignores the schedule */
    const GArray *touches; /* struct timed_contact, or NULL */
    struct files *files;   /* borrowed; without it, the player has its own */
    bool threaded;         /* as in the daemon; the caller runs the main context */
    bool sign_starting;
    size_t cache_bytes;
    struct event_sink events;
    const struct values *values;

    struct player_host host;
    struct player *player;
    struct headless screen;
    int64_t frame; /* the next to be stepped */
    unsigned touches_played;
    struct player_change change; /* of the last step */
};

bool offline_start(struct offline_player *offline, const struct headless_gl *gl, GError **error);
void offline_finish(struct offline_player *offline);

/* Of the next frame. */
double offline_seconds(const struct offline_player *offline);
/* True if there is something new to draw. */
bool offline_step(struct offline_player *offline);
/* Fails if a card can't be shown. */
bool offline_check(const struct offline_player *offline, GError **error);
/* To completion. */
bool offline_draw(struct offline_player *offline, GError **error);
/* What offline_draw has just drawn. */
cairo_surface_t *offline_read(const struct offline_player *offline);
