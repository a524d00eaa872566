/* Points, boxes and the few curves that everything animated shares. y grows downwards. */
#pragma once

#include <math.h>
#include <stdbool.h>

struct point {
    float x, y;
};

/* Whole pixels, right and bottom excluded. All zero is empty. */
struct box {
    int left, top, right, bottom;
};

static inline float clamp01(float value)
{
    float at_least_0 = value > 0 ? value : 0;
    return at_least_0 < 1 ? at_least_0 : 1;
}

static inline float lerp(float from, float to, float amount)
{
    return from + (to - from) * amount;
}

/* As in GLSL, but the edges may come in either order. */
static inline float smoothstep(float zero_at, float one_at, float value)
{
    float t = clamp01((value - zero_at) / (one_at - zero_at));
    return t * t * (3 - 2 * t);
}

/* How much of a gap an eased value closes in `seconds`, the same at any frame rate. */
static inline float ease_amount(double seconds, double time_constant)
{
    return (float)-expm1(-seconds / time_constant);
}

/* Wrapped before it is narrowed, so that it is as exact after a year as after a second. */
static inline float phase_at(double seconds, double radians_per_second)
{
    return (float)fmod(seconds * radians_per_second, 2 * M_PI);
}

static inline struct point point_lerp(struct point from, struct point to, float amount)
{
    return (struct point){lerp(from.x, to.x, amount), lerp(from.y, to.y, amount)};
}

static inline float point_distance(struct point a, struct point b)
{
    return sqrtf((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static inline bool box_is_empty(struct box box)
{
    return box.right <= box.left || box.bottom <= box.top;
}

static inline bool box_equal(struct box a, struct box b)
{
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static inline int box_width(struct box box)
{
    return box.right - box.left;
}

static inline int box_height(struct box box)
{
    return box.bottom - box.top;
}

static inline struct point box_centre(struct box box)
{
    return (struct point){(box.left + box.right) / 2.0f, (box.top + box.bottom) / 2.0f};
}

/* A box of this size, with its centre as near to `focus` as keeps it within `area`. */
static inline struct box box_placed(int width, int height, struct point focus, struct box area)
{
    int left = (int)fmaxf(fminf(floorf(focus.x - width / 2.0f), area.right - width), area.left);
    int top = (int)fmaxf(fminf(floorf(focus.y - height / 2.0f), area.bottom - height), area.top);
    return (struct box){left, top, left + width, top + height};
}

static inline double box_area(struct box box)
{
    return box_is_empty(box) ? 0 : (double)(box.right - box.left) * (box.bottom - box.top);
}

static inline bool box_overlaps(struct box a, struct box b)
{
    return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

static inline struct box box_moved(struct box box, int x, int y)
{
    return (struct box){box.left + x, box.top + y, box.right + x, box.bottom + y};
}

static inline struct box box_grown(struct box box, int by)
{
    return (struct box){box.left - by, box.top - by, box.right + by, box.bottom + by};
}

static inline struct box box_union(struct box a, struct box b)
{
    if (box_is_empty(a) || box_is_empty(b))
        return box_is_empty(a) ? b : a;
    return (struct box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                        a.right > b.right ? a.right : b.right,
                        a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline struct box box_intersection(struct box a, struct box b)
{
    struct box both = {a.left > b.left ? a.left : b.left, a.top > b.top ? a.top : b.top,
                       a.right < b.right ? a.right : b.right,
                       a.bottom < b.bottom ? a.bottom : b.bottom};
    return box_is_empty(both) ? (struct box){0} : both;
}

/* The pixels that lie within `reach` of a point along each axis. */
static inline struct box box_around(struct point centre, float reach)
{
    return (struct box){(int)floorf(centre.x - reach), (int)floorf(centre.y - reach),
                        (int)ceilf(centre.x + reach), (int)ceilf(centre.y + reach)};
}
