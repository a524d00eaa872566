#include "app/player/slides/lookup.h"

#include "files/pictures.h"

struct lookup {
    struct card_files found;
    struct files *files;
    struct config *config;
    const struct card_config *card;
    struct pick pick;
};

static bool find_picture(struct lookup *lookup, GCancellable *cancellable)
{
    struct card_files *found = &lookup->found;
    const char *source = lookup->card->picture;
    g_autoptr(GArray) listing = files_list(lookup->files, source, cancellable, &found->error);
    if (!listing)
        return false;
    g_autofree bool *bad = g_new(bool, listing->len);
    for (guint i = 0; i < listing->len; i++) {
        bad[i] = picture_is_bad(lookup->files, &g_array_index(listing, struct file, i), NULL);
        found->count += !bad[i];
    }
    int index = pick_picture(&lookup->pick, listing, bad);
    if (index < 0) {
        pictures_explain_none(lookup->files, source, listing, &found->error);
        return false;
    }
    found->index = index;
    found->picture = file_copy(&g_array_index(listing, struct file, index));
    return true;
}

static void look_up(void *data, GCancellable *cancellable)
{
    struct lookup *lookup = data;
    const struct card_config *card = lookup->card;
    if ((!card->picture || find_picture(lookup, cancellable)) && card->font_file)
        lookup->found.font =
            files_read(lookup->files, card->font_file, cancellable, &lookup->found.error);
}

void card_files_finish(struct card_files *found)
{
    file_finish(&found->picture);
    memory_file_unref(found->font);
    g_clear_error(&found->error);
    *found = (struct card_files){0};
}

static void lookup_destroy(void *data)
{
    struct lookup *lookup = data;
    card_files_finish(&lookup->found);
    g_free(lookup->pick.place.path);
    config_unref(lookup->config);
    files_unref(lookup->files);
    g_free(lookup);
}

struct job *lookup_start(const struct loader_setup *setup, struct config *config,
                         const struct card_config *card, const struct pick *pick)
{
    static const struct job_type TYPE = {look_up, lookup_destroy};
    struct lookup *lookup = g_new(struct lookup, 1);
    *lookup = (struct lookup){.files = files_ref(setup->files), config_ref(config), card, *pick};
    lookup->pick.place.path = g_strdup(pick->place.path);
    /* Without files there is nothing to wait for, and so no thread. */
    return job_start(&TYPE, lookup, card_has_files(card) ? setup->wake : NULL, setup->waker);
}
