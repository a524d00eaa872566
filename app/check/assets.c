#include "app/check/assets.h"

#include "app/cards/compose.h"
#include "files/pictures.h"

/* So that one card on a dead mount doesn't keep the others from being checked. */
enum { CARDS_AT_ONCE = 4 };

struct card_check {
    struct findings findings; /* first, for its callback */
    struct config *config;
    const struct card_config *card;
    struct files *files;
    bool thorough;
    GCancellable *cancellable;
    GPtrArray *found;
    GArray *listing; /* of its pictures, or NULL */
    GError *of_picture;
};

static void add_finding(struct findings *findings, enum severity severity, const char *key,
                        const char *cause)
{
    struct card_check *check = (struct card_check *)findings;
    finding_list_add(check->found, severity, config_card_origin(check->card, key), "%s", cause);
}

static void check_captions(struct card_check *check, const struct memory_file *font)
{
    const GArray *listing = check->listing;
    for (guint first = 0; first < listing->len; first += CAPTIONS_AT_ONCE) {
        struct caption captions[CAPTIONS_AT_ONCE] = {0};
        GError *errors[CAPTIONS_AT_ONCE] = {0};
        captions_find(check->files, check->card, &g_array_index(listing, struct file, first),
                      MIN(listing->len - first, CAPTIONS_AT_ONCE), font, check->cancellable,
                      captions, errors);
        for (int i = 0; i < CAPTIONS_AT_ONCE; i++) {
            if (errors[i])
                add_finding(&check->findings, SEVERITY_WARNING, "captions", errors[i]->message);
            g_clear_error(&errors[i]);
            caption_finish(&captions[i]);
        }
    }
}

static void list_pictures(void *data, void *unused G_GNUC_UNUSED)
{
    struct card_check *check = data;
    if (check->card->picture)
        check->listing = pictures_list(check->files, check->card->source, check->cancellable,
                                       &check->of_picture);
}

static void add_remark(struct card_check *check, const char *key, const struct file *picture)
{
    g_autofree char *remark = picture_remark(check->files, picture);
    if (remark)
        add_finding(&check->findings, SEVERITY_WARNING, key, remark);
}

static bool check_pictures(struct card_check *check, const struct memory_file *font, GError **error)
{
    const char *source = check->card->source;
    const GArray *listing = check->listing;
    if (!listing ||
        !pictures_check(check->files, listing, check->thorough, check->cancellable, error))
        return false;
    guint bad = 0;
    for (guint i = 0; i < listing->len; i++) {
        const struct file *picture = &g_array_index(listing, struct file, i);
        g_autoptr(GError) cause = NULL;
        bad += picture_is_bad(check->files, picture, &cause);
        add_remark(check, "picture", picture);
        if (cause && picture->in_folder)
            findings_report(&check->findings, SEVERITY_WARNING, "picture", SKIPPING_FORMAT,
                            cause->message);
    }
    if (check->thorough)
        check_captions(check, font);
    g_auto(GStrv) notes = check->thorough ? files_passed_over(check->files, source) : NULL;
    for (char **note = notes; note && *note; note++)
        add_finding(&check->findings, SEVERITY_WARNING, "picture", *note);
    if (bad == listing->len)
        pictures_explain_none(check->files, source, listing, error);
    return bad < listing->len;
}

static bool check_logo(struct card_check *check, struct file *logo, GError **error)
{
    if (!files_find(check->files, check->card->logo, logo, check->cancellable, error))
        return false;
    g_autoptr(GArray) listing =
        g_array_append_vals(g_array_new(false, false, sizeof *logo), logo, 1);
    return pictures_check(check->files, listing, true, check->cancellable, error) &&
           !picture_is_bad(check->files, logo, error);
}

/* The shape of a display is known only where the config gives it. Any other counts as full HD. */
static struct size size_of(const struct display_config *display)
{
    struct size panel = {1920, 1080};
    if (display->mode.kind == MODE_CONFIG_EXACT)
        panel = (struct size){display->mode.width, display->mode.height};
    return viewport_plan(panel, MAX(display->rotate, 0), display->margin, G_MAXINT16).card;
}

static bool is_played_on(const struct display_config *display, const struct card_config *card)
{
    return !display->cards || g_strv_contains((const char **)display->cards, card->name);
}

/* Each page of its buttons. The other layers are the same on all. */
static void check_pages(struct card_check *check, struct card_content *content,
                        struct staging staging)
{
    for (int pages = 1; staging.page < pages; staging.page++) {
        card_content_add_buttons(content, check->config, check->card, &staging);
        struct composition composition;
        composition_init(&composition, check->config, check->card, &staging, content);
        pages = composition.layout.grid.pages;
        for (const struct layer_request *layer = composition.layers;
             layer < composition.layers + composition.count; layer++) {
            struct artwork_request request = artwork_request_for(layer);
            request.context.seconds =
                staging.visited ? check->config->kiosk.idle_seconds : check->card->seconds;
            if (layer->effect->check && (staging.page == 0 || layer->effect == &BUTTONS_EFFECT))
                layer->effect->check(&request, &check->findings);
        }
        composition_finish(&composition);
        while (content->button_count > 0)
            button_finish(&content->buttons[--content->button_count]);
    }
}

static void check_layers(struct card_check *check, struct card_content *content)
{
    guint before = check->found->len;
    const GPtrArray *displays = check->config->displays;
    for (guint i = 0; i < displays->len && check->found->len == before; i++) {
        struct size size = size_of(displays->pdata[i]);
        bool played = is_played_on(displays->pdata[i], check->card);
        if (i == 0 || (played && !size_equal(size, size_of(displays->pdata[0]))))
            check_pages(check, content,
                        (struct staging){size, layout_finger(size, 0),
                                         .visited = !played && config_is_kiosk(check->config)});
    }
}

static void check_card(void *data, void *unused G_GNUC_UNUSED)
{
    struct card_check *check = data;
    const struct card_config *card = check->card;
    if (g_cancellable_is_cancelled(check->cancellable))
        return;
    g_autoptr(GError) of_font = NULL, of_logo = NULL;
    struct card_content content = {0};
    if (card->font_file)
        content.font = files_read(check->files, card->font_file, check->cancellable, &of_font);
    if (card->picture && !check_pictures(check, content.font, &check->of_picture))
        add_finding(&check->findings, SEVERITY_ERROR, "picture", check->of_picture->message);
    if (card->logo && !check_logo(check, &content.logo, &of_logo))
        add_finding(&check->findings, SEVERITY_ERROR, "logo", of_logo->message);
    add_remark(check, "logo", &content.logo);
    if (of_font)
        add_finding(&check->findings, SEVERITY_ERROR, "font", of_font->message);
    else
        check_layers(check, &content);
    card_content_finish(&content);
}

/* What is wrong in [card] is found by every card, and told once. */
static void add_new(GPtrArray *findings, const GPtrArray *found, GHashTable *told)
{
    for (guint i = 0; i < found->len; i++) {
        const struct config_finding *finding = found->pdata[i];
        if (g_hash_table_add(told, g_strdup(finding->message)))
            finding_list_add(findings, finding->severity, finding->origin, "%s", finding->cause);
    }
}

static void for_each_card(GFunc work, struct card_check *checks, guint count)
{
    GThreadPool *pool = g_thread_pool_new(work, NULL, CARDS_AT_ONCE, true, NULL);
    for (guint i = 0; i < count; i++) {
        /* Words take no helper, and side by side they would only take the cores from the show. */
        if (card_has_files(checks[i].card))
            g_thread_pool_push(pool, &checks[i], NULL);
        else
            work(&checks[i], NULL);
    }
    g_thread_pool_free(pool, false, true);
}

/* A helper takes longer to start than to decode most pictures, so many cards share one. What it
 * finds is remembered for each card's own check. */
static void decode_together(const struct card_check *checks, guint count)
{
    g_autoptr(GArray) named = g_array_new(false, false, sizeof(struct file));
    for (guint i = 0; i < count; i++)
        if (checks[i].listing && checks[i].listing->len == 1 &&
            !((struct file *)checks[i].listing->data)->in_folder)
            g_array_append_vals(named, checks[i].listing->data, 1);
    if (named->len > 2 * CARDS_AT_ONCE)
        pictures_check(checks->files, named, true, checks->cancellable, NULL);
}

void assets_check(struct config *config, struct files *files, bool thorough, GPtrArray *findings,
                  GCancellable *cancellable)
{
    guint count = config->cards->len;
    struct card_check *checks = g_new(struct card_check, count);
    for (guint i = 0; i < count; i++)
        checks[i] =
            (struct card_check){{add_finding}, config,      config->cards->pdata[i],       files,
                                thorough,      cancellable, .found = finding_list_create()};
    for_each_card(list_pictures, checks, count);
    decode_together(checks, count);
    for_each_card(check_card, checks, count);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < count; i++) {
        add_new(findings, checks[i].found, told);
        g_ptr_array_unref(checks[i].found);
        g_clear_pointer(&checks[i].listing, g_array_unref);
        g_clear_error(&checks[i].of_picture);
    }
    g_free(checks);
}
