/* What is on a screen: a list of layers, from the bottom up, in groups by owner. A group is a
 * card's, or one of the display's own, such as a notice. */
#pragma once

#include "effects/effect.h"
#include "scene/viewport.h"

enum { MAX_LAYERS = 8, MAX_GROUPS = 5 };

struct layer {
    struct animation *animation;
    struct box box; /* in its group; it may draw beyond, as a glow does */
};

struct layer_group {
    struct size size; /* that it was laid out for */
    bool has_ground;  /* then it hides all below it, but for its opacity */
    struct color ground;
    float opacity; /* of the second group, if it has a ground; no later one has */
    int count;
    struct layer layers[MAX_LAYERS];
};

/* With no ground in it, it is black. */
struct scene {
    int count;
    const struct layer_group *groups[MAX_GROUPS];
};

static inline const struct effect *layer_effect(const struct layer *layer)
{
    return layer->animation->artwork->effect;
}
