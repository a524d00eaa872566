/* The real player on a simulated clock and a headless screen: for `render`, `bench` and tests. */
#pragma once

#include "app/player/player.h"
#include "platform/headless.h"

struct studio {
    struct egl egl;
    struct gpu *gpu;
};

bool studio_init(struct studio *studio, GError **error);
void studio_finish(struct studio *studio);

struct stage {
    /* Set these before stage_start. */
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

bool stage_start(struct stage *stage, const struct studio *studio, GError **error);
void stage_finish(struct stage *stage);

/* Of the next frame. */
double stage_seconds(const struct stage *stage);
/* True if there is something new to draw. */
bool stage_step(struct stage *stage);
/* Steps without drawing, until the last frame stepped is the one nearest this time. */
void stage_step_to(struct stage *stage, double seconds);
/* To completion. */
void stage_draw(struct stage *stage);
/* What stage_draw has just drawn. */
cairo_surface_t *stage_read(const struct stage *stage);
