/* From fingers to taps and swipes. A pure state machine.
 *
 * Each finger is a stroke from its down to its up. One that stays where it came down is a press,
 * and then a tap. One that is quick, long and level is a swipe. Any other is neither, and so is one
 * that is cancelled, that rests for too long, or that comes with two more at once, as a palm does.
 */
#pragma once

#include "app/player/input/contact.h"
#include "effects/effect.h"
#include "scene/viewport.h"

enum { MOUSE_STROKE = -1 }; /* the id of a mouse with its button down */

struct stroke_state {
    bool down, spoilt, strayed;
    int id;
    struct point start, position;
    double began;
};

/* Start zeroed, and keep the two sizes up to date. */
struct gestures {
    int finger, side; /* a fingertip, and the screen's shorter side */
    struct stroke_state strokes[MAX_POINTERS];
};

struct gesture {
    enum { GESTURE_NONE, GESTURE_TAP, GESTURE_SWIPE_LEFT, GESTURE_SWIPE_RIGHT } kind;
    struct point position; /* where it began */
    double began;
};

/* For CONTACT_DOWN, MOVE, UP and CANCEL. Only the first two have a position. */
struct gesture gestures_add(struct gestures *gestures, enum contact_kind kind, int id,
                            struct point position, double clock);
/* The newest stroke that would be a tap if it ended now, or NULL. `until` is when it no longer
 * would. */
const struct stroke_state *gestures_press(const struct gestures *gestures, double clock,
                                          double *until);
/* What is down now will come to nothing, as when the page under it has changed. */
void gestures_spoil(struct gestures *gestures);
