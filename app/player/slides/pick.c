#include "app/player/slides/pick.h"

#include "effects/hash.h"

/* A sign that is switched off each night would never reach the end of a folder larger than this. */
enum { LARGE_FOLDER = 100 };

/* A picture, with the key that puts it in order. Equal keys keep the listing's order. */
struct ranked {
    gint64 key;
    guint index;
};

static const struct file *file_at(const GArray *listing, guint index)
{
    return &g_array_index(listing, struct file, index);
}

/* By its name within the folder, so that a picture that is added moves no other, and signs whose
 * folders are in different places agree. */
static gint64 shuffle_key(const char *path, const char *source, gint64 cycle)
{
    const char *name = g_str_has_prefix(path, source) ? path + strlen(source) : strrchr(path, '/');
    uint32_t key = hash_cell((int)cycle, 0, 1);
    for (; name && *name; name++)
        key = hash_cell((int)key, (unsigned char)*name, 2);
    return key;
}

static int compare_ranked(const void *first, const void *second)
{
    const struct ranked *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->index > b->index) - (a->index < b->index);
}

/* Of struct ranked. With `bad` it has only the good ones. */
static GArray *rank(const GArray *listing, const bool *bad, enum order order, gint64 cycle)
{
    GArray *ranking = g_array_sized_new(false, false, sizeof(struct ranked), listing->len);
    for (guint i = 0; i < listing->len; i++) {
        const struct file *file = file_at(listing, i);
        struct ranked ranked = {order == ORDER_SHUFFLE
                                    ? shuffle_key(file->path, file->source, cycle)
                                : order == ORDER_NEWEST ? -file->time
                                                        : 0,
                                i};
        if (!bad || !bad[i])
            g_array_append_val(ranking, ranked);
    }
    g_array_sort(ranking, compare_ranked);
    return ranking;
}

static guint index_at(const GArray *ranking, guint position)
{
    return g_array_index(ranking, struct ranked, position % MAX(ranking->len, 1)).index;
}

static bool is_at(const struct place *place, const GArray *listing, guint index)
{
    return g_strcmp0(place->path, file_at(listing, index)->path) == 0;
}

static int pick_by_round(const struct pick *pick, enum order order, const GArray *listing,
                         const bool *bad, guint count)
{
    /* Two pictures can only take turns. */
    guint cycle = count > 2 ? pick->round / count : 0, position = pick->round % count;
    g_autoptr(GArray) ranking = rank(listing, bad, order, cycle);
    if (order == ORDER_SHUFFLE && cycle > 0 && position < 2) {
        /* A shuffle that would begin with the last of the one before swaps its first two. */
        g_autoptr(GArray) before = rank(listing, bad, order, (gint64)cycle - 1);
        position ^= index_at(ranking, 0) == index_at(before, count - 1);
    }
    /* When the number of pictures changes, the round may land on the one just shown. The one before
     * it is shown instead: the one after is next round's, and would then be repeated in its turn,
     * keeping this sign out of step with the others for good. */
    bool repeats = is_at(&pick->place, listing, index_at(ranking, position));
    return index_at(ranking, repeats ? position + count - 1 : position);
}

static int pick_shuffled(const struct pick *pick, const GArray *listing, const bool *bad,
                         struct place *place)
{
    const struct place *last = &pick->place;
    place->cycle = last->path ? last->cycle : pick->start;
    if (last->path && pick->how != PICK_FIRST) {
        g_autoptr(GArray) ranking = rank(listing, bad, ORDER_SHUFFLE, place->cycle);
        gint64 after = shuffle_key(last->path, file_at(listing, 0)->source, place->cycle);
        for (guint i = 0; i < ranking->len; i++)
            if (g_array_index(ranking, struct ranked, i).key > after - (pick->how == PICK_SAME))
                return index_at(ranking, i);
    }
    /* The next shuffle that doesn't begin with the picture just shown. */
    for (;;) {
        g_autoptr(GArray) ranking = rank(listing, bad, ORDER_SHUFFLE, ++place->cycle);
        if (ranking->len == 1 || !is_at(last, listing, index_at(ranking, 0)))
            return index_at(ranking, 0);
    }
}

static int pick_in_order(const struct pick *pick, enum order order, const GArray *listing,
                         const bool *bad, struct place *place)
{
    const struct place *last = &pick->place;
    g_autoptr(GArray) ranking = rank(listing, NULL, order, 0);
    guint count = ranking->len;
    guint first = last->path                                    ? last->index
                  : count > LARGE_FOLDER && order == ORDER_NAME ? pick->start % count
                                                                : 0;
    for (guint i = 0; i < count; i++)
        if (is_at(last, listing, index_at(ranking, i)))
            first = i + (pick->how == PICK_NEXT);
    /* A picture that is newer than all before it is shown next. */
    gint64 newest = order == ORDER_NEWEST ? file_at(listing, index_at(ranking, 0))->time : 0;
    place->cycle = pick->how == PICK_SAME ? last->cycle : newest;
    if (pick->how == PICK_FIRST || place->cycle > last->cycle)
        first = 0;
    while (bad[index_at(ranking, first)])
        first++;
    place->index = first % count;
    return index_at(ranking, first);
}

int pick_picture(const struct pick *pick, enum order order, const GArray *listing, const bool *bad,
                 struct place *place)
{
    guint good = 0;
    for (guint i = 0; i < listing->len; i++)
        good += !bad[i];
    if (good == 0)
        return -1;
    if (pick->how == PICK_LAST)
        return pick_by_round(&(struct pick){.round = good - 1}, order, listing, bad, good);
    return pick->how == PICK_BY_ROUND ? pick_by_round(pick, order, listing, bad, good)
           : order == ORDER_SHUFFLE   ? pick_shuffled(pick, listing, bad, place)
                                      : pick_in_order(pick, order, listing, bad, place);
}

guint pick_round_of(enum order order, const GArray *listing, const bool *bad, guint index)
{
    g_autoptr(GArray) ranking = rank(listing, bad, order, 0);
    guint round = 0;
    while (index_at(ranking, round) != index)
        round++;
    return round;
}
