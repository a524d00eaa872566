#include "app/player/slides/lookup.h"

#include "files/pictures.h"

struct lookup {
    struct card_files found;
    struct files *files;
    struct config *config;
    const struct card_config *card;
    struct pick pick;
    struct staging staging;
};

static bool find_picture(struct lookup *lookup, GCancellable *cancellable)
{
    struct card_files *found = &lookup->found;
    const char *source = lookup->card->source;
    g_autoptr(GArray) listing = pictures_list(lookup->files, source, cancellable, &found->error);
    if (!listing)
        return false;
    g_autoptr(GArray) verdicts = g_array_sized_new(false, false, sizeof(bool), listing->len);
    bool *bad = (bool *)g_array_set_size(verdicts, listing->len)->data;
    for (guint i = 0; i < listing->len; i++) {
        bad[i] = picture_is_bad(lookup->files, &g_array_index(listing, struct file, i), NULL);
        found->content.count += !bad[i];
    }
    int index = pick_picture(&lookup->pick, lookup->card->order, listing, bad, &found->place);
    if (index < 0) {
        pictures_explain_none(lookup->files, source, listing, &found->error);
        return false;
    }
    found->content.picture = file_copy(&g_array_index(listing, struct file, index));
    if (config_is_kiosk(lookup->config))
        found->round = pick_round_of(lookup->card->order, listing, bad, index);
    found->place.path = found->content.picture.path;
    return true;
}

static void find_logo(struct lookup *lookup, GCancellable *cancellable)
{
    struct card_files *found = &lookup->found;
    const char *path = lookup->card->logo;
    /* Every card may have it, and none should wait again for a disk that the check is trying. */
    if (files_timed_out(lookup->files, path) ||
        !files_find(lookup->files, path, &found->content.logo, cancellable, &found->of_logo))
        return;
    if (picture_is_bad(lookup->files, &found->content.logo, &found->of_logo))
        file_finish(&found->content.logo);
}

/* Its card's first good picture. A failure is for that card to report. */
static void find_thumbnail(struct lookup *lookup, struct button *button, GCancellable *cancellable)
{
    const char *source = config_card(lookup->config, button->card)->source;
    if (!source || files_timed_out(lookup->files, source))
        return;
    g_autoptr(GArray) listing = pictures_list(lookup->files, source, cancellable, NULL);
    for (guint i = 0; listing && i < listing->len && !button->picture.path; i++)
        if (!picture_is_bad(lookup->files, &g_array_index(listing, struct file, i), NULL))
            button->picture = file_copy(&g_array_index(listing, struct file, i));
}

static void look_up(void *data, GCancellable *cancellable)
{
    struct lookup *lookup = data;
    const struct card_config *card = lookup->card;
    const struct pick *pick = &lookup->pick;
    struct card_files *found = &lookup->found;
    struct card_content *content = &found->content;
    content->turn =
        pick->how == PICK_BY_ROUND ? pick->round : pick->place.turns - (pick->how == PICK_SAME);
    found->place.turns = content->turn + 1;
    if (card->picture && !find_picture(lookup, cancellable))
        return;
    if (lookup->staging.visited)
        content->turn = found->round;
    if (card->font_file)
        content->font = files_read(lookup->files, card->font_file, cancellable, &found->error);
    if (card->picture && !found->error)
        captions_find(lookup->files, card, &content->picture, 1, content->font, cancellable,
                      &content->caption, &found->of_caption);
    if (card->logo && !found->error)
        find_logo(lookup, cancellable);
    if (card->buttons && !found->error)
        card_content_add_buttons(content, lookup->config, card, &lookup->staging);
    for (int i = 0; i < content->button_count; i++)
        find_thumbnail(lookup, &content->buttons[i], cancellable);
}

void card_files_finish(struct card_files *found)
{
    card_content_finish(&found->content);
    g_clear_error(&found->error);
    g_clear_error(&found->of_caption);
    g_clear_error(&found->of_logo);
    *found = (struct card_files){0};
}

static void lookup_destroy(void *data)
{
    struct lookup *lookup = data;
    card_files_finish(&lookup->found);
    g_free(lookup->pick.place.path);
    staging_set(&lookup->staging, NULL);
    config_unref(lookup->config);
    files_unref(lookup->files);
    g_free(lookup);
}

struct job *lookup_start(const struct loader_setup *setup, struct config *config,
                         const struct card_config *card, const struct staging *staging,
                         const struct pick *pick)
{
    static const struct job_type TYPE = {look_up, lookup_destroy};
    struct lookup *lookup = g_new(struct lookup, 1);
    *lookup = (struct lookup){.files = files_ref(setup->files), config_ref(config), card, *pick};
    staging_set(&lookup->staging, staging);
    lookup->pick.place.path = g_strdup(pick->place.path);
    /* Without files there is nothing to wait for, and so no thread. */
    return job_start(&TYPE, lookup, card_has_files(card) ? setup->wake : NULL, setup->waker);
}
