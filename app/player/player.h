/* Plays the cards of one display. It reads no clock and no device, so the daemon, the preview and
 * `render` all drive this same code. Every call needs the gpu's GL context to be current. */
#pragma once

#include <GLES3/gl3.h>
#include <cairo.h>

#include "app/player/commands.h"
#include "app/player/display_state.h"
#include "app/player/event.h"
#include "app/player/input/contact.h"
#include "app/player/moment.h"
#include "app/values/values.h"
#include "effects/gl/gpu.h"
#include "files/files.h"

/* What a player is lent for its life. */
struct player_host {
    struct gpu *gpu;
    struct files *files;
    struct warnings *warnings;
    struct display_state *state;
    bool sign_starting; /* outside its hours, first say when it will come on */
    /* Cards are loaded ahead, on threads, which needs the default main context to run. Otherwise
     * each is loaded inside the step in which it is due. */
    bool threaded;
    void (*wake)(void *data); /* when a step is due sooner than promised; may be NULL */
    void *data;
    size_t cache_bytes; /* 0 for its share of the machine's RAM */
    struct event_sink events;
    const struct values *values; /* those that have been set; may be NULL */
};

struct player_setup {
    struct config *config;   /* the player takes its own reference */
    const char *display;     /* the connector's name, or NULL for [display] */
    int width, height;       /* the panel's own */
    int millimetres;         /* its longer side, or 0 if that is unknown */
    int panel_rotation;      /* clockwise degrees that `rotate = auto` stands for */
    const char *description; /* connector and mode, for the test card; may be NULL */
    const char *only_card;   /* hold this card for good; NULL plays the playlist */
    bool in_window;          /* which is not hung on its side, and keeps no opening hours */
};

struct player *player_create(const struct player_host *host, const struct player_setup *setup);
void player_destroy(struct player *player);

/* These take effect at the next step. */

/* A new config or size. The playlist keeps its place, and what hasn't changed isn't touched. */
void player_configure(struct player *player, const struct player_setup *setup);
/* Some file that the config names may have changed. */
void player_recheck_files(struct player *player);
/* Tells of the errors among these findings on the screen, in place of the config's own. */
void player_tell_errors(struct player *player, const GPtrArray *findings);
/* Says this on the screen for a few seconds, if that is on. */
void player_tell(struct player *player, const char *news);
/* In place of [input]'s, until the next config. Returns whether that is a change. */
bool player_set_virtual_cursor(struct player *player, bool allowed);
void player_contact(struct player *player, const struct contact *contact);
/* Its `done` comes from the step that shows its outcome. */
void player_command(struct player *player, const struct command *command);
/* For a player that will take no steps for now. */
void player_fail_commands(struct player *player, const char *failure);

struct player_change {
    bool changed; /* there is a new frame to draw */
    double due;   /* on the clock: when to step again if nothing else happens; may be INFINITY */
};

struct player_change player_step(struct player *player, const struct moment *moment);

/* Draws the last step into a panel-sized framebuffer whose pixels are `buffer_age` draws old
 * (0: unknown), and says what differs from the last draw, from the panel's top left. If the GPU
 * fails, the frame is not to be shown; the player frees what it can for another try. */
bool player_draw(struct player *player, GLuint framebuffer, int buffer_age, struct box *changed,
                 GError **error);
/* The last step again, as the panel shows it. Leaves the damage history alone. */
cairo_surface_t *player_screenshot(struct player *player, GError **error);

struct player_status {
    const char *card; /* on screen, or NULL */
    bool has_picture; /* else it is still loading its first */
    bool off;         /* by schedule, by command or with no card due: it draws black */
    bool fading;      /* two cards are on screen */
    bool warming_up;  /* its next frame compiles shaders */
    bool visited;     /* a visit is under way */
};

/* Its strings, and those below, last until the next call that changes the player. */
struct player_status player_status(const struct player *player);
/* "[card NAME]: cause" for each card that is due and can't be shown. Unref the array. */
GPtrArray *player_problems(const struct player *player);
