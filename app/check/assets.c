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
};

static void add_finding(struct findings *findings, enum severity severity, const char *key,
                        const char *cause)
{
    struct card_check *check = (struct card_check *)findings;
    finding_list_add(check->found, severity, config_card_origin(check->card, key), "%s", cause);
}

static void check_caption(struct card_check *check, const struct file *picture,
                          const struct memory_file *font)
{
    g_autoptr(GError) error = NULL;
    struct caption caption =
        caption_find(check->files, check->card, picture, font, check->cancellable, &error);
    caption_finish(&caption);
    if (error)
        add_finding(&check->findings, SEVERITY_WARNING, "captions", error->message);
}

static bool check_pictures(struct card_check *check, const struct memory_file *font, GError **error)
{
    const char *source = check->card->source;
    g_autoptr(GArray) listing = pictures_list(check->files, source, check->cancellable, error);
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
        if (check->thorough)
            check_caption(check, picture, font);
    }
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
    g_autoptr(GError) of_picture = NULL, of_font = NULL, of_logo = NULL;
    struct card_content content = {0};
    if (card->font_file)
        content.font = files_read(check->files, card->font_file, check->cancellable, &of_font);
    if (card->picture && !check_pictures(check, content.font, &of_picture))
        add_finding(&check->findings, SEVERITY_FAULT, "picture", of_picture->message);
    if (card->logo && !check_logo(check, &content.logo, &of_logo))
        add_finding(&check->findings, SEVERITY_FAULT, "logo", of_logo->message);
    if (of_font)
        add_finding(&check->findings, SEVERITY_FAULT, "font", of_font->message);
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

void assets_check(struct config *config, struct files *files, bool thorough, GPtrArray *findings,
                  GCancellable *cancellable)
{
    guint count = config->cards->len;
    struct card_check *checks = g_new(struct card_check, count);
    GThreadPool *pool = g_thread_pool_new(check_card, NULL, CARDS_AT_ONCE, true, NULL);
    for (guint i = 0; i < count; i++) {
        checks[i] = (struct card_check){{add_finding}, config,      config->cards->pdata[i], files,
                                        thorough,      cancellable, finding_list_create()};
        /* Words take no helper, and side by side they would only take the cores from the show. */
        if (card_has_files(checks[i].card))
            g_thread_pool_push(pool, &checks[i], NULL);
        else
            check_card(&checks[i], NULL);
    }
    g_thread_pool_free(pool, false, true);
    g_autoptr(GHashTable) told = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < count; i++) {
        add_new(findings, checks[i].found, told);
        g_ptr_array_unref(checks[i].found);
    }
    g_free(checks);
}
