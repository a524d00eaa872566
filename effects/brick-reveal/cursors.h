/* From pointers, or the virtual cursor, to strokes on the tile and its tilt. In tile units. */
#pragma once

#include "effects/brick-reveal/settings.h"
#include "effects/brick-reveal/trail.h"

struct cursors {
    struct point fingers[MAX_POINTERS]; /* eased */
    struct point left_at;               /* where the virtual cursor takes over */
    struct point wanderer;
    bool wandering;

    struct stroke strokes[MAX_POINTERS + 1];
    int stroke_count;
    struct point tilt;      /* degrees, towards the right and the bottom */
    struct point glow_lean; /* -1 to 1 */
};

/* Returns how long nothing will move unless a pointer does. */
double cursors_step(struct cursors *cursors, const struct brick_settings *settings,
                    struct point tile_size, struct matrix card_to_tile,
                    const struct animation_input *input);
/* Only the strokes of real pointers. */
void cursors_follow(struct cursors *cursors, float radius, struct matrix card_to_tile,
                    const struct animation_input *input);
