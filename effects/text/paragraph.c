#include "effects/text/paragraph.h"

#include <math.h>

#include "base/regex.h"
#include "effects/geometry.h"
#include "effects/text/slot.h"

enum { SEARCH_STEPS = 9, LONGEST_WHOLE_PHRASE = 10 };
static const float DISPLAY_TRACKING = -0.02f;
/* An owner who has typed line breaks means them, and type shrinks further to keep them. */
static const double LEAST_FOR_TYPED_BREAKS = 0.45;

#define OBJECT "\ufffc"
#define SOFT_HYPHEN "\u00ad"
#define LEFT_TO_RIGHT_ISOLATE "\xe2\x81\xa6"
#define END_OF_ISOLATE "\xe2\x81\xa9"

static void forbid_breaks(PangoAttrList *attributes, int start, int end)
{
    PangoAttribute *whole = pango_attr_allow_breaks_new(false);
    whole->start_index = start;
    whole->end_index = end;
    pango_attr_list_insert(attributes, whole);
}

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
        if (length >= 2 && length <= LONGEST_WHOLE_PHRASE)
            forbid_breaks(attributes, start - words, end - words);
    }
}

/* The last two of four or more words stay together, so that none is alone on the last line. */
static void prevent_widows(PangoAttrList *attributes, const char *words)
{
    const GRegex *ending =
        STATIC_REGEX("(?<=\\S )\\S+ ((?=.{1,20}$)\\S+ \\S+)$", G_REGEX_MULTILINE);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(ending, words, 0, &match);
    for (int start, end; g_match_info_matches(match); g_match_info_next(match, NULL))
        if (g_match_info_fetch_pos(match, 1, &start, &end))
            forbid_breaks(attributes, start, end);
}

static PangoLayout *create(PangoContext *fonts, const char *words, enum type_style style,
                           bool tabular)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute(LAYOUT_EM));
    pango_attr_list_insert(
        attributes, style == TYPE_DISPLAY
                        ? pango_attr_letter_spacing_new(DISPLAY_TRACKING * LAYOUT_EM)
                        : pango_attr_weight_new(style == TYPE_HEADING ? PANGO_WEIGHT_BOLD
                                                                      : PANGO_WEIGHT_NORMAL));
    pango_attr_list_insert(attributes,
                           pango_attr_font_features_new(tabular ? "lnum,tnum" : "lnum"));
    /* A hyphen that nobody asked for could change an address or a price. */
    pango_attr_list_insert(attributes,
                           pango_attr_insert_hyphens_new(strstr(words, SOFT_HYPHEN) != NULL));
    keep_phrases_whole(attributes, words);
    if (strchr(words, ' '))
        prevent_widows(attributes, words);

    PangoLayout *layout = pango_layout_new(fonts);
    pango_layout_set_attributes(layout, attributes);
    pango_layout_set_text(layout, words, -1);
    return layout;
}

/* With every digit changed to this one, in its own script. Free it. */
static char *with_digit(const char *sample, int digit)
{
    GString *text = g_string_new(NULL);
    for (; *sample; sample = g_utf8_next_char(sample)) {
        gunichar character = g_utf8_get_char(sample);
        int value = g_unichar_digit_value(character);
        g_string_append_unichar(text, value < 0 ? character : character - value + digit);
    }
    return g_string_free(text, false);
}

/* A blank as large as any of the samples, which holds the layout of what the slot says. */
static PangoAttribute *create_slot(PangoContext *fonts, char **texts, enum type_style style)
{
    PangoRectangle room = {0};
    struct box ink = {0};
    for (char **sample = texts + 1; *sample; sample++) {
        for (int digit = 0; digit <= 9; digit++) {
            g_autofree char *text = with_digit(*sample, digit);
            g_autoptr(PangoLayout) layout = create(fonts, text, style, true);
            PangoRectangle its, logical;
            pango_layout_line_get_extents(pango_layout_get_line_readonly(layout, 0), &its,
                                          &logical);
            ink = box_union(ink, (struct box){its.x, its.y, its.x + its.width, its.y + its.height});
            room = logical.width > room.width ? logical : room;
        }
    }
    return pango_attr_shape_new_with_data(
        &(PangoRectangle){ink.left, ink.top, box_width(ink), box_height(ink)}, &room,
        create(fonts, texts[0], style, true), (PangoAttrDataCopyFunc)g_object_ref, g_object_unref);
}

/* Among right-to-left words, the groups of a phone number would be set in reverse order. */
static char *isolate_phone_numbers(const char *words)
{
    if (!g_regex_match(STATIC_REGEX("[\\p{Arabic}\\p{Hebrew}]", 0), words, 0, NULL))
        return g_strdup(words);
    return g_regex_replace(
        STATIC_REGEX("\\+?\\d{1,4}(?:[ -]\\d{1,7}){2,}|\\b0\\d{1,3}[ -]\\d{6,8}", 0), words, -1, 0,
        LEFT_TO_RIGHT_ISOLATE "\\0" END_OF_ISOLATE, 0, NULL);
}

PangoLayout *paragraph_create(PangoContext *fonts, const char *words, enum type_style style)
{
    g_autofree char *isolated = isolate_phone_numbers(words);
    g_auto(GStrv) pieces = g_strsplit_set(isolated, SLOT_START SLOT_END, -1);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) slots = g_ptr_array_new();
    for (int i = 0; pieces[i]; i++) {
        g_string_append(text, i % 2 ? OBJECT : pieces[i]);
        if (i % 2 == 0)
            continue;
        g_auto(GStrv) texts = g_strsplit(pieces[i], SLOT_SAMPLE, -1);
        PangoAttribute *slot = create_slot(fonts, texts, style);
        slot->start_index = text->len - strlen(OBJECT);
        slot->end_index = text->len;
        g_ptr_array_add(slots, slot);
    }
    PangoLayout *layout = create(fonts, text->str, style, style == TYPE_FIGURES);
    for (guint i = 0; i < slots->len; i++)
        pango_attr_list_insert(pango_layout_get_attributes(layout), slots->pdata[i]);
    return layout;
}

PangoLayout *paragraph_slot_of(const PangoLayoutRun *run)
{
    for (const GSList *link = run->item->analysis.extra_attrs; link; link = link->next)
        if (((PangoAttribute *)link->data)->klass->type == PANGO_ATTR_SHAPE)
            return ((PangoAttrShape *)link->data)->data;
    return NULL;
}

static PangoRectangle ink_of(PangoLayout *layout)
{
    PangoRectangle ink;
    pango_layout_get_extents(layout, &ink, NULL);
    return ink;
}

bool paragraph_wrap(PangoLayout *layout, double width, double size)
{
    double units = width * LAYOUT_EM / size;
    pango_layout_set_width(layout, CLAMP(units, 1, G_MAXINT / 2));
    return ink_of(layout).width <= units;
}

void paragraph_balance(PangoLayout *layout)
{
    if (!pango_layout_is_wrapped(layout))
        return;
    int lines = pango_layout_get_line_count(layout);
    int enough = pango_layout_get_width(layout), too_narrow = enough / 2;
    for (int i = 0; i < SEARCH_STEPS / 2 + 1; i++) {
        pango_layout_set_width(layout, (enough + too_narrow) / 2);
        bool same = pango_layout_get_line_count(layout) == lines;
        *(same ? &enough : &too_narrow) = pango_layout_get_width(layout);
    }
    pango_layout_set_width(layout, enough);
}

static bool fits(PangoLayout *layout, double width, double height, double size)
{
    return paragraph_wrap(layout, width, size) &&
           ink_of(layout).height * size / LAYOUT_EM <= height;
}

static double largest_size(PangoLayout *layout, double width, double height, double size,
                           PangoWrapMode wrap)
{
    pango_layout_set_wrap(layout, wrap);
    if (fits(layout, width, height, size))
        return size;
    double fitting = size / 256, too_large = size;
    for (int i = 0; i < SEARCH_STEPS; i++) {
        double middle = sqrt(fitting * too_large);
        *(fits(layout, width, height, middle) ? &fitting : &too_large) = middle;
    }
    return fitting;
}

/* Words stay whole unless one is so long that the text would shrink to a third for it. */
static double largest_wrapped(PangoLayout *layout, double width, double height, double wished)
{
    double size = largest_size(layout, width, height, wished, PANGO_WRAP_WORD);
    if (size >= wished / 3)
        return size;
    double with_broken_words = largest_size(layout, width, height, wished, PANGO_WRAP_WORD_CHAR);
    if (size < with_broken_words / 3)
        return with_broken_words;
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD);
    return size;
}

double paragraph_fit(PangoLayout *layout, double width, double height, double size,
                     double least_unwrapped)
{
    pango_layout_set_width(layout, -1);
    PangoRectangle ink = ink_of(layout);
    double across = width * LAYOUT_EM / MAX(ink.width, 1);
    double unwrapped = MIN(MIN(across, height * LAYOUT_EM / MAX(ink.height, 1)), size);
    if (pango_layout_get_line_count(layout) > 1)
        least_unwrapped = MIN(least_unwrapped, LEAST_FOR_TYPED_BREAKS);
    if (unwrapped < across || unwrapped >= least_unwrapped * size)
        return unwrapped;
    size = largest_wrapped(layout, width, height, size);
    paragraph_wrap(layout, width, size);
    paragraph_balance(layout);
    return size;
}
