#include "effects/text/fonts.h"

#include <pango/pangocairo.h>
#include <pango/pangofc-fontmap.h>
#include <stdatomic.h>

/* Needs fontconfig.h before it. */
#include <fontconfig/fcfreetype.h>

/* Other scripts' serifs have hairlines, too thin to carry squares. */
#define OUR_FAMILIES "Vollkorn,sans-serif"

/* NULL if it is no font. */
static PangoFontDescription *describe_file(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    int faces;
    FcPattern *pattern = FcFreeTypeQuery((const FcChar8 *)path, 0, NULL, &faces);
    if (!pattern)
        return NULL;
    PangoFontDescription *description = pango_fc_font_description_from_pattern(pattern, false);
    FcPatternDestroy(pattern);
    return description;
}

/* A config of its own keeps one card's font file from becoming another's fallback. */
static PangoFontMap *font_map_with_file(const char *path)
{
    PangoFontMap *map = pango_cairo_font_map_new();
    FcConfig *config = FcInitLoadConfigAndFonts();
    FcConfigAppFontAddFile(config, (const FcChar8 *)path);
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(map), config);
    FcConfigDestroy(config);
    return map;
}

void fonts_close(PangoContext *context)
{
    /* Pango 1.50 never releases the FcConfig of a font map that is finalised with one. */
    pango_fc_font_map_set_config(PANGO_FC_FONT_MAP(pango_context_get_font_map(context)), NULL);
    g_object_unref(context);
}

static atomic_uint version;

unsigned fonts_version(void)
{
    return version;
}

/* Looked at again each time, so that a font installed for a reload is found. */
static PangoFontMap *installed_font_map(void)
{
    if (!FcConfigUptoDate(NULL) && FcInitReinitialize())
        version++;
    return pango_cairo_font_map_new();
}

/* Unhinted shapes scale freely, so one layout serves every size. */
static void turn_hinting_off(PangoContext *context)
{
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
    pango_context_set_round_glyph_positions(context, false);
}

static bool is_generic(const char *family)
{
    static const char *const GENERIC[] = {"serif", "sans", "sans-serif", "monospace", NULL};
    g_autofree char *lower_case = g_ascii_strdown(family, -1);
    return g_strv_contains(GENERIC, lower_case);
}

static bool has_family(const char *family)
{
    FcPattern *pattern = FcPatternBuild(NULL, FC_FAMILY, FcTypeString, family, NULL);
    FcFontSet *matches = FcFontList(NULL, pattern, NULL);
    bool found = matches->nfont > 0 || is_generic(family);
    FcFontSetDestroy(matches);
    FcPatternDestroy(pattern);
    return found;
}

/* A family, which may be followed by a style. A whole name is tried first, since some families end
 * in a word like Black. `name` may be NULL. */
static PangoFontDescription *describe_name(const char *name)
{
    g_autoptr(PangoFontDescription) styled =
        name && !has_family(name) ? pango_font_description_from_string(name) : NULL;
    if (styled && pango_font_description_get_family(styled)) {
        pango_font_description_unset_fields(styled, PANGO_FONT_MASK_SIZE);
        if (has_family(pango_font_description_get_family(styled)))
            return g_steal_pointer(&styled);
    }
    PangoFontDescription *plain = pango_font_description_new();
    pango_font_description_set_weight(plain, PANGO_WEIGHT_MEDIUM);
    pango_font_description_set_family(plain, name);
    return plain;
}

PangoContext *fonts_open(const char *font, const char *language)
{
    bool is_path = font && g_path_is_absolute(font);
    g_autoptr(PangoFontDescription) description = is_path ? describe_file(font) : NULL;
    g_autoptr(PangoFontMap) map = description ? font_map_with_file(font) : installed_font_map();
    if (!description)
        description = describe_name(is_path ? NULL : font);
    const char *family = pango_font_description_get_family(description);
    g_autofree char *families =
        family ? g_strconcat(family, ",", OUR_FAMILIES, NULL) : g_strdup(OUR_FAMILIES);
    /* fontconfig would prefer any family that is named to one that stands for a kind. */
    if (!family || !is_generic(family))
        pango_font_description_set_family(description, families);

    PangoContext *context = pango_font_map_create_context(map);
    pango_context_set_font_description(context, description);
    /* Without the setting, the machine's locale must not choose the glyphs. */
    pango_context_set_language(context, pango_language_from_string(language ?: "en"));
    turn_hinting_off(context);
    return context;
}

bool fonts_has(const char *font)
{
    bool is_path = g_path_is_absolute(font);
    g_autoptr(PangoFontDescription) description =
        is_path ? describe_file(font) : describe_name(font);
    return is_path ? description != NULL
                   : has_family(pango_font_description_get_family(description));
}
