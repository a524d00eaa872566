/* Pixel scan's virtual cursor: it rests, drifts along the text and off it, and comes again. */
#pragma once

#include "effects/effect.h"

struct drift {
    bool present;
    struct point position;
    double rest; /* until it comes */
};

/* `calm` is how long the card has had neither a scan nor a pointer. */
struct drift drift_at(double calm, struct box text, float reach, double wake_life);
