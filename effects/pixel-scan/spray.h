/* Each cell's light, colour and lean, worked out once a frame. */
#pragma once

#include <stdint.h>

#include "effects/pixel-scan/lattice.h"
#include "effects/pixel-scan/pool.h"

/* The fingers' pools, then the virtual cursor's. */
enum { VIRTUAL_POOL = MAX_POINTERS, POOL_COUNT };

/* All that lights cells in one frame. */
struct lighting {
    float band;        /* its position */
    float light_ahead; /* the least light of cells that it has not reached */
    /* A second band, with its own moment for each cell: -INFINITY for one that it leaves alone. */
    float rescan_band;
    const float *rescan_moments; /* NULL without one */
    float shimmer[2];            /* phases */
    struct wobble wobble;
    struct pool pools[POOL_COUNT];
};

/* One vertex of square.vert. */
struct square {
    struct point centre;
    float half_size, halo; /* in pixels */
    uint8_t color[3], unused;
    uint8_t edge_color[3], halo_opacity;
};

struct spray {
    GArray *squares;
    uint8_t *solidity; /* of the type, for each place in the finest lattice */
    struct color accents[2], faint;
    struct box lit; /* around the squares */
};

void spray_init(struct spray *spray, const struct lattices *lattices,
                const struct scan_settings *settings);
void spray_finish(struct spray *spray);
/* Returns what has changed since the last time. */
struct box spray_update(struct spray *spray, const struct lattices *lattices,
                        const struct lighting *lighting);
