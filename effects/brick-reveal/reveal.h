/* The reveal: when the patch floods the tile, how it spreads, and the glow that is left. */
#pragma once

#include <cairo.h>

#include "effects/brick-reveal/settings.h"
#include "effects/brick-reveal/trail.h"

/* On the card's age. Both are INFINITY if it never comes, and 0 if the picture is never hidden. */
struct reveal {
    double start, end;
    struct choice_list styles; /* that hide the picture, in turn; at least one */
};

/* On a card that is long enough for it. */
double reveal_wished_end(const struct brick_settings *settings, bool is_lake);
struct reveal reveal_plan(const struct artwork_request *request);
/* `progress` runs from 0 to 1. */
struct flood reveal_flood(struct point origin, struct point tile_size, float progress);
/* The picture's own colour, at a brightness that leaves type on the ground legible. */
struct color reveal_glow(cairo_surface_t *picture, struct color ground);
