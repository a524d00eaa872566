/* Which picture of a folder a card shows. A pure function. */
#pragma once

#include "files/files.h"

/* The picture that a card showed last. Without a path, it has shown none. */
struct place {
    char *path;
    guint index; /* then; it stands in for the path if that file has gone */
};

struct pick {
    enum { PICK_NEXT, PICK_SAME, PICK_BY_ROUND } how;
    struct place place;
    guint round; /* under `sync`, how often the playlist has come round since 1970 */
    guint start; /* where a large folder starts; any number */
};

/* An index into a listing, or -1 if all of it is `bad`. */
int pick_picture(const struct pick *pick, const GArray *listing, const bool *bad);
