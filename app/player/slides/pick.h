/* Which picture of a folder a card shows. A pure function. */
#pragma once

#include "app/config/config.h"
#include "files/files.h"

/* What a card showed last. Without a path, it has shown no picture. */
struct place {
    char *path;
    guint index;  /* in the card's order; it stands in for the path if that file has gone */
    gint64 cycle; /* a shuffle's seed; or, with the newest first, the time of the newest */
    guint turns;  /* how many showings it has had */
};

struct pick {
    enum {
        PICK_NEXT,
        PICK_SAME,
        PICK_FIRST,
        PICK_BY_ROUND,
        PICK_LAST /* of the first round */
    } how;
    struct place place;
    guint round; /* under `sync`, how many pictures the card has had time for since 1970 */
    guint start; /* where a large folder or a shuffle starts; any number */
};

/* Returns an index into the listing, or -1 if all of it is `bad`. Sets the index and the cycle of
 * `place`. */
int pick_picture(const struct pick *pick, enum order order, const GArray *listing, const bool *bad,
                 struct place *place);
/* The round at which PICK_BY_ROUND gives this index of the listing, in its first time through. */
guint pick_round_of(enum order order, const GArray *listing, const bool *bad, guint index);
