/* Damage as a few boxes, so that a change in a corner doesn't join one in the middle into most of
 * the screen. Boxes may overlap. Start zeroed. */
#pragma once

#include "effects/geometry.h"

enum { REGION_BOXES = 4 };

struct region {
    int count;
    struct box boxes[REGION_BOXES];
};

static inline struct region region_of(struct box box)
{
    return (struct region){!box_is_empty(box), {box}};
}

/* Joins it to another box where that adds few pixels, or where there is no room. */
void region_add(struct region *region, struct box box);
struct box region_bounds(const struct region *region);
