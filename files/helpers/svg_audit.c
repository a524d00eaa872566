#include "files/helpers/svg_audit.h"

#include <librsvg/rsvg.h>

#include "base/regex.h"
#include "base/suggest.h"
#include "effects/text/fonts.h"
#include "files/helpers/svg_elements.h"

enum { NEVER = G_MAXINT, MOST_NAMED = 6 };

/* Each pattern is tried on "element attribute=value" for every attribute, on "element " alone, and
 * on "style =sheet". */
static const struct {
    const char *pattern, *what;
    int drawn_since; /* librsvg 2.x */
} GAPS[] = {
    {"^textPath ", "text on a path", NEVER},
    {"^flowPara $", "flowed text", NEVER},
    {"^foreignObject $", "embedded HTML", NEVER},
    {"^meshgradient ", "mesh gradients", NEVER},
    {"^(text|tspan) (d?[xy]=\\s*[^\\s,]+[\\s,]+\\S|rotate=.*[1-9])",
     "letters that are placed one by one", NEVER},
    {"transform-origin\\s*[=:][^;}]*(?:[1-9]|center|right|bottom)", "transform-origin", NEVER},
    {"var\\(--[^,)]*\\)", "CSS variables", NEVER},
    {"var\\(--", "CSS variables", 58},
    {"icc-color\\(|\\b(ok)?(lab|lch)\\(|color-mix\\(", "colours that are not sRGB", NEVER},
    {"^(text|tspan) textLength=", "textLength", NEVER},
    {"dominant-baseline\\s*[=:]\\s*(central|middle|hanging|text-)", "dominant-baseline", 60},
    {"alignment-baseline\\s*[=:]\\s*(central|middle|hanging|text-)", "alignment-baseline", NEVER},
    {"text-orientation\\s*[=:]\\s*upright", "text-orientation", NEVER},
    {"vector-effect\\s*[=:]\\s*non-scaling", "strokes that don't scale", 56},
    {"text-transform\\s*[=:]\\s*(upper|lower|cap)", "text-transform", NEVER},
    {"^svg style=.*(?<!enable-)background(-color)?\\s*:(?!\\s*(none|transparent))",
     "a CSS background", NEVER},
    {"clip-path\\s*[=:]\\s*(circle|ellipse|inset|polygon)", "CSS shapes", NEVER},
    {"^(use|feImage) href=\\s*(\\.\\./|/|[a-z]+://)", "a link out of its folder", NEVER},
    {"@media(?![^{]*(prefers-|print))", "CSS media queries", NEVER},
    {"@keyframes|^(animate[A-Za-z]*|set) attributeName", "animation", NEVER},
};

struct audit {
    GRegex *patterns[G_N_ELEMENTS(GAPS)];
    GPtrArray *found;
    GHashTable *families;
    bool has_text;
};

/* Takes over the string. */
static void note(struct audit *audit, char *what)
{
    if (audit->found->len < MOST_NAMED &&
        !g_ptr_array_find_with_equal_func(audit->found, what, g_str_equal, NULL))
        g_ptr_array_add(audit->found, what);
    else
        g_free(what);
}

static void note_lost_picture(struct audit *audit, const char *link)
{
    g_autofree char *cited = quote_text(link);
    note(audit,
         g_str_has_prefix(link, "data:")
             ? g_strdup("an embedded picture that can't be read")
             : g_strdup_printf("the picture %s, which can't be read, or is not beside it or below",
                               cited));
}

static void check_text(struct audit *audit, const char *text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(GAPS); i++)
        if ((int)rsvg_minor_version < GAPS[i].drawn_since &&
            g_regex_match(audit->patterns[i], text, 0, NULL))
            note(audit, g_strdup(GAPS[i].what));
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match(
        STATIC_REGEX(
            "(?:font-family\\s*[=:]|font\\s*:[^;}]*\\d(?:px|pt|em|%)\\S* )\\s*['\"]?([^'\",;}]+)",
            0),
        text, 0, &match);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        g_hash_table_add(audit->families, g_strstrip(g_match_info_fetch(match, 1)));
}

/* Takes over the value. A picture's megabytes need not be searched. */
static void check_value(struct audit *audit, const xmlNode *node, const xmlChar *name,
                        xmlChar *value)
{
    int length =
        xmlStrEqual(name, BAD_CAST "href") && xmlStrncmp(value, BAD_CAST "data:", 5) == 0 ? 32 : -1;
    g_autofree char *valid = g_utf8_make_valid((const char *)value ?: "",
                                               length < 0 ? -1 : MIN(length, xmlStrlen(value)));
    g_autofree char *text = g_strdup_printf("%s %s=%s", node->name, name, valid);
    check_text(audit, text);
    xmlFree(value);
}

/* Editors that wrap text also place each line in a <tspan>, for programs that can't. */
static void check_plain_text(struct audit *audit, const xmlNode *text)
{
    xmlChar *style = xmlGetProp(text, BAD_CAST "style"), *words = xmlNodeGetContent(text);
    const char *rules = (char *)style ?: "";
    if (g_regex_match(STATIC_REGEX("inline-size\\s*:\\s*[1-9]|shape-inside\\s*:\\s*url", 0), rules,
                      0, NULL))
        note(audit, g_strdup("flowed text"));
    if (words && strchr(g_strstrip((char *)words), '\n') &&
        g_regex_match(STATIC_REGEX("white-space\\s*:\\s*pre", 0), rules, 0, NULL))
        note(audit, g_strdup("line breaks within a text"));
    xmlFree(words);
    xmlFree(style);
}

static void check_element(struct audit *audit, xmlNode *node)
{
    /* Within a switch, something else is drawn in its place. */
    bool has_stand_in =
        xmlStrEqual(node->parent->name, BAD_CAST "switch") && xmlNextElementSibling(node);
    g_autofree char *bare = g_strdup_printf("%s ", node->name);
    if (!has_stand_in && node->children)
        check_text(audit, bare);
    for (xmlAttr *attribute = node->properties; attribute; attribute = attribute->next)
        check_value(audit, node, attribute->name, xmlNodeGetContent((xmlNode *)attribute));
    if (xmlStrEqual(node->name, BAD_CAST "style"))
        check_value(audit, node, BAD_CAST "", xmlNodeGetContent(node));
    bool is_text = xmlStrEqual(node->name, BAD_CAST "text");
    if (is_text && !xmlFirstElementChild(node))
        check_plain_text(audit, node);
    audit->has_text |= is_text;
}

char *svg_audit(xmlDoc *document, char *const *lost_pictures)
{
    g_autoptr(GPtrArray) found = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) families = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct audit audit = {.found = found, families};
    for (char *const *link = lost_pictures; *link; link++)
        note_lost_picture(&audit, *link);
    for (size_t i = 0; i < G_N_ELEMENTS(GAPS); i++)
        audit.patterns[i] = g_regex_new(GAPS[i].pattern, G_REGEX_OPTIMIZE, 0, NULL);
    for (xmlNode *node = xmlDocGetRootElement(document); node; node = svg_next_element(node))
        check_element(&audit, node);
    for (size_t i = 0; i < G_N_ELEMENTS(GAPS); i++)
        g_regex_unref(audit.patterns[i]);
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(families, NULL);
    qsort(names, g_hash_table_size(families), sizeof *names, compare_words);
    for (const char **name = names; audit.has_text && *name; name++)
        if (**name != '/' && !g_str_equal(*name, "inherit") && !fonts_has(*name))
            note(&audit, g_strdup_printf("the font \"%s\", which is not installed", *name));
    if (found->len == 0)
        return NULL;
    g_ptr_array_add(found, NULL);
    g_autofree char *list = g_strjoinv("; ", (char **)found->pdata);
    return g_strdup_printf("this can't be drawn: %s. Export the SVG as a PDF or a PNG", list);
}
