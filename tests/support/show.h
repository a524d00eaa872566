/* For tests of what is drawn: the real player on a stage, and what to count in its frames. */
#pragma once

#include "app/offline/offline_player.h"
#include "tests/support/pictures.h"

#define WORD_CARD "[card word]\neffect = pixel-scan\n"
#define LAKE_CARD "[card lake]\neffect = brick-reveal\n"
#define NO_VIRTUAL_CURSOR "[input]\nvirtual_cursor = no\n"
#define REDUCED_MOTION "[playlist]\nreduced_motion = yes\n"

/* A group's setup and teardown: `*state` is a struct headless_gl. */
int gl_setup(void **state);
int gl_teardown(void **state);

/* All but `ini` may be left out. */
struct plan {
    const char *ini;
    const char *touches; /* as for `render --input` */
    const char *card;    /* hold this one */
    const char *date;
    int width, height; /* 640x360 */
    double fps;        /* 30 */
    double uptime;
    bool faulty, sign_starting, use_worker;
};

typedef struct offline_player Offline;
typedef cairo_surface_t Frame;

Offline *show_start(void **state, struct plan plan);
/* Fails the test if GL has had an error. */
void show_end(Offline *offline);
Frame *show_frame(Offline *offline, double seconds);
/* One frame of a show of its own. */
Frame *show_once(void **state, struct plan plan, double seconds);
/* Steps on until then, drawing as a display would. Returns how many frames were drawn. */
int show_play(Offline *offline, double seconds);
void show_reload(Offline *offline, const char *ini);
/* All but programs, which belong to the context. */
long gl_object_count(void);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Offline, show_end)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, cairo_surface_destroy)

/* Some of a frame's pixels. */
struct pixels {
    int count;
    struct box bounds;
    struct point centre;
};

struct pixels frame_select(Frame *frame, bool (*wanted)(uint32_t pixel));
struct pixels frame_other_than(Frame *frame, uint32_t color, int tolerance);
struct pixels frame_difference(Frame *a, Frame *b, int tolerance);
/* The difference between a pixel's strongest and weakest channel. */
int pixel_chroma(uint32_t pixel);

#define assert_between(value, least, most)                                                         \
    do {                                                                                           \
        double measured = (value);                                                                 \
        if (!(measured >= (least) && measured <= (most)))                                          \
            fail_msg("%s is %g, not from %g to %g", #value, measured, (double)(least),             \
                     (double)(most));                                                              \
    } while (0)
