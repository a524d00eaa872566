#include "app/config/read/fill.h"

#include "app/config/read/draft.h"
#include "app/config/read/quotes.h"
#include "app/config/read/value.h"
#include "app/config/read/words.h"
#include "app/config/sections.h"

static struct value value_for(const struct filler *filler, const struct setting *setting,
                              void *fields)
{
    return (struct value){.setting = setting,
                          .field = (char *)fields + setting->offset,
                          .config = filler->config,
                          .card_names = filler->card_names};
}

void fill_defaults(const struct filler *filler, const struct setting *settings, void *fields)
{
    for (const struct setting *setting = settings; setting->key; setting++) {
        struct value value = value_for(filler, setting, fields);
        value.text = setting->initial;
        g_autoptr(GError) error = NULL;
        if (value.text && !value_type_of(setting)->parse(&value, &error))
            g_error("the default of %s: %s", setting->key, error->message);
    }
}

static bool has_control_character(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (*text != '\t' && g_unichar_iscntrl(g_utf8_get_char(text)))
            return true;
    return false;
}

static bool read_entry(struct value value, const struct entry *entry)
{
    const struct setting *setting = value.setting;
    const struct value_type *type = value_type_of(setting);
    bool is_text = setting->type == SETTING_TEXT, cut;
    g_autofree char *text = quotes_unwrap(entry->raw, type->prose, &cut);
    value.text = text;
    value.line = entry->line;

    g_autoptr(GError) error = NULL;
    if (!is_text && !*words_skip_space(text)) {
        draft_report(value.config, SEVERITY_FAULT, entry->line,
                     "%s has no value; give it one, or remove the line", setting->key);
        return false;
    }
    if (has_control_character(text))
        words_refuse(&error, text, "holds a control character");
    else if (type->parse(&value, &error) && is_text && cut)
        draft_report(value.config, SEVERITY_WARNING, entry->line,
                     "%s: \" ; \" starts a comment; to show all of the line, put it in quotes",
                     setting->key);
    /* A wrong number is often a right one in another unit. */
    bool explain = setting->type == SETTING_NUMBER;
    if (error)
        draft_report(value.config, SEVERITY_FAULT, entry->line, "%s: %s%s%s", setting->key,
                     error->message, explain ? ". " : "", explain ? setting->help : "");
    return !error;
}

static bool read_setting(struct value value, const struct section *section)
{
    const struct setting *setting = value.setting;
    const struct entry *first = NULL;
    bool sound = true;
    for (guint i = 0; i < section->entries->len; i++) {
        const struct entry *entry = &g_array_index(section->entries, struct entry, i);
        if (!words_is(entry->key, setting->key))
            continue;
        if (!sound && finding_list_is_full(value.config->findings))
            break;
        value.repeated = first != NULL;
        if (first && !value_type_of(setting)->repeats) {
            draft_report(value.config, SEVERITY_FAULT, entry->line,
                         "%s is given twice, first on line %d; keep one", setting->key,
                         first->line);
            sound = false;
        } else {
            sound &= read_entry(value, entry);
        }
        first = first ?: entry;
    }
    if (sound && first && setting->type == SETTING_TEXT &&
        !*words_skip_space(*(char **)value.field)) {
        draft_report(value.config, SEVERITY_FAULT, first->line, "%s has nothing to show",
                     setting->key);
        return false;
    }
    return sound;
}

void fill_given(const struct filler *filler, struct section *section,
                const struct setting *settings, void *fields)
{
    for (const struct setting *setting = settings; setting->key; setting++)
        if (!read_setting(value_for(filler, setting, fields), section) && setting->content)
            section->spoiled = true;
}

static bool declares(const struct setting *settings, const char *key)
{
    for (; settings && settings->key; settings++)
        if (words_is(key, settings->key))
            return true;
    return false;
}

/* Where a key that is out of place would be at home, or NULL. Free it. */
static char *find_home(const char *key)
{
    const struct setting *const tables[] = {
        [SECTION_DISPLAY] = DISPLAY_SETTINGS,   [SECTION_INPUT] = INPUT_SETTINGS,
        [SECTION_PLAYLIST] = PLAYLIST_SETTINGS, [SECTION_SCHEDULE] = SCHEDULE_SETTINGS,
        [SECTION_CARD] = CARD_SETTINGS,
    };
    for (size_t kind = 0; kind < G_N_ELEMENTS(tables); kind++)
        if (declares(tables[kind], key))
            return g_strdup_printf("[%s%s]", SECTION_WORDS[kind],
                                   kind == SECTION_CARD ? " NAME" : "");
    for (const struct effect *const *effect = EFFECTS; *effect; effect++)
        if (declares((*effect)->settings, key))
            return g_strdup_printf("a card with effect = %s", (*effect)->name);
    return NULL;
}

static char *describe_unknown(const char *key, const struct setting *settings,
                              const struct setting *more)
{
    g_autofree char *home = find_home(key);
    if (home)
        return g_strdup_printf("unknown key \"%s\" here; it belongs in %s", key, home);
    g_autoptr(GPtrArray) known = g_ptr_array_new();
    for (; settings->key; settings++)
        g_ptr_array_add(known, (char *)settings->key);
    for (; more && more->key; more++)
        g_ptr_array_add(known, (char *)more->key);
    g_ptr_array_add(known, NULL);
    return words_unknown("key", key, (const char **)known->pdata);
}

void fill_refuse_unknown(const struct filler *filler, struct section *section,
                         const struct setting *settings, const struct setting *more)
{
    for (guint i = 0; i < section->entries->len; i++) {
        const struct entry *entry = &g_array_index(section->entries, struct entry, i);
        if (declares(settings, entry->key) || declares(more, entry->key))
            continue;
        section->spoiled = true;
        if (finding_list_is_full(filler->config->findings))
            return;
        g_autofree char *cause = describe_unknown(entry->key, settings, more);
        draft_report(filler->config, SEVERITY_FAULT, entry->line, "%s", cause);
    }
}
