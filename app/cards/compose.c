#include "app/cards/compose.h"

#include "effects/brick-reveal/reveal.h"
#include "effects/marks/marks.h"
#include "effects/pixel-scan/ink.h"
#include "effects/text/text.h"

static const struct color PICTURE_GROUND = {0xf2 / 255.0f, 0xf1 / 255.0f, 0xef / 255.0f};
static const struct color WORDS_GROUND = {0xfa / 255.0f, 0xfd / 255.0f, 0xff / 255.0f};

/* A card's words, or its caption in their place, with their placeholders filled in. */
struct wording {
    char *text, *detail, *row;
};

static struct wording wording_of(const struct card_config *card, const struct caption *caption,
                                 struct expansion *expansion)
{
    return (struct wording){
        caption->text ? g_strdup(caption->text) : template_expand(card->words.text, expansion),
        caption->text ? g_strdup(caption->detail) : template_expand(card->words.detail, expansion),
        template_expand(card->words.row, expansion)};
}

static void wording_finish(struct wording *wording)
{
    g_free(wording->text);
    g_free(wording->detail);
    g_free(wording->row);
}

/* Settings, with what keeps their strings alive. */
struct held_words {
    struct scan_settings settings;
    struct config *config;
    struct wording wording;
};

static void held_words_destroy(void *data)
{
    struct held_words *held = data;
    wording_finish(&held->wording);
    config_unref(held->config);
    g_free(held);
}

/* Takes over the wording. */
static GBytes *hold_words(struct config *config, const struct card_config *card,
                          struct wording wording)
{
    struct held_words *held = g_new(struct held_words, 1);
    *held = (struct held_words){card->words, config_ref(config), wording};
    held->settings.text = wording.text;
    held->settings.detail = wording.detail;
    held->settings.row = wording.row;
    return g_bytes_new_with_free_func(held, sizeof held->settings, held_words_destroy, held);
}

/* Takes over the string, and returns one that lasts as long as the composition. */
static const char *keep(struct composition *composition, char *string)
{
    const char *kept = g_string_chunk_insert(composition->strings, string ?: "");
    g_free(string);
    return kept;
}

static GBytes *hold(struct config *config, const void *settings, size_t size)
{
    return g_bytes_new_with_free_func(settings, size, (GDestroyNotify)config_unref,
                                      config_ref(config));
}

static double count_lines(const char *text, int letters_in_a_line)
{
    g_auto(GStrv) lines = g_strsplit(text ?: "", "\n", -1);
    double count = 0;
    for (char **line = lines; *line; line++)
        count += ceil((double)MAX(g_utf8_strlen(*line, -1), 1) / letters_in_a_line);
    return count;
}

static const struct brick_settings *brick_of(const struct card_config *card)
{
    return card->picture_effect == &BRICK_REVEAL ? card->settings : NULL;
}

/* No more than can hurry its reveal, so that an edit of its time need not prepare it again. */
static double seconds_that_matter(const struct card_config *card)
{
    double end = brick_of(card) ? reveal_wished_end(brick_of(card), !card->picture) : card->seconds;
    return isinf(end) ? 0 : MIN(card->seconds, 2 * end);
}

/* It goes by the config's own values, so that nothing moves when one is set. */
static struct layout lay_out(const struct config *config, const struct card_config *card,
                             const struct staging *staging, const struct card_content *content)
{
    const struct brick_settings *brick = brick_of(card);
    struct expansion expansion = {.config = config};
    struct wording wording = wording_of(card, &content->caption, &expansion);
    const char *text = wording.text ?: card->words.text, *rows = wording.row ?: card->words.row;
    const char *detail = wording.detail ?: (content->caption.text ? NULL : card->words.detail);
    const char *label =
        card->buttons ? g_array_index(card->buttons, struct button_config, 0).label : NULL;
    g_autofree char *all = g_strconcat(text ?: "", rows ?: "", detail ?: "", label, NULL);
    g_autofree char *qr = template_expand(card->qr, &expansion);
    struct layout_request request = {
        .size = staging->size,
        .layout = card->layout,
        .picture = card_has_picture(card),
        .edge_to_edge = !brick || brick->tile == TILE_SCREEN,
        .lines = 2.2 * count_lines(text, 14) + 1.6 * count_lines(rows, 40) +
                 1.1 * count_lines(detail, 30),
        .table = rows != NULL,
        .right_to_left = text_is_right_to_left(all),
        .qr_bytes = card->qr ? strlen(qr ?: card->qr) : 0,
        .logo = content->logo.path != NULL,
        .logo_corner = card->logo_corner,
        .buttons = content->all_buttons,
        .page = staging->page,
        .thumbnails = content->thumbnails,
        .navigation = staging->visited,
        .finger = staging->finger,
    };
    wording_finish(&wording);
    /* Even in the playlist, a card must show that it has more buttons. */
    request.navigation |= request.buttons > 0 && layout_card(&request).grid.pages > 1;
    return layout_card(&request);
}

void staging_set(struct staging *staging, const struct staging *from)
{
    GHashTable *old = staging->open;
    *staging = from ? *from : (struct staging){0};
    if (staging->open)
        g_hash_table_ref(staging->open);
    if (old)
        g_hash_table_unref(old);
}

void card_content_add_buttons(struct card_content *content, const struct config *config,
                              const struct card_config *card, const struct staging *staging)
{
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    for (guint i = 0; card->buttons && i < card->buttons->len; i++) {
        struct button_config *button = &g_array_index(card->buttons, struct button_config, i);
        bool is_open = !staging->open || g_hash_table_contains(staging->open, button->card);
        const struct card_config *target = is_open ? config_card(config, button->card) : NULL;
        if (target)
            g_ptr_array_add(open, button);
        content->thumbnails |= target && card_has_picture(target);
    }
    content->all_buttons = open->len;
    struct layout layout = lay_out(config, card, staging, content);
    content->button_count = layout.button_count;
    for (int i = 0; i < layout.button_count; i++) {
        const struct button_config *button = open->pdata[layout.first_button + i];
        const struct card_config *target = config_card(config, button->card);
        content->buttons[i] = (struct button){
            g_strdup(target->name),
            g_strdelimit(g_strdup(button->label ?: target->words.text ?: target->name), "\n", ' '),
            .lake = target->effect == &BRICK_REVEAL && !target->picture};
    }
}

void card_content_finish(struct card_content *content)
{
    file_finish(&content->picture);
    file_finish(&content->logo);
    memory_file_unref(content->font);
    caption_finish(&content->caption);
    for (int i = 0; i < content->button_count; i++)
        button_finish(&content->buttons[i]);
    *content = (struct card_content){0};
}

struct held_buttons {
    struct buttons_settings settings;
    struct config *config;
};

static void held_buttons_destroy(void *data)
{
    struct held_buttons *held = data;
    for (int i = 0; i < held->settings.count; i++)
        button_finish(&held->settings.buttons[i]);
    config_unref(held->config);
    g_free(held);
}

/* Takes over the settings. */
static struct layer_request *add_layer(struct composition *composition, struct layer_request like,
                                       const struct effect *effect, GBytes *settings,
                                       struct spot spot)
{
    like.effect = effect;
    like.settings = settings;
    like.context.area = spot.area;
    like.context.focus = spot.focus;
    composition->layers[composition->count] = like;
    return &composition->layers[composition->count++];
}

static void add_picture(struct composition *composition, struct layer_request like,
                        struct config *config, const struct card_config *card,
                        const struct card_content *content)
{
    struct layer_request *layer =
        add_layer(composition, like, card->picture_effect,
                  hold(config, card->settings, card->picture_effect->settings_size),
                  composition->layout.picture);
    layer->fingerprint = card->picture_fingerprint;
    layer->context.seconds = seconds_that_matter(card);
    layer->picture = content->picture.path ? &content->picture : NULL;
    /* A folder's next turn has another picture, so this one is not kept. */
    layer->owner = content->count > 1 ? NULL : card->name;
    /* The sign's first picture comes sooner with only the style that it opens in. */
    bool opens_show =
        content->turn == 0 && content->picture.path && card == config->cards->pdata[0];
    if (content->count > 1 || like.variant || opens_show)
        layer->context.turn = (int)(content->turn & G_MAXINT);
}

static void add_words(struct composition *composition, struct layer_request like,
                      struct config *config, const struct card_config *card,
                      const struct caption *caption)
{
    composition->expansion.slots = composition->expansion.live != NULL;
    struct wording wording = wording_of(card, caption, &composition->expansion);
    composition->expansion.slots = false;
    like.context.live = composition->expansion.has_placeholders;
    like.fingerprint = keep(composition, g_strjoin("\n", card->words_fingerprint, caption->text,
                                                   caption->detail, NULL));
    like.live_text = keep(
        composition, g_strjoin("\v", wording.text ?: "", wording.detail ?: "", wording.row, NULL));
    add_layer(composition, like, &PIXEL_SCAN, hold_words(config, card, wording),
              composition->layout.words);
}

static void add_buttons(struct composition *composition, struct layer_request like,
                        struct config *config, const struct card_config *card,
                        const struct card_content *content)
{
    const struct layout *layout = &composition->layout;
    struct held_buttons *held = g_new(struct held_buttons, 1);
    *held = (struct held_buttons){{content->button_count,
                                   .thumbnail_height = layout->grid.thumbnail_height,
                                   composition->ink, card->words.font, card->words.language},
                                  config_ref(config)};
    GString *fingerprint = g_string_new(card->words_fingerprint), *labels = g_string_new(NULL);
    for (int i = 0; i < content->button_count; i++) {
        struct button *button = &held->settings.buttons[i];
        struct box box = held->settings.boxes[i] = layout->buttons[i];
        *button = button_copy(&content->buttons[i]);
        g_string_append_printf(fingerprint, "\n%d %d %d %d %d %d %" G_GUINT64_FORMAT " %s\n%s",
                               box.left, box.top, box.right, box.bottom,
                               layout->grid.thumbnail_height, button->lake, button->picture.stamp,
                               button->picture.path ?: "", button->label);
        g_free(button->label);
        button->label = template_expand(content->buttons[i].label, &composition->expansion)
                            ?: g_strdup(button->card);
        g_string_append_printf(labels, "%s\n", button->label);
    }
    like.fingerprint = keep(composition, g_string_free(fingerprint, false));
    like.live_text = keep(composition, g_string_free(labels, false));
    add_layer(composition, like, &BUTTONS_EFFECT,
              g_bytes_new_with_free_func(held, sizeof held->settings, held_buttons_destroy, held),
              (struct spot){0});
}

static void add_qr(struct composition *composition, struct layer_request like, const char *qr)
{
    like.fingerprint = qr;
    like.live_text = keep(composition, template_expand(qr, &composition->expansion));
    add_layer(composition, like, &QR_EFFECT,
              g_bytes_new(like.live_text, strlen(like.live_text) + 1), composition->layout.qr);
}

void composition_init(struct composition *composition, struct config *config,
                      const struct card_config *card, const struct staging *staging,
                      const struct card_content *content)
{
    *composition = (struct composition){.ground = card->ground.given       ? card->ground.color
                                                  : card_has_picture(card) ? PICTURE_GROUND
                                                                           : WORDS_GROUND,
                                        .layout = lay_out(config, card, staging, content),
                                        .expansion = {.config = config, .live = staging->live},
                                        .strings = g_string_chunk_new(256)};
    const struct layout *layout = &composition->layout;
    /* Type over a picture may be light on a light ground; buttons and controls may not. */
    composition->ink =
        ink_for(layout->pairing == PAIRING_OVER ? (struct auto_color){0} : card->words.text_color,
                &(struct layer_context){.ground = composition->ground});
    /* A mark depends on little, so that cards can share it. */
    const struct layer_request mark = {.fingerprint = "",
                                       .box = size_box(staging->size),
                                       .owner = card->name,
                                       .variant = staging->visited * (1 + staging->page)};
    struct layer_request large = mark;
    large.reduced_motion = config->playlist.reduced_motion;
    large.context =
        (struct layer_context){.ground = composition->ground,
                               .pairing = layout->pairing,
                               .edge_to_edge = layout->edge_to_edge,
                               .right_to_left = layout->right_to_left,
                               .in_kiosk = content->button_count > 0 || staging->visited,
                               .turn = EVERY_TURN};
    if (card_has_picture(card))
        add_picture(composition, large, config, card, content);
    large.font = content->font;
    large.fonts_version = fonts_version();
    if (card_has_words(card) || content->caption.text)
        add_words(composition, large, config, card, &content->caption);
    if (content->button_count > 0)
        add_buttons(composition, large, config, card, content);
    composition->first_mark = composition->count;
    if (card->qr)
        add_qr(composition, mark, card->qr);
    if (content->logo.path) {
        struct layer_request *logo =
            add_layer(composition, mark, &LOGO_EFFECT, g_bytes_new(NULL, 0), layout->logo);
        logo->picture = &content->logo;
        logo->context.ground = composition->ground;
    }
}

void composition_finish(struct composition *composition)
{
    for (int i = 0; i < composition->count; i++)
        g_bytes_unref(composition->layers[i].settings);
    g_string_chunk_free(composition->strings);
}
