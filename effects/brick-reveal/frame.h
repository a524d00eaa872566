/* What surrounds the tile: glow, shadow, rim and hairline. None of it is drawn under the tile. */
#pragma once

#include "effects/gl/gpu.h"

struct frame {
    struct point tile_size;     /* in tile units */
    float side;                 /* one such unit, in pixels */
    struct matrix tile_to_card; /* tilted */
    struct matrix glow_to_card; /* from -1 to 1 */
    struct color ground, color;
};

/* Sets the glow behind the tile as it now lies, leaning by -1 to 1 along each axis. */
void frame_lean_glow(struct frame *frame, struct point lean);
struct box frame_bounds(const struct frame *frame);
/* After the tile, whose square corners and jagged edges it covers. */
void frame_draw(const struct frame *frame, const struct view *view);
