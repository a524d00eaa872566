/* An effect is one table. It makes an artwork for some settings and a size, which is costly and can
 * be kept, and from that any number of animations, each of which is one showing. Positions are in
 * pixels from the top left of that size, and times in seconds. */
#pragma once

#include <gio/gio.h>

#include "effects/color.h"
#include "effects/findings.h"
#include "effects/geometry.h"
#include "effects/setting.h"

struct controls_view;
struct file;
struct files;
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

/* How a card's picture and its words lie to each other. */
enum pairing { PAIRING_NONE, PAIRING_BESIDE, PAIRING_STACKED, PAIRING_OVER };
enum { EVERY_TURN = -1 };

/* What a card asks of a layer, beyond the effect's own settings. It is compared byte by byte. */
struct layer_context {
    struct box area;    /* its content stays within this, but a glow or a shade may not */
    struct point focus; /* and is centred as near to this as it can be */
    struct color ground;
    enum pairing pairing;
    int edge_to_edge;  /* a picture fills the area, with no frame */
    int right_to_left; /* the words are */
    int in_kiosk;      /* a lone headline is set as any other, and stays solid */
    int live;          /* the same, for words with values, which no virtual cursor may hide */
    float seconds;     /* the card's time, as far as it matters to the layer */
    int turn;          /* the only one that the artwork is for, or EVERY_TURN */
};

struct artwork_request {
    const void *settings; /* they last only until `prepare` returns */
    int width, height;
    struct layer_context context;
    bool reduced_motion;
    const char *font_file;      /* a copy in memory of the one in the settings, or NULL */
    const struct file *picture; /* the one to show, or NULL */
    struct files *files;        /* to decode it with */
    GCancellable *cancellable;
};

/* Embedded first in each effect's own. It doesn't change once it is uploaded. */
struct artwork {
    const struct effect *effect;
    struct color ground; /* the player paints this under it */
    size_t bytes;        /* that it holds, for the cache */
    double entrance;     /* how long it takes to come to rest, which a visitor is spared */
    bool still;          /* its animations never change */
    bool holds; /* where it follows itself on screen, it does not make its entrance again */
};

struct animation_input {
    double clock;   /* the player's; only for phases, since it may be very large */
    double age;     /* since its card began */
    double elapsed; /* since its last step */
    const struct pointers *pointers;
    unsigned turn;                        /* counts the card's showings */
    const struct controls_view *controls; /* for the layer that draws them */
};

struct animation_change {
    struct box damage; /* what differs from the last step; may be empty */
    double rest;       /* how long nothing will, unless a pointer acts: 0 to INFINITY */
};

/* Embedded first in each effect's own. */
struct animation {
    const struct artwork *artwork; /* which outlasts it */
    struct box bounds;             /* all that it may draw on */
    struct box covered; /* what it draws all over, to within a pixel: no ground is needed there */
};

struct effect {
    const char *name;
    const struct setting *settings;
    size_t settings_size;

    /* `check`, `prepare_warm_up`, `upload` and `take_over` may be NULL. */

    /* Reports what parsing cannot see, such as missing glyphs. On any thread. */
    void (*check)(const struct artwork_request *request, struct findings *findings);
    /* CPU only, on any thread. */
    struct artwork *(*prepare)(const struct artwork_request *request, GError **error);
    /* A tiny artwork that, under a finger, uses every one of the effect's programs at 0.5 or 1.5 s.
     * The player draws it unseen, so that the driver compiles nothing during a show. */
    struct artwork *(*prepare_warm_up)(void);
    /* Does a slice of work small enough for a frame. True once there is none left. */
    bool (*upload)(struct artwork *artwork);
    /* Needs the GL context only if `upload` was called. */
    void (*discard)(struct artwork *artwork);

    struct animation *(*start)(const struct artwork *artwork, struct gpu *gpu);
    /* For an animation that has just been started in the place of `before`, whose words were
     * different: carries on from there, and returns what differs. With `noticeably` it may draw the
     * eye to that. */
    struct box (*take_over)(struct animation *animation, const struct animation *before, double age,
                            bool noticeably);
    struct animation_change (*step)(struct animation *animation,
                                    const struct animation_input *input);
    /* Draws the last step's state into the bound target, any number of times. */
    void (*draw)(const struct animation *animation, const struct view *view);
    void (*stop)(struct animation *animation);
};

/* Ends with NULL. */
extern const struct effect *const EFFECTS[];
