#include "effects/pixel-scan/words.h"

#include "effects/pixel-scan/ink.h"
#include "effects/text/text.h"
#include "effects/text/typeset.h"

static const double USUAL_SIZE = 0.12;
static const float LONE_ACROSS = 0.88f, LONE_DOWN = 0.8f; /* the most that a lone headline takes */
static const double SMALLEST_LEGIBLE = 0.02;              /* of the shorter side */
static const float LEAST_CONTRAST = 0.12f;                /* in luma */
/* A passer-by's pace. Rows are looked through, not read. */
static const double LETTERS_PER_SECOND = 20, WIDE_LETTER = 2.5, ROW_SECONDS = 0.5;

static PangoContext *open_fonts(const struct artwork_request *request)
{
    const struct scan_settings *settings = request->settings;
    return fonts_open(request->font_file ?: settings->font, settings->language);
}

/* Returns the key that is wrong, or NULL. */
static const char *find_error(PangoContext *fonts, const struct artwork_request *request,
                              GError **error)
{
    const struct scan_settings *settings = request->settings;
    if (request->font_file && !fonts_has(request->font_file)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "%s is not a font file that can be read", settings->font);
        return "font";
    }
    const char *const texts[][2] = {
        {"text", settings->text}, {"detail", settings->detail}, {"row", settings->row}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i][1] && !text_has_glyphs(fonts, texts[i][1], error))
            return texts[i][0];
    return NULL;
}

static void paint_lone_headline(struct words *words, PangoContext *fonts,
                                const struct artwork_request *request)
{
    const struct scan_settings *settings = request->settings;
    struct box area = request->context.area;
    struct text_room room = {settings->size * request->width,
                             MIN(box_width(area), LONE_ACROSS * request->width),
                             MIN(box_height(area), LONE_DOWN * request->height)};
    cairo_surface_t *type = text_paint(
        fonts, &(struct text){settings->text, .tight = !settings->font}, &room, words->ink);
    words->headline = (struct painted){.pixels = type,
                                       .box = box_placed(cairo_image_surface_get_width(type),
                                                         cairo_image_surface_get_height(type),
                                                         request->context.focus, area)};
    words->headline_size = room.font_size;
}

/* With `measure_only` it may leave out the pixels. */
static void paint(struct words *words, PangoContext *fonts, const struct artwork_request *request,
                  bool measure_only)
{
    const struct scan_settings *settings = request->settings;
    const struct layer_context *context = &request->context;
    *words = (struct words){.ink = ink_for(settings->text_color, context)};
    if (!scan_has_body(settings) && context->pairing == PAIRING_NONE && !context->in_kiosk &&
        !context->live) {
        paint_lone_headline(words, fonts, request);
        return;
    }
    struct box area = box_grown(context->area, -TEXT_PADDING);
    struct typeset typeset;
    typeset_init(&typeset, fonts,
                 &(struct typeset_request){settings->text, settings->row, settings->detail,
                                           MAX(box_width(area), 1), MAX(box_height(area), 1),
                                           sqrt((double)request->width * request->height),
                                           settings->size / USUAL_SIZE,
                                           .flush = context->pairing == PAIRING_BESIDE ||
                                                    context->pairing == PAIRING_OVER});
    struct box box = box_placed(typeset.width, typeset.height, context->focus, area);
    /* Details with no headline are the message, and not an aside. */
    const struct color inks[] = {words->ink,
                                 settings->text ? ink_muted(words->ink, context) : words->ink};
    if (!measure_only) {
        words->headline = galley_paint(typeset.galley, true, box, context->right_to_left, inks);
        words->body = galley_paint(typeset.galley, false, box, context->right_to_left, inks);
    }
    words->headline_size = typeset.headline_size;
    words->body_size = typeset.body_size;
    typeset_finish(&typeset);
}

bool words_paint(struct words *words, const struct artwork_request *request, GError **error)
{
    g_autoptr(Fonts) fonts = open_fonts(request);
    if (find_error(fonts, request, error))
        return false;
    paint(words, fonts, request, false);
    return true;
}

static double reading_seconds(const struct scan_settings *settings)
{
    double seconds = settings->row ? ROW_SECONDS : 0;
    for (const char *at = settings->row ?: ""; *at; at++)
        seconds += (*at == '\n') * ROW_SECONDS;
    g_autofree char *prose = g_strconcat(settings->text ?: "", settings->detail, NULL);
    for (const char *at = prose; *at; at = g_utf8_next_char(at))
        seconds += (g_unichar_iswide(g_utf8_get_char(at)) ? WIDE_LETTER : 1) / LETTERS_PER_SECOND;
    return seconds;
}

static void check_legibility(const struct words *words, const struct artwork_request *request,
                             struct findings *findings)
{
    const struct scan_settings *settings = request->settings;
    double smallest = words->body_size ?: words->headline_size;
    double share = smallest / MIN(request->width, request->height);
    /* An owner who asks for tiny type has not had it shrunk. */
    if (share > 0 && share < SMALLEST_LEGIBLE && smallest < 0.99 * settings->size * request->width)
        findings_report(findings, SEVERITY_WARNING, NULL,
                        "at %dx%d its type shrinks to %.0f pixels, under 2%% of the shorter side; "
                        "use fewer words, or a second card",
                        request->width, request->height, floor(smallest));
    double reading = reading_seconds(settings);
    double needed = reading + (request->reduced_motion ? 0 : settings->entrance_seconds / 2);
    if (needed > request->context.seconds && reading > 2)
        findings_report(findings, SEVERITY_WARNING, "seconds",
                        "its words take about %.0f seconds to read, and it has %g; "
                        "give it \"seconds = %.0f\", or fewer words",
                        ceil(needed), request->context.seconds, ceil(needed));
    struct color ground = request->context.ground;
    bool faint = scan_has_body(settings)
                     ? color_contrast(words->ink, ground) < SMALL_TYPE_CONTRAST
                     : fabsf(color_luma(words->ink) - color_luma(ground)) < LEAST_CONTRAST;
    if (faint && request->context.pairing != PAIRING_OVER)
        findings_report(findings, SEVERITY_WARNING, "ground",
                        "the text will be hard to read on this ground; give text_color a much "
                        "lighter or darker colour, or leave it out");
}

void words_check(const struct artwork_request *request, struct findings *findings)
{
    const struct scan_settings *settings = request->settings;
    g_autoptr(Fonts) fonts = open_fonts(request);
    if (settings->font && !request->font_file && !fonts_has(settings->font))
        findings_report(findings, SEVERITY_WARNING, "font",
                        "the family \"%s\" is not installed, so another is used; "
                        "\"fc-list : family\" lists those that are",
                        settings->font);
    g_autoptr(GError) error = NULL;
    const char *key = find_error(fonts, request, &error);
    if (key) {
        findings_report(findings, SEVERITY_ERROR, key, "%s", error->message);
        return;
    }
    struct words words;
    paint(&words, fonts, request, true);
    check_legibility(&words, request, findings);
    cairo_surface_destroy(words.headline.pixels);
}
