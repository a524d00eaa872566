#include "app/player/slides/pick.h"

/* A sign that is switched off each night would never reach the end of a folder larger than this. */
enum { LARGE_FOLDER = 100 };

static bool is_at(const struct place *place, const GArray *listing, guint index)
{
    return g_strcmp0(place->path, g_array_index(listing, struct file, index).path) == 0;
}

static int pick_by_round(const struct pick *pick, const GArray *listing, const bool *bad)
{
    g_autofree guint *good = g_new(guint, listing->len);
    guint count = 0;
    for (guint i = 0; i < listing->len; i++)
        if (!bad[i])
            good[count++] = i;
    if (count == 0)
        return -1;
    /* When the number of pictures changes, the round may land on the one just shown. The one before
     * it is shown instead: the one after is next round's, and would then be repeated in its turn,
     * keeping this sign out of step with the others for good. */
    guint index = pick->round % count;
    return good[is_at(&pick->place, listing, good[index]) ? (index + count - 1) % count : index];
}

int pick_picture(const struct pick *pick, const GArray *listing, const bool *bad)
{
    if (pick->how == PICK_BY_ROUND)
        return pick_by_round(pick, listing, bad);
    guint count = listing->len;
    guint first = pick->place.path       ? pick->place.index
                  : count > LARGE_FOLDER ? pick->start % count
                                         : 0;
    for (guint i = 0; i < count; i++)
        if (is_at(&pick->place, listing, i))
            first = i + (pick->how == PICK_NEXT);
    for (guint step = 0; step < count; step++)
        if (!bad[(first + step) % count])
            return (first + step) % count;
    return -1;
}
