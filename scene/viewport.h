/* Where a card lies on a panel, after rotation, margin and the render limit. */
#pragma once

#include "effects/gl/matrix.h"

struct size {
    int width, height;
};

struct viewport {
    struct size panel;
    struct size canvas; /* what is drawn: the panel, or a smaller copy that is scaled up to it */
    struct size card;
    struct matrix card_to_canvas;
};

/* `rotation` is clockwise degrees, and `margin` percent of each edge. */
struct viewport viewport_plan(struct size panel, int rotation, double margin, int longest_side);
/* `place` is in fractions of the panel. */
struct point viewport_card_point(const struct viewport *viewport, struct point place);
/* For a card of any size: one made for another viewport is fitted, whole and unstretched. */
struct matrix viewport_place(const struct viewport *viewport, struct size card);

static inline bool size_equal(struct size a, struct size b)
{
    return a.width == b.width && a.height == b.height;
}

static inline struct box size_box(struct size size)
{
    return (struct box){0, 0, size.width, size.height};
}
