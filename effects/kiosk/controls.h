/* A kiosk's home, back and arrows, the mark of the place, and what is pressed or has the focus. It
 * is drawn from the input's `controls` alone, so that a press needs nothing prepared. */
#pragma once

#include "effects/kiosk/buttons.h"

enum { MOST_CONTROLS = MOST_BUTTONS_SHOWN + 4 };

/* With ICON_NONE it is one of the card's buttons, which the card draws. */
enum icon { ICON_NONE, ICON_HOME, ICON_BACK, ICON_PREVIOUS, ICON_NEXT };

/* It is compared byte by byte. */
struct controls_view {
    struct color ink, ground;
    int right_to_left;
    int count;
    struct box boxes[MOST_CONTROLS];
    enum icon icons[MOST_CONTROLS];
    int pressed, focused; /* indexes, or -1 */
    struct box mark;
    int place, places; /* no mark with fewer than two */
};

extern const struct effect CONTROLS_EFFECT;
