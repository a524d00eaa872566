#include "app/config/apply_settings.h"

#include "app/config/builder.h"
#include "app/config/hints.h"
#include "app/config/sections.h"
#include "app/config/types/quotes.h"
#include "app/config/types/types.h"
#include "base/keyword.h"
#include "base/suggest.h"
#include "base/unicode.h"

static struct value value_for(const struct applier *applier, const struct setting *setting,
                              void *fields)
{
    return (struct value){.setting = setting,
                          .field = (char *)fields + setting->offset,
                          .config = applier->config,
                          .card_names = applier->card_names};
}

void apply_defaults(const struct applier *applier, const struct setting *settings, void *fields)
{
    for (const struct setting *setting = settings; setting->key; setting++) {
        struct value value = value_for(applier, setting, fields);
        value.text = setting->initial;
        g_autoptr(GError) error = NULL;
        if (value.text && !value_type_of(setting)->parse(&value, &error))
            g_error("the default of %s: %s", setting->key, error->message);
    }
}

static bool is_lines(const struct setting *setting)
{
    return setting->type == SETTING_TEXT || setting->type == SETTING_ROWS;
}

/* For a value that a comment has ended. */
static void warn_of_comment(struct value value, const struct entry *entry)
{
    const struct value_type *type = value_type_of(value.setting);
    if (type->shown)
        builder_report(value.config, SEVERITY_WARNING, entry->origin, QUOTES_CUT_FORMAT,
                       value.setting->key);
    const char *mark = strstr(entry->raw, " ;");
    /* Hours and dates repeat, and "; weekdays" or "; Christmas" after them is a true comment. */
    if (!type->list || !mark || (type->repeats && !strpbrk(mark, "0123456789")))
        return;
    union {
        void *pointer;
        struct choice_list choices;
    } scratch = {0};
    g_autofree char *comment = quotes_unwrap(mark + 2, false, NULL), *cited = quote_text(comment);
    struct value more = value;
    more.text = comment;
    more.field = &scratch;
    if (type->parse(&more, NULL))
        value_warn(&value,
                   "is all that counts, since \" ;\" starts a comment; to count %s too, put a "
                   "comma before it, or else start the comment with #",
                   cited);
}

static bool read_entry(struct value value, const struct entry *entry)
{
    const struct setting *setting = value.setting;
    const struct value_type *type = value_type_of(setting);
    bool cut;
    g_autofree char *text = quotes_unwrap(entry->raw, type->prose, &cut);
    value.text = text;
    value.origin = entry->origin;

    g_autoptr(GError) error = NULL;
    if (!is_lines(setting) && !*unicode_skip_space(text)) {
        builder_report(value.config, SEVERITY_ERROR, entry->origin,
                       "%s has no value; give it one, or remove the line", setting->key);
        return false;
    }
    GPtrArray *findings = value.config->findings;
    guint before = findings->len;
    if (unicode_has_control(text))
        refuse_text(&error, text, "holds a control character");
    else if (type->parse(&value, &error) && cut)
        warn_of_comment(value, entry);
    const char *doubt = !error && is_lines(setting) ? quotes_doubt(entry->raw, text) : NULL;
    if (doubt)
        value_warn(&value, "%s", doubt);
    if (!error)
        return true;
    g_ptr_array_set_size(findings, (int)before); /* its warnings were about a wrong reading */
    g_autofree char *folded = unicode_fold(text);
    /* A wrong number is often a right one in another unit. */
    const char *hint =
        setting->type == SETTING_NUMBER ? setting->help : hint_for_value(setting->key, folded);
    builder_report(value.config, SEVERITY_ERROR, entry->origin, "%s: %s%s%s", setting->key,
                   error->message, hint ? ". " : "", hint ?: "");
    return false;
}

static bool read_setting(struct value value, const struct section *section)
{
    const struct setting *setting = value.setting;
    const struct entry *first = NULL;
    bool valid = true;
    for (guint i = 0; i < section->entries->len; i++) {
        const struct entry *entry = &g_array_index(section->entries, struct entry, i);
        if (!keyword_is(entry->key, setting->key))
            continue;
        if (!valid && finding_list_is_full(value.config->findings))
            break;
        if (setting->per_card && !section->name) {
            builder_report(value.config, SEVERITY_ERROR, entry->origin,
                           "%s can't be a default for every card; give this card a name, as in "
                           "[card welcome]",
                           setting->key);
            return false;
        }
        value.repeated = first != NULL;
        if (first && !value_type_of(setting)->repeats) {
            builder_report(value.config, SEVERITY_ERROR, entry->origin,
                           "%s is given twice, first on line %d; keep one", setting->key,
                           first->origin.line);
            valid = false;
        } else {
            valid &= read_entry(value, entry);
        }
        first = first ?: entry;
    }
    if (valid && first && is_lines(setting) && !*unicode_skip_space(*(char **)value.field)) {
        builder_report(value.config, SEVERITY_ERROR, first->origin, "%s has nothing to show",
                       setting->key);
        return false;
    }
    return valid;
}

void apply_entries(const struct applier *applier, struct section *section,
                   const struct setting *settings, void *fields)
{
    for (const struct setting *setting = settings; setting->key; setting++)
        if (!read_setting(value_for(applier, setting, fields), section) && setting->content)
            section->invalid = true;
}

static bool declares(const struct setting *settings, const char *key)
{
    for (; settings && settings->key; settings++)
        if (keyword_is(key, settings->key))
            return true;
    return false;
}

/* Where a key that is out of place would be at home, or NULL. Free it. */
static char *find_home(const char *key)
{
    const struct setting *const tables[] = {
        [SECTION_DISPLAY] = DISPLAY_SETTINGS,   [SECTION_INPUT] = INPUT_SETTINGS,
        [SECTION_PLAYLIST] = PLAYLIST_SETTINGS, [SECTION_SCHEDULE] = SCHEDULE_SETTINGS,
        [SECTION_KIOSK] = KIOSK_SETTINGS,       [SECTION_USB] = USB_SETTINGS,
        [SECTION_CARD] = CARD_SETTINGS,
    };
    for (size_t kind = 0; kind < G_N_ELEMENTS(tables); kind++)
        if (declares(tables[kind], key))
            return g_strdup_printf("[%s%s]", SECTION_WORDS[kind],
                                   kind == SECTION_CARD ? " NAME" : "");
    for (const struct effect *const *effect = EFFECTS; *effect; effect++)
        if (declares((*effect)->settings, key))
            return g_strdup("[card NAME]");
    return NULL;
}

static char *describe_unknown(enum section_kind kind, const char *key,
                              const struct setting *const *tables)
{
    const char *hint = hint_for_key(kind, key);
    g_autofree char *home = find_home(key), *cited = quote_text(key);
    if (hint)
        return g_strdup_printf("unknown key %s; %s", cited, hint);
    /* Moved there, a line that was meant for one card would change them all. */
    if (home && kind == SECTION_CARD)
        return g_strdup_printf(
            "unknown key %s here; a card has no such setting, only the whole sign, in %s", cited,
            home);
    if (home)
        return g_strdup_printf("unknown key %s here; it belongs in %s", cited, home);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (; *tables; tables++)
        for (const struct setting *setting = *tables; setting->key; setting++)
            g_ptr_array_add(known, (char *)setting->key);
    g_ptr_array_add(known, NULL);
    return suggest_for_unknown("key", key, (const char **)known->pdata);
}

void refuse_unknown_keys(const struct applier *applier, struct section *section,
                         const struct setting *const *tables)
{
    for (guint i = 0; i < section->entries->len; i++) {
        const struct entry *entry = &g_array_index(section->entries, struct entry, i);
        const struct setting *const *table = tables;
        while (*table && !declares(*table, entry->key))
            table++;
        if (*table)
            continue;
        section->invalid = true;
        if (finding_list_is_full(applier->config->findings))
            return;
        g_autofree char *cause = describe_unknown(section->kind, entry->key, tables);
        builder_report(applier->config, SEVERITY_ERROR, entry->origin, "%s", cause);
    }
}
