#include "app/cards/compose.h"

#include "app/cards/layout.h"
#include "effects/brick-reveal/reveal.h"
#include "effects/marks/marks.h"
#include "effects/text/text.h"

static const struct color PICTURE_GROUND = {0xf2 / 255.0f, 0xf1 / 255.0f, 0xef / 255.0f};
static const struct color WORDS_GROUND = {0xfa / 255.0f, 0xfd / 255.0f, 0xff / 255.0f};

/* A card's words, or its caption in their place, with what keeps their strings alive. */
struct held_words {
    struct scan_settings settings;
    struct config *config;
    struct caption caption;
};

static void held_words_destroy(void *data)
{
    struct held_words *held = data;
    caption_finish(&held->caption);
    config_unref(held->config);
    g_free(held);
}

static GBytes *hold_words(struct config *config, const struct card_config *card,
                          const struct caption *caption)
{
    struct held_words *held = g_new(struct held_words, 1);
    *held = (struct held_words){
        card->words, config_ref(config), {g_strdup(caption->text), g_strdup(caption->detail)}};
    if (caption->text) {
        held->settings.text = held->caption.text;
        held->settings.detail = held->caption.detail;
    }
    return g_bytes_new_with_free_func(held, sizeof held->settings, held_words_destroy, held);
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

static struct layout_request request_layout(const struct card_config *card, struct size size,
                                            const struct scan_settings *words, bool logo)
{
    const struct brick_settings *brick = brick_of(card);
    g_autofree char *all = g_strconcat(words->text ?: "", words->row ?: "", words->detail, NULL);
    return (struct layout_request){
        .size = size,
        .layout = card->layout,
        .picture = card_has_picture(card),
        .edge_to_edge = !brick || brick->tile == TILE_SCREEN,
        .lines = 2.2 * count_lines(words->text, 14) + 1.6 * count_lines(words->row, 40) +
                 1.1 * count_lines(words->detail, 30),
        .table = words->row != NULL,
        .right_to_left = text_is_right_to_left(all),
        .qr_bytes = card->qr ? strlen(card->qr) : 0,
        .logo = logo,
        .logo_corner = card->logo_corner,
    };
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

void composition_init(struct composition *composition, struct config *config,
                      const struct card_config *card, struct size size,
                      const struct card_content *content)
{
    const struct caption *caption = &content->caption;
    g_autoptr(GBytes) words = hold_words(config, card, caption);
    struct layout_request request =
        request_layout(card, size, g_bytes_get_data(words, NULL), content->logo.path != NULL);
    struct layout layout = layout_card(&request);
    *composition = (struct composition){.ground = card->ground.given ? card->ground.color
                                                  : request.picture  ? PICTURE_GROUND
                                                                     : WORDS_GROUND};
    /* A mark depends on little, so that cards can share it. */
    const struct layer_request mark = {
        .fingerprint = "", .box = size_box(size), .owner = card->name};
    struct layer_request large = mark, *layer;
    large.reduced_motion = config->playlist.reduced_motion;
    large.context = (struct layer_context){.ground = composition->ground,
                                           .pairing = layout.pairing,
                                           .edge_to_edge = layout.edge_to_edge,
                                           .right_to_left = request.right_to_left,

                                           .turn = EVERY_TURN};
    if (request.picture) {
        layer = add_layer(composition, large, card->picture_effect,
                          hold(config, card->settings, card->picture_effect->settings_size),
                          layout.picture);
        layer->fingerprint = card->picture_fingerprint;
        layer->context.seconds = seconds_that_matter(card);
        layer->picture = content->picture.path ? &content->picture : NULL;
        /* A folder's next turn has another picture, so this one is not kept. */
        layer->owner = content->count > 1 ? NULL : card->name;
        layer->context.turn = content->count > 1 ? (int)(content->turn & G_MAXINT) : EVERY_TURN;
    }
    if (request.lines > 0) {
        layer = add_layer(composition, large, &PIXEL_SCAN, g_bytes_ref(words), layout.words);
        layer->fingerprint = composition->words_fingerprint =
            g_strjoin("\n", card->words_fingerprint, caption->text, caption->detail, NULL);
        layer->font = content->font;
        layer->fonts_version = fonts_version();
    }
    if (card->qr)
        add_layer(composition, mark, &QR_EFFECT, hold(config, card->qr, strlen(card->qr) + 1),
                  layout.qr)
            ->fingerprint = card->qr;
    if (request.logo)
        add_layer(composition, mark, &LOGO_EFFECT, g_bytes_new(NULL, 0), layout.logo)->picture =
            &content->logo;
}

void composition_finish(struct composition *composition)
{
    for (int i = 0; i < composition->count; i++)
        g_bytes_unref(composition->layers[i].settings);
    g_free(composition->words_fingerprint);
}
