/* Plane to plane mappings, perspective included. */
#pragma once

#include "effects/geometry.h"

struct matrix {
    float rows[3][3];
};

/* Scales, then moves. */
static inline struct matrix matrix_placing(float x, float y, float scale_x, float scale_y)
{
    return (struct matrix){{{scale_x, 0, x}, {0, scale_y, y}, {0, 0, 1}}};
}

/* From the unit square to the box. */
static inline struct matrix matrix_of_box(struct box box)
{
    return matrix_placing(box.left, box.top, box.right - box.left, box.bottom - box.top);
}

/* Applies `first`, then `second`. */
struct matrix matrix_chain(struct matrix first, struct matrix second);
struct matrix matrix_invert(struct matrix matrix);
struct point matrix_apply(struct matrix matrix, struct point point);
/* The whole pixels that the mapped rectangle touches. */
struct box matrix_bounds(struct matrix matrix, struct point top_left, struct point bottom_right);
