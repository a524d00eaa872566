/* A resizable desktop window with a GLES 3 context, through SDL. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#include "base/key.h"

struct window_event {
    enum {
        WINDOW_CLOSED,
        WINDOW_REDRAW, /* resized or uncovered */
        WINDOW_KEY,
        WINDOW_MOUSE,
        WINDOW_CLICK,
        WINDOW_RELEASE,
        WINDOW_FINGER_DOWN,
        WINDOW_FINGER_MOVE,
        WINDOW_FINGER_UP,
    } kind;
    int key;          /* a lower-case letter, ' ', or WINDOW_ESCAPE */
    enum key pressed; /* the same, as a kiosk knows it */
    int finger;       /* its id */
    float x, y;       /* fractions of the window */
};

enum { WINDOW_ESCAPE = 27 };

/* Leaves its context current. */
struct window *window_create(int width, int height, GError **error);
void window_destroy(struct window *window);

/* Waits this long at most. */
bool window_next_event(struct window *window, double seconds, struct window_event *event);
/* In pixels. */
void window_size(const struct window *window, int *width, int *height);
void window_present(struct window *window);
void window_set_title(struct window *window, const char *title);
bool window_is_full_screen(const struct window *window);
void window_set_full_screen(struct window *window, bool full);
