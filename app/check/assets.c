#include "app/check/assets.h"

#include "files/pictures.h"

/* So that one card on a dead mount doesn't keep the others from being checked. */
enum { CARDS_AT_ONCE = 4 };

struct card_check {
    struct findings findings; /* first, for its callback */
    const struct card_config *card;
    struct files *files;
    bool thorough;
    GCancellable *cancellable;
    GPtrArray *found;
};

static void add_finding(struct findings *findings, enum severity severity, const char *key,
                        const char *cause)
{
    struct card_check *check = (struct card_check *)findings;
    finding_list_add(check->found, severity, config_card_origin(check->card, key), "%s", cause);
}

static bool check_pictures(struct card_check *check, GError **error)
{
    const char *source = check->card->picture;
    g_autoptr(GArray) listing = files_list(check->files, source, check->cancellable, error);
    if (!listing ||
        !pictures_check(check->files, listing, check->thorough, check->cancellable, error))
        return false;
    guint bad = 0;
    for (guint i = 0; i < listing->len; i++) {
        const struct file *picture = &g_array_index(listing, struct file, i);
        g_autoptr(GError) cause = NULL;
        bad += picture_is_bad(check->files, picture, &cause);
        if (cause && picture->in_folder)
            findings_report(&check->findings, SEVERITY_WARNING, "picture", SKIPPING_FORMAT,
                            cause->message);
    }
    if (bad == listing->len)
        pictures_explain_none(check->files, source, listing, error);
    return bad < listing->len;
}

static void check_card(void *data, void *unused G_GNUC_UNUSED)
{
    struct card_check *check = data;
    const struct card_config *card = check->card;
    if (g_cancellable_is_cancelled(check->cancellable))
        return;
    g_autoptr(GError) of_picture = NULL, of_font = NULL;
    if (card->picture && !check_pictures(check, &of_picture))
        add_finding(&check->findings, SEVERITY_FAULT, "picture", of_picture->message);
    struct memory_file *font =
        card->font_file ? files_read(check->files, card->font_file, check->cancellable, &of_font)
                        : NULL;
    if (of_font)
        add_finding(&check->findings, SEVERITY_FAULT, "font", of_font->message);
    else if (card->effect->check)
        card->effect->check(card->settings, font ? font->path : NULL, &check->findings);
    memory_file_unref(font);
}

void assets_check(const struct config *config, struct files *files, bool thorough,
                  GPtrArray *findings, GCancellable *cancellable)
{
    guint count = config->cards->len;
    g_autofree struct card_check *checks = g_new(struct card_check, count);
    GThreadPool *pool = g_thread_pool_new(check_card, NULL, CARDS_AT_ONCE, true, NULL);
    for (guint i = 0; i < count; i++) {
        checks[i] = (struct card_check){{add_finding}, config->cards->pdata[i], files, thorough,
                                        cancellable,   finding_list_create()};
        /* Words take no helper, and side by side they would only take the cores from the show. */
        if (checks[i].card->picture || checks[i].card->font_file)
            g_thread_pool_push(pool, &checks[i], NULL);
        else
            check_card(&checks[i], NULL);
    }
    g_thread_pool_free(pool, false, true);
    for (guint i = 0; i < count; i++) {
        finding_list_extend(findings, checks[i].found);
        g_ptr_array_unref(checks[i].found);
    }
}
