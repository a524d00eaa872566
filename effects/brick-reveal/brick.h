/* A Brick reveal card's state. */
#pragma once

#include "effects/brick-reveal/cursors.h"
#include "effects/brick-reveal/frame.h"
#include "effects/brick-reveal/patch.h"
#include "effects/brick-reveal/pictures.h"
#include "effects/brick-reveal/reveal.h"

struct style_mix {
    enum style from, to;
    float amount;
};

struct brick_artwork {
    struct artwork artwork;
    struct brick_settings settings;
    struct reveal reveal;
    struct color own_glow; /* once it is revealed */
    bool framed;           /* else it fills its area, and does not tilt */
    struct box tile;
    struct image pictures[STYLE_COUNT];
};

struct brick_animation {
    struct animation animation;
    const struct brick_artwork *art;
    struct gpu *gpu;

    struct style_mix style;
    enum style in_patch; /* what a pointer uncovers */
    float revealed;      /* from 0 to 1 */
    struct cursors cursors;
    struct frame frame;
    struct trail trail;
    struct patch patch;
};
