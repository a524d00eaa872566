/* The cells of the three lattices that lie on ink: all that is known of them before they move. */
#pragma once

#include <cairo.h>

#include "effects/pixel-scan/settings.h"

enum { LATTICE_COUNT = 3, FINEST_LATTICE = LATTICE_COUNT - 1 };

/* The band's half-width, where the text spans 0 to 1. */
#define BAND_WIDTH 0.085f

struct scan_cell {
    int index;           /* in its lattice, row by row */
    struct point centre; /* in the card, drawn towards its ink */
    float half_size;     /* of its square when fully lit; 0 with too little ink for one */
    float moment;        /* the band's position when it is brightest */
    float chance;        /* its own random number, 0 to 1 */
};

/* Starts at the top left of the type. */
struct lattice {
    float pitch;
    int columns, rows;
    int first_cell, cell_count;
};

struct lattices {
    struct lattice each[LATTICE_COUNT];
    GArray *cells; /* struct scan_cell, the coarsest lattice's first */
    float first_moment, last_moment;
};

/* `half_width` is the length that the lattices divide into 27, 38 and 43. For small type,
 * `finest_only` leaves the first two empty. */
void lattices_init(struct lattices *lattices, cairo_surface_t *type, struct point origin,
                   float half_width, enum scan_mode mode, bool finest_only);
void lattices_finish(struct lattices *lattices);
