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
    bool use_worker;       /* as the daemon does; the caller runs the main context */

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
/* Steps without drawing, until the last frame stepped is the one nearest this time. */
void offline_step_to(struct offline_player *offline, double seconds);
/* To completion. */
void offline_draw(struct offline_player *offline);
/* What offline_draw has just drawn. */
cairo_surface_t *offline_read(const struct offline_player *offline);
