/* A Brick reveal card's state. */
#pragma once

#include "effects/brick-reveal/cursors.h"
#include "effects/brick-reveal/frame.h"
#include "effects/brick-reveal/patch.h"
#include "effects/brick-reveal/pictures.h"

struct style_mix {
    enum style from, to;
    float amount;
};

struct brick_card {
    struct card card;
    const struct brick_settings *settings;
    struct gpu *gpu;
    bool still;
    bool framed; /* else it fills the screen, and does not tilt */
    struct point centre;
    struct image pictures[STYLE_COUNT];

    struct style_mix style;
    struct cursors cursors;
    struct frame frame;
    struct trail trail;
    struct patch patch;
};
