/* A few colours that stand for a whole picture. */
#pragma once

#include "effects/brick-reveal/art/canvas.h"

enum { PALETTE_LIMIT = 40 };

struct palette {
    int count;
    rgb colors[PALETTE_LIMIT];
};

/* At most `limit` colours, and fewer if more would be hard to tell apart. */
void palette_choose(struct palette *palette, const struct grid *grid, int limit);
/* Each cell's nearest colour. Free with g_free(). */
uint8_t *palette_match(const struct palette *palette, const struct grid *grid);
