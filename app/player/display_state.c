#include "app/player/display_state.h"

static void place_destroy(void *place)
{
    g_free(((struct place *)place)->path);
    g_free(place);
}

struct display_state *display_state_create(void)
{
    struct display_state *state = g_new0(struct display_state, 1);
    state->places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, place_destroy);
    return state;
}

void display_state_destroy(struct display_state *state)
{
    if (state)
        g_hash_table_unref(state->places);
    g_free(state);
}

void display_state_set_place(struct display_state *state, const char *card,
                             const struct place *place)
{
    struct place *copy = g_memdup2(place, sizeof *place);
    copy->path = g_strdup(place->path);
    g_hash_table_insert(state->places, g_strdup(card), copy);
}
