#include "app/config/template.h"

#include <gio/gio.h>
#include <langinfo.h>
#include <math.h>

#include "base/keyword.h"
#include "base/regex.h"
#include "base/suggest.h"
#include "base/unicode.h"
#include "effects/text/slot.h"

enum { SAMPLE_DATE = 1798798200 /* 2027-01-01 10:10 UTC */, MINUTE = 60, HOUR = 3600 };
/* Comparing each of thousands of words with hundreds of names would take seconds. */
enum { SLIPS_TRIED = 3 };

char *template_name(const char *typed)
{
    g_autofree char *folded = unicode_fold(typed);
    bool valid = g_regex_match(STATIC_REGEX("^[\\pL\\pM\\pN _-]{1,40}$", 0), folded, 0, NULL);
    return valid ? keyword_spelling(folded) : NULL;
}

bool template_is_built_in(const char *name)
{
    return g_str_equal(name, "time") || g_str_equal(name, "date");
}

/* No code gives the language's own time without its seconds. */
static const char *usual_codes(const char *name)
{
    bool twelve_hours = g_regex_match(STATIC_REGEX("%-?[rIl]", 0), nl_langinfo(T_FMT), 0, NULL);
    return g_str_equal(name, "date") ? "%x" : twelve_hours ? "%-I:%M %p" : "%H:%M";
}

static char *format_time(const struct config *config, double date, const char *codes)
{
    return g_strdelimit(config_format_time(config, date, codes) ?: g_strdup(""), "\n\t", ' ');
}

static void append_clock(GString *out, const char *codes, struct expansion *expansion)
{
    const struct config *config = expansion->config;
    const struct live_values *live = expansion->live;
    double date = live && !isnan(live->date) ? floor(live->date) : SAMPLE_DATE;
    g_autofree char *of_day = format_time(config, date, "%H %M %S"),
                    *now = format_time(config, date, codes);
    char *rest = of_day;
    double midnight = date;
    for (int unit = HOUR; unit > 0; unit /= MINUTE)
        midnight -= (double)(unit * strtol(rest, &rest, 10));
    /* Both have two digits in the hour. */
    double morning_date = midnight + 10.5 * HOUR, evening_date = midnight + 22.5 * HOUR;
    g_autofree char *morning = format_time(config, morning_date, codes),
                    *evening = format_time(config, evening_date, codes),
                    *a_second_later = format_time(config, morning_date + 1, codes),
                    *later = format_time(config, morning_date + HOUR + MINUTE, codes);
    bool ticks = !g_str_equal(morning, a_second_later);
    expansion->period = ticks || expansion->period == 1 ? 1 : MINUTE;
    if (live && !live->date_sure)
        return;
    if (expansion->slots && (ticks || !g_str_equal(morning, later)))
        g_string_append_printf(out, SLOT_START "%s" SLOT_SAMPLE "%s" SLOT_SAMPLE "%s" SLOT_END, now,
                               morning, evening);
    else
        g_string_append(out, now);
}

static bool are_codes(const struct config *config, const char *codes)
{
    g_autofree char *sample = config_format_time(config, SAMPLE_DATE, codes);
    return sample && strchr(codes, '%');
}

static void note_slip(const char *whole, const char *name, struct expansion *expansion)
{
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(expansion->config->values, NULL);
    const char *near = template_is_built_in(name) ? (*name == 't' ? "time:%H:%M" : "date:%A %-d %B")
                                                  : suggest_nearest(name, names);
    if (near)
        g_string_printf(expansion->notes,
                        "%s stands for nothing, and is shown as typed; did you mean {%s}?", whole,
                        near);
}

static gboolean replace(const GMatchInfo *match, GString *out, void *data)
{
    struct expansion *expansion = data;
    g_autofree char *whole = g_match_info_fetch(match, 0), *typed = g_match_info_fetch(match, 2),
                    *name = template_name(typed), *tail = g_match_info_fetch(match, 3);
    const char *codes = tail && *tail ? tail + 1 : NULL;
    GHashTable *set = expansion->live ? expansion->live->set : NULL;
    const char *declared =
        name && !codes ? g_hash_table_lookup(expansion->config->values, name) : NULL;
    bool known = declared || (name && template_is_built_in(name) &&
                              (!codes || are_codes(expansion->config, codes)));
    bool doubled = whole[1] == '{';
    if (name && !known && !doubled && expansion->notes && !expansion->notes->len &&
        expansion->unknown++ < SLIPS_TRIED)
        note_slip(whole, name, expansion);
    if (!known)
        g_string_append(out, whole);
    else if (doubled)
        g_string_append_len(out, whole + 1, (gssize)strlen(whole) - 2);
    else if (declared)
        g_string_append(out, (set ? g_hash_table_lookup(set, name) : NULL) ?: declared);
    else
        append_clock(out, codes ?: usual_codes(name), expansion);
    expansion->found |= declared && !doubled && g_strcmp0(name, expansion->sought) == 0;
    expansion->has_placeholders |= known && !doubled;
    return false;
}

char *template_expand(const char *text, struct expansion *expansion)
{
    if (!text || !strchr(text, '{'))
        return g_strdup(text);
    const GRegex *placeholder =
        STATIC_REGEX("(\\{)?\\{([^{}:\\t]{1,60})(:[^{}\\t]{0,60})?\\}(?(1)\\})", 0);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) all = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_autofree char *filled =
            g_regex_replace_eval(placeholder, *line, -1, 0, 0, replace, expansion, NULL);
        if (*unicode_skip_space(filled) || g_str_equal(filled, *line))
            g_string_append_printf(all, "\n%s", filled);
    }
    return *unicode_skip_space(all->str) ? g_strdup(all->str + 1) : NULL;
}

bool template_card_fits(const struct card_config *card, struct expansion *expansion, GError **error)
{
    const struct {
        const char *key, *text;
        long most;
    } parts[] = {{"text", card->words.text, CONFIG_MAX_TEXT_CHARACTERS},
                 {"detail", card->words.detail, CONFIG_MAX_TEXT_CHARACTERS},
                 {"row", card->words.row, CONFIG_MAX_ROW_CHARACTERS},
                 {"qr", card->qr, CONFIG_MAX_QR_BYTES}};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *filled = template_expand(parts[i].text, expansion);
        bool in_bytes = parts[i].text == card->qr;
        if (!filled ||
            (in_bytes ? (long)strlen(filled) : g_utf8_strlen(filled, -1)) <= parts[i].most)
            continue;
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "with its values, the %s of [card %s] is past the limit of %ld %s",
                    parts[i].key, card->name, parts[i].most, in_bytes ? "bytes" : "characters");
        return false;
    }
    return true;
}

static bool is_blank(const struct card_config *card, struct expansion *expansion)
{
    bool blank = card->has_placeholders && !card_has_picture(card) && !card->buttons;
    const char *const parts[] = {card->words.text, card->words.detail, card->words.row, card->qr};
    for (size_t i = 0; blank && i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *filled = template_expand(parts[i], expansion);
        blank = !filled;
    }
    return blank;
}

GPtrArray *template_drop_blank_cards(GPtrArray *cards, const struct config *config,
                                     const struct live_values *live)
{
    GPtrArray *others = g_ptr_array_new();
    for (guint i = 0; i < cards->len; i++)
        if (!is_blank(cards->pdata[i], &(struct expansion){.config = config, .live = live}))
            g_ptr_array_add(others, cards->pdata[i]);
    bool any = others->len > 0;
    g_ptr_array_unref(any ? cards : others);
    return any ? others : cards;
}
