/* An effect is one table. A card is one showing of it: at one size, with one set of settings.
 * Positions are in the card's pixels from its top left, and times in seconds. */
#pragma once

#include <glib.h>

#include "effects/color.h"
#include "effects/findings.h"
#include "effects/geometry.h"
#include "effects/setting.h"

struct gpu;
struct view;

enum { MAX_POINTERS = 10, WARM_UP_SIZE = 60 };

struct pointer {
    bool present;
    bool fresh; /* it has only just come: nothing joins it to the slot's last position */
    struct point position;
};

/* A pointer keeps its slot for as long as it is present. */
struct pointers {
    struct pointer slots[MAX_POINTERS];
    int first;           /* the slot of the one present the longest, or -1 */
    bool tapped;         /* the first finger came down, or a mouse entered or clicked */
    double away_seconds; /* how long the card has been left alone; ghost touches don't count */
    bool virtual_cursor; /* whether the card may move a cursor of its own meanwhile */
};

struct card_request {
    const void *settings; /* outlive the card */
    int width, height;
    unsigned turn; /* how often this card has been shown before */
    bool reduced_motion;
    struct findings *findings; /* for what is passed over, such as a bad picture in a folder */
};

struct card_input {
    double clock;   /* the player's; only for phases, since it may be very large */
    double age;     /* since the card's first step */
    double elapsed; /* since its last step */
    const struct pointers *pointers;
};

struct card_change {
    struct box damage; /* what differs from the last step; may be empty */
    double rest;       /* how long nothing will, unless a pointer acts: 0 to INFINITY */
};

/* Embedded first in each effect's own state. */
struct card {
    const struct effect *effect;
    struct color ground; /* the player paints this, then the card draws over it */
    struct box covered;  /* what it draws all over, to within a pixel: no ground is needed there */
    bool changes_each_turn; /* else a lone still is never made again */
};

struct effect {
    const char *name;
    const char *help;
    const struct setting *settings;
    size_t settings_size;

    /* `check`, `prepare_warm_up` and `upload` may be NULL. */

    /* Reports what parsing cannot see: missing glyphs, bad pictures. */
    void (*check)(const void *settings, struct findings *findings);
    /* CPU only, on any thread. */
    struct card *(*prepare)(const struct card_request *request, GError **error);
    /* A tiny card that, under a finger, uses every one of the effect's programs at 0.5 or 1.5 s.
     * The player draws it unseen, so that the driver compiles nothing during a show. */
    struct card *(*prepare_warm_up)(void);
    /* Does a slice of work small enough for a frame. True once the card is ready to step. */
    bool (*upload)(struct card *card, struct gpu *gpu);
    struct card_change (*step)(struct card *card, const struct card_input *input);
    /* Draws the last step's state into the bound target, any number of times. */
    void (*draw)(const struct card *card, const struct view *view);
    /* Needs the GL context only if upload was called. */
    void (*destroy)(struct card *card);
};

/* Ends with NULL. */
extern const struct effect *const EFFECTS[];
