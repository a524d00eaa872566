#include "effects/text/text.h"

#include <pango/pangocairo.h>

#include "effects/text/fonts.h"

/* Text is laid out once at this size, and scaled. */
enum { LAYOUT_EM = 100 * PANGO_SCALE };
enum { SEARCH_STEPS = 9, PADDING = 2, MISSING_NAMED = 5, LONGEST_WHOLE_PHRASE = 10 };
static const float TRACKING = -0.02f;
static const float LEADING = -0.1f; /* in ems: our own face is set very wide */

#define SOFT_HYPHEN "\u00ad"

/* Chinese and Japanese may break after any character, but a short phrase reads better whole. */
static void keep_phrases_whole(PangoAttrList *attributes, const char *words)
{
    for (const char *start = words, *end; *start;
         start = end > start ? end : g_utf8_next_char(end)) {
        int length = 0;
        for (end = start;
             g_unichar_iswide(g_utf8_get_char(end)) && g_unichar_isalpha(g_utf8_get_char(end));
             length++)
            end = g_utf8_next_char(end);
        if (length < 2 || length > LONGEST_WHOLE_PHRASE)
            continue;
        PangoAttribute *whole = pango_attr_allow_breaks_new(false);
        whole->start_index = start - words;
        whole->end_index = end - words;
        pango_attr_list_insert(attributes, whole);
    }
}

static PangoLayout *lay_out(PangoContext *context, const struct text *text)
{
    /* Without the setting, the machine's locale must not choose the glyphs. */
    pango_context_set_language(context, pango_language_from_string(text->language ?: "en"));

    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute(LAYOUT_EM));
    pango_attr_list_insert(attributes, pango_attr_letter_spacing_new(TRACKING * LAYOUT_EM));
    pango_attr_list_insert(attributes, pango_attr_font_features_new("lnum"));
    /* A hyphen that nobody asked for could change an address or a price. */
    pango_attr_list_insert(attributes,
                           pango_attr_insert_hyphens_new(strstr(text->words, SOFT_HYPHEN) != NULL));
    keep_phrases_whole(attributes, text->words);

    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_alignment(layout, text->flush_left ? PANGO_ALIGN_LEFT : PANGO_ALIGN_CENTER);
    pango_layout_set_spacing(layout, text->flush_left || text->font ? 0 : LEADING * LAYOUT_EM);
    pango_layout_set_text(layout, text->words, -1);
    return layout;
}

/* Wraps the layout for a font size, and says whether its ink then fits. */
static bool fits(PangoLayout *layout, const struct text_room *room, double font_size)
{
    double units_per_pixel = LAYOUT_EM / font_size;
    double width = (room->width - 2 * PADDING) * units_per_pixel;
    pango_layout_set_width(layout, CLAMP(width, 1, G_MAXINT / 2));
    PangoRectangle ink;
    pango_layout_get_extents(layout, &ink, NULL);
    return ink.width <= width && ink.height <= (room->height - 2 * PADDING) * units_per_pixel;
}

static double largest_size(PangoLayout *layout, const struct text_room *room, PangoWrapMode wrap)
{
    pango_layout_set_wrap(layout, wrap);
    if (fits(layout, room, room->font_size))
        return room->font_size;
    double fitting = room->font_size / 256, too_large = room->font_size;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        double middle = sqrt(fitting * too_large);
        *(fits(layout, room, middle) ? &fitting : &too_large) = middle;
    }
    return fitting;
}

/* Narrows the layout as far as its number of lines allows, so that no word is left alone. */
static void balance_lines(PangoLayout *layout)
{
    if (!pango_layout_is_wrapped(layout))
        return;
    int lines = pango_layout_get_line_count(layout);
    int enough = pango_layout_get_width(layout), too_narrow = enough / 2;
    for (int i = 0; i < SEARCH_STEPS / 2; i++) {
        pango_layout_set_width(layout, (enough + too_narrow) / 2);
        bool same = pango_layout_get_line_count(layout) == lines;
        *(same ? &enough : &too_narrow) = pango_layout_get_width(layout);
    }
    pango_layout_set_width(layout, enough);
}

/* Words stay whole unless one is so long that the text would shrink to a third for it. */
static double fit(PangoLayout *layout, const struct text_room *room)
{
    double size = largest_size(layout, room, PANGO_WRAP_WORD);
    if (size < room->font_size / 3) {
        double with_broken_words = largest_size(layout, room, PANGO_WRAP_WORD_CHAR);
        if (size < with_broken_words / 3)
            size = with_broken_words;
        else
            pango_layout_set_wrap(layout, PANGO_WRAP_WORD);
    }
    fits(layout, room, size);
    balance_lines(layout);
    return size;
}

cairo_surface_t *text_paint(const struct text *text, struct text_room *room, struct color ink)
{
    g_autoptr(Fonts) fonts = fonts_open(text->font_file ?: text->font);
    g_autoptr(PangoLayout) layout = lay_out(fonts, text);
    room->font_size = fit(layout, room);
    double scale = room->font_size / LAYOUT_EM;
    PangoRectangle extents;
    pango_layout_get_extents(layout, &extents, NULL);

    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, CLAMP(room->width, 1, ceil(extents.width * scale) + 2 * PADDING),
        CLAMP(room->height, 1, ceil(extents.height * scale) + 2 * PADDING));
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, PADDING - extents.x * scale, PADDING - extents.y * scale);
    cairo_scale(cairo, scale * PANGO_SCALE, scale * PANGO_SCALE);
    cairo_set_source_rgb(cairo, ink.red, ink.green, ink.blue);
    pango_cairo_show_layout(cairo, layout);
    cairo_destroy(cairo);
    cairo_surface_flush(surface);
    return surface;
}

/* Each once, in the order of their first use. */
static GArray *missing_characters(PangoLayout *layout)
{
    GArray *missing = g_array_new(false, false, sizeof(gunichar));
    g_autoptr(GString) seen = g_string_new(NULL);
    g_autoptr(PangoLayoutIter) runs = pango_layout_get_iter(layout);
    do {
        const PangoLayoutRun *run = pango_layout_iter_get_run_readonly(runs);
        for (int i = 0; run && i < run->glyphs->num_glyphs; i++) {
            PangoGlyph glyph = run->glyphs->glyphs[i].glyph;
            gunichar character = glyph & ~PANGO_GLYPH_UNKNOWN_FLAG;
            if (glyph & PANGO_GLYPH_UNKNOWN_FLAG && !g_utf8_strchr(seen->str, -1, character)) {
                g_string_append_unichar(seen, character);
                g_array_append_val(missing, character);
            }
        }
    } while (pango_layout_iter_next_run(runs));
    return missing;
}

static void check_characters(const struct text *text, struct findings *findings)
{
    g_autoptr(Fonts) fonts = fonts_open(text->font_file ?: text->font);
    g_autoptr(PangoLayout) layout = lay_out(fonts, text);
    g_autoptr(GArray) missing = missing_characters(layout);
    if (missing->len == 0)
        return;
    g_autoptr(GString) names = g_string_new(NULL);
    for (unsigned i = 0; i < MIN(missing->len, MISSING_NAMED); i++) {
        gunichar character = g_array_index(missing, gunichar, i);
        g_string_append(names, i ? ", " : "");
        if (g_unichar_isprint(character))
            g_string_append_c(g_string_append_unichar(names, character), ' ');
        g_string_append_printf(names, "(U+%04X)", character);
    }
    if (missing->len > MISSING_NAMED)
        g_string_append_printf(names, " and %u more", missing->len - MISSING_NAMED);
    findings_report(findings, SEVERITY_FAULT, "text",
                    "no installed font has %s; install one (fonts-noto-core, fonts-noto-cjk or "
                    "fonts-noto-color-emoji), or name a font file in \"font\"",
                    names->str);
}

void text_check(const struct text *text, struct findings *findings)
{
    check_characters(text, findings);
    if (!text->font || fonts_has(text->font_file ?: text->font))
        return;
    if (g_path_is_absolute(text->font))
        findings_report(findings, SEVERITY_FAULT, "font", "%s is not a font file that can be read",
                        text->font);
    else
        findings_report(findings, SEVERITY_WARNING, "font",
                        "the family \"%s\" is not installed, so the default is used; "
                        "\"fc-list : family\" lists those that are",
                        text->font);
}
