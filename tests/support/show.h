/* For tests of what is drawn: the real player offline, and what to count in its frames. */
#pragma once

#include "app/offline/offline_player.h"
#include "tests/support/pictures.h"

#define WORD_CARD "[card word]\ntext = scanline\n"
#define LAKE_CARD "[card lake]\neffect = brick-reveal\n"
#define NO_VIRTUAL_CURSOR "[input]\nvirtual_cursor = no\n"
#define REDUCED_MOTION "[playlist]\nreduced_motion = yes\n"

/* A group's setup and teardown: `*state` is a struct headless_gl. */
int gl_setup(void **state);
int gl_teardown(void **state);

/* A test's own album and GL context, and what has been logged during it. */
struct wall {
    struct album *album;
    void *gl;
    GString *log;
};

int wall_setup(void **state);
int wall_teardown(void **state);
#define wall_test(test) cmocka_unit_test_setup_teardown(test, wall_setup, wall_teardown)

/* All but `ini` may be left out. */
struct plan {
    const char *ini;
    const char *touches; /* as for `render --input` */
    const char *card;    /* hold this one */
    const char *date;
    int width, height; /* 640x360 */
    double fps;        /* 30 */
    double uptime;
    bool bad, sign_starting, threaded;
    struct files *files;
    size_t cache_bytes;
    struct event_sink events;
    const struct values *values;
};

typedef struct offline_player Offline;
typedef cairo_surface_t Frame;

Offline *show_start(void **state, struct plan plan);
/* Fails the test if GL has had an error. */
void show_end(Offline *offline);
/* Steps without drawing, until the last frame stepped is the one nearest this time. */
void show_step_to(Offline *offline, double seconds);
Frame *show_frame(Offline *offline, double seconds);
/* One frame of a show of its own. */
Frame *show_once(void **state, struct plan plan, double seconds);
/* Steps on until then, drawing as a display would. Returns how many frames were drawn. */
int show_play(Offline *offline, double seconds);
/* One step, drawn as a display would, after which the screen must equal a whole redraw of `whole`.
 * `shown` holds the screen between calls. */
void show_step_as_whole(Offline *offline, const Offline *whole, Frame **shown);
void show_reload(Offline *offline, const char *ini);
/* The name of the card on screen then, or "none". */
const char *show_card_at(Offline *offline, double seconds);
/* For a threaded player: runs the main context and steps, with the clock standing still, until this
 * card is on screen. */
void show_await_card(Offline *offline, const char *card);
/* The same for one turn of the main context, after a few milliseconds. */
void show_idle(Offline *offline);
/* The cards that can't be shown, a line each. Free it. */
char *show_problems(const Offline *offline);

/* How a command has ended. Start zeroed. */
struct ending {
    int calls;
    char failure[256]; /* empty for none */
};

void show_command(Offline *offline, enum command_kind kind, const char *card,
                  struct ending *ending);
/* As `vitrine screen` at the present frame. */
void show_override(Offline *offline, enum power power);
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
