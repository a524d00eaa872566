/* Plays the cards of one display. It reads no clock and no device, so the daemon, the preview and
 * `render` all drive this same code. Every call needs the gpu's GL context to be current. */
#pragma once

#include <GLES3/gl3.h>
#include <cairo.h>

#include "app/config/config.h"
#include "app/player/input/contact.h"
#include "app/player/moment.h"
#include "effects/gl/gpu.h"

struct player_setup {
    struct config *config;            /* the player takes its own reference */
    const char *display;              /* the connector's name, or NULL for [display] */
    int width, height;                /* the panel's own */
    int panel_rotation;               /* clockwise degrees that `rotate = auto` stands for */
    const char *description;          /* connector and mode, for the test card; may be NULL */
    const struct input_config *input; /* whose virtual_cursor applies; NULL for [input] */
    const char *only_card;            /* hold this card for good; NULL plays the playlist */
    bool in_window;     /* which is not hung on its side, and keeps no opening hours */
    bool sign_starting; /* outside its hours, first say when it will come on */
};

/* With `wake`, cards are prepared on a worker thread, and it is called from the default main
 * context when a step is due sooner than promised. With NULL they are prepared inside the step. */
struct player *player_create(struct gpu *gpu, const struct player_setup *setup,
                             void (*wake)(void *data), void *data);
void player_destroy(struct player *player);
/* A new config or size. The playlist keeps its place, and the picture stays up meanwhile. */
void player_configure(struct player *player, const struct player_setup *setup);

/* Takes effect at the next step. */
void player_contact(struct player *player, const struct contact *contact);

struct player_change {
    bool changed; /* there is a new frame to draw */
    double due;   /* on the clock: when to step again if nothing else happens; may be INFINITY */
};

struct player_change player_step(struct player *player, const struct moment *moment);

/* Draws the last step into a panel-sized framebuffer whose pixels are `buffer_age` draws old
 * (0: unknown). Returns what differs from the last draw, from the panel's top left. */
struct box player_draw(struct player *player, GLuint framebuffer, int buffer_age);
/* The last step again, as the panel shows it. Leaves the damage history alone. */
cairo_surface_t *player_screenshot(struct player *player);

/* Orders. They are carried out over the next steps, until the status is `settled`. */
void player_next(struct player *player);
/* False if the config has no such card. */
bool player_show(struct player *player, const char *card);
enum screen_order { SCREEN_AUTO, SCREEN_ON, SCREEN_OFF };
/* On and off last until the schedule next changes. */
void player_set_screen(struct player *player, enum screen_order order);
void player_set_test_card(struct player *player, bool shown);

struct player_status {
    const char *card;    /* on screen, or NULL */
    const char *trouble; /* why the last card asked for could not be shown, or NULL */
    bool off;            /* by schedule, by order or with no card due: it draws black */
    bool settled;        /* the last step showed the outcome of every order and new config */
    bool test_card;
    bool fading; /* two cards are on screen */
};

/* Its strings last until the next call that changes the player. */
struct player_status player_status(const struct player *player);
