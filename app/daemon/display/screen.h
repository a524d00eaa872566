/* One display and its player. A screen outlasts an unplug, so that its player keeps its place. */
#pragma once

#include "app/daemon/display/recovery.h"
#include "app/player/player.h"
#include "app/reload/reloader.h"

struct screen;

/* What screens share, and what they need of the daemon. */
struct screen_host {
    const struct loaded *loaded;
    const struct values *values;
    bool date_sure;
    bool starting;      /* a display that comes now is the first of a new run, not a hot-plug */
    GPtrArray *screens; /* by name; each adds and removes itself */
    /* It outlasts the screen. */
    struct display_state *(*state_of)(struct screen_host *host, const char *name);
    void (*read_input)(struct screen_host *host);
    void (*happened)(struct screen_host *host, struct screen *screen,
                     const struct player_event *event);
    void (*switched)(struct screen_host *host, struct screen *screen); /* on or off */
    void (*added)(struct screen_host *host);
    void (*changed)(struct screen_host *host);                      /* a state or a card */
    void (*escalate)(struct screen_host *host, enum remedy remedy); /* to reopening or exiting */
};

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
    bool built_in, visited;
    double frame_rate;
    double slowed_to; /* the rate that it has settled on for lack of time; else NAN */
    int64_t frames, missed_frames;
    double seconds_since_flip; /* NAN before the first */
};

struct screen_status screen_status(const struct screen *screen);
/* "on", "off" and so on. */
const char *screen_state_name(enum screen_state state);
/* As player_problems, and none while it is unplugged. */
GPtrArray *screen_card_problems(const struct screen *screen);
/* Whether frames are wanted and are not reaching the display. */
bool screen_is_stalled(const struct screen *screen);
/* By its connector's name, in any letter case. May be NULL. */
struct screen *screens_find(const GPtrArray *screens, const char *name);

/* After changing either of these, ask for a step. The second makes its GL context current. */
struct display_state *screen_display_state(struct screen *screen);
struct player *screen_activate_player(struct screen *screen);
void screen_request_step(struct screen *screen);

/* Called once. `failure` is NULL if all went well; with one, the call may come at once. */
typedef void screen_done_func(struct screen *screen, const char *failure, void *data);
/* When a frame stepped after this call is on the display, or the display is off on purpose. */
void screen_after_frame(struct screen *screen, screen_done_func *done, void *data);
/* The same for the frame that shows the command's outcome. */
void screen_command(struct screen *screen, enum command_kind kind, const char *card,
                    screen_done_func *done, void *data);
