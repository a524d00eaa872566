#include "effects/text/text.h"

#include <gio/gio.h>
#include <pango/pangocairo.h>

#include "effects/text/paragraph.h"

enum { MISSING_NAMED = 5 };
static const float LEADING = -0.1f; /* in ems: our own face is set very wide */
static const double LEAST_UNWRAPPED = 0.6;

cairo_surface_t *text_paint(PangoContext *fonts, const struct text *text, struct text_room *room,
                            struct color ink)
{
    g_autoptr(PangoLayout) layout = paragraph_create(fonts, text->words, TYPE_DISPLAY);
    pango_layout_set_alignment(layout, text->flush_left ? PANGO_ALIGN_LEFT : PANGO_ALIGN_CENTER);
    pango_layout_set_spacing(layout, text->tight ? LEADING * LAYOUT_EM : 0);
    room->font_size = paragraph_fit(layout, MAX(room->width - 2 * TEXT_PADDING, 1),
                                    MAX(room->height - 2 * TEXT_PADDING, 1), room->font_size,
                                    text->flush_left ? 1 : LEAST_UNWRAPPED);
    double scale = room->font_size / LAYOUT_EM;
    PangoRectangle extents;
    pango_layout_get_extents(layout, &extents, NULL);
    if (text->line)
        *text->line = (struct text_line){
            pango_layout_get_line_count(layout) == 1,
            TEXT_PADDING + (pango_layout_get_baseline(layout) - extents.y) * scale};

    cairo_surface_t *surface = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, CLAMP(room->width, 1, ceil(extents.width * scale) + 2 * TEXT_PADDING),
        CLAMP(room->height, 1, ceil(extents.height * scale) + 2 * TEXT_PADDING));
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, TEXT_PADDING - extents.x * scale, TEXT_PADDING - extents.y * scale);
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

bool text_has_glyphs(PangoContext *fonts, const char *words, GError **error)
{
    g_autoptr(PangoLayout) layout = paragraph_create(fonts, words, TYPE_DISPLAY);
    g_autoptr(GArray) missing = missing_characters(layout);
    if (missing->len == 0)
        return true;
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
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                "no installed font has %s; install one (fonts-noto-core, fonts-noto-cjk or "
                "fonts-noto-color-emoji), or name a font file in \"font\"",
                names->str);
    return false;
}

bool text_is_right_to_left(const char *words)
{
    for (const char *at = words; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        guint32 script = g_unicode_script_to_iso15924(g_unichar_get_script(character));
        if (g_unichar_isalpha(character))
            return hb_script_get_horizontal_direction(script) == HB_DIRECTION_RTL;
    }
    return false;
}
