/* The pool of light under one pointer, and its wake. */
#pragma once

#include "effects/effect.h"

enum { WAKE_POINTS = 24 };

struct pool_shape {
    float reach;      /* in pixels, before the wobble */
    float least_step; /* between points of the wake */
    double life;      /* of each of them */
};

struct wake_point {
    struct point position;
    float strength;
    double birth; /* on the card's age */
};

/* A place that lights cells this frame. */
struct lamp {
    struct point position;
    float brightness, reach;
    struct box bounds;
};

struct pool {
    struct point position; /* eased */
    float strength;        /* eased in and out */
    struct wake_point wake[WAKE_POINTS];
    int pen; /* the newest of them */

    struct lamp lamps[1 + WAKE_POINTS]; /* the pool itself, then the wake from its newest point */
    int lamp_count;
    struct box bounds; /* of all that they can light */
};

/* How far the pools' three and five lobes have turned, as cosine and sine. */
struct wobble {
    struct point three, five;
};

struct wobble wobble_at(double clock);
void pool_step(struct pool *pool, const struct pool_shape *shape, const struct pointer *pointer,
               const struct animation_input *input);

enum { BATCH_SIZE = 8 };

/* Neighbouring places, laid out for the compiler to light them all at once. */
struct batch {
    float x[BATCH_SIZE], y[BATCH_SIZE], light[BATCH_SIZE];
    struct box bounds;
};

/* Raises each light to this pool's. False if it cannot have changed any. */
bool pool_light(const struct pool *pool, struct wobble wobble, struct batch *batch);
