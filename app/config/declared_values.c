#include "app/config/declared_values.h"

#include <gio/gio.h>

#include "app/config/builder.h"
#include "app/config/template.h"
#include "app/config/types/quotes.h"
#include "base/suggest.h"
#include "base/unicode.h"

char *declared_values_tidy(const char *bytes, GError **error)
{
    g_autofree char *text = g_utf8_validate(bytes, -1, NULL) ? unicode_tidy(bytes) : NULL;
    const char *cause = !text ? "isn't UTF-8"
                        : unicode_has_control(text)
                            ? "holds a line break or another control character"
                        : g_utf8_strlen(text, -1) > CONFIG_MAX_VALUE_CHARACTERS
                            ? "is longer than the limit of 200 characters"
                            : NULL;
    if (cause)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "the value %s", cause);
    return cause ? NULL : g_steal_pointer(&text);
}

/* Why no value can be declared with this name, or NULL. */
static const char *judge_name(const struct config *config, const char *name)
{
    if (!name)
        return "is not a name of up to 40 letters, digits, - and _";
    if (template_is_built_in(name))
        return "is built in; choose another name";
    return g_hash_table_contains(config->values, name) ? "is given twice; keep one" : NULL;
}

static void read_value(struct config *config, const struct entry *entry)
{
    g_autofree char *name = template_name(entry->key);
    const char *objection = judge_name(config, name);
    if (objection) {
        g_autofree char *cited = quote_text(entry->key);
        builder_report(config, SEVERITY_ERROR, entry->origin, "%s %s", cited, objection);
        return;
    }
    bool cut;
    g_autofree char *typed = quotes_unwrap(entry->raw, true, &cut);
    g_autoptr(GError) error = NULL;
    char *text = declared_values_tidy(typed, &error);
    if (!text)
        builder_report(config, SEVERITY_ERROR, entry->origin, "%s: %s", name, error->message);
    else if (cut)
        builder_report(config, SEVERITY_WARNING, entry->origin, QUOTES_CUT_FORMAT, name);
    g_hash_table_insert(config->values, g_steal_pointer(&name), text ?: g_strdup(""));
}

void declared_values_read(struct config *config, const struct section *section)
{
    if (section && section->entries->len > CONFIG_MAX_VALUES) {
        builder_report(config, SEVERITY_ERROR, section->origin,
                       "more values than the limit of 500");
        return;
    }
    for (guint i = 0; section && i < section->entries->len; i++)
        read_value(config, &g_array_index(section->entries, struct entry, i));
}

const char **declared_values_names(const struct config *config)
{
    guint count;
    const char **names = (const char **)g_hash_table_get_keys_as_array(config->values, &count);
    qsort(names, count, sizeof *names, compare_words);
    return names;
}

void declared_values_print(GString *out, const struct config *config)
{
    g_string_append(out, "\n[values]\n");
    g_autofree const char **names = declared_values_names(config);
    for (const char **name = names; *name; name++) {
        g_autofree char *wrapped = quotes_wrap(g_hash_table_lookup(config->values, *name), true);
        g_string_append_printf(out, "%s = %s\n", *name, wrapped);
    }
}
