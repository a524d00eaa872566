#include "app/values/values.h"

#include "app/config/declared_values.h"

static GHashTable *create_table(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

/* Each is a line: its name, a tab and its text. */
void values_init(struct values *values, const char *path)
{
    *values = (struct values){create_table(), .path = g_strdup(path)};
    g_autofree char *kept = NULL;
    if (!path || !g_file_get_contents(path, &kept, NULL, NULL))
        return;
    g_auto(GStrv) lines = g_strsplit(kept, "\n", -1);
    for (char **line = lines; *line; line++) {
        const char *tab = strchr(*line, '\t');
        char *text = tab ? declared_values_tidy(tab + 1, NULL) : NULL;
        if (text)
            g_hash_table_insert(values->set, g_strndup(*line, tab - *line), text);
    }
}

void values_finish(struct values *values)
{
    g_hash_table_unref(values->set);
    g_free(values->path);
}

static void copy_entry(void *name, void *text, void *table)
{
    g_hash_table_insert(table, g_strdup(name), g_strdup(text));
}

GHashTable *values_with(GHashTable *set, const char *name, const char *text)
{
    GHashTable *copy = create_table();
    g_hash_table_foreach(set, copy_entry, copy);
    if (text)
        copy_entry((char *)name, (char *)text, copy);
    else
        g_hash_table_remove(copy, name);
    return copy;
}

static void print_entry(void *name, void *text, void *out)
{
    g_string_append_printf(out, "%s\t%s\n", (char *)name, (char *)text);
}

static void save(const struct values *values)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_hash_table_foreach(values->set, print_entry, text);
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents_full(values->path, text->str, (gssize)text->len,
                                  G_FILE_SET_CONTENTS_CONSISTENT, 0600, &error))
        g_warning("values won't outlast a restart: %s", error->message);
}

void values_set(struct values *values, const char *name, const char *text)
{
    if (g_strcmp0(g_hash_table_lookup(values->set, name), text) == 0)
        return;
    G_GNUC_UNUSED g_autoptr(GHashTable) old = values->set; /* the name may be one of its own */
    values->set = values_with(values->set, name, text);
    values->version++;
    if (values->path)
        save(values);
}

void values_keep_declared(struct values *values, const struct config *one,
                          const struct config *other)
{
    g_autoptr(GHashTable) before = g_hash_table_ref(values->set);
    GHashTableIter each;
    g_hash_table_iter_init(&each, before);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);)
        if (!g_hash_table_contains(one->values, name) &&
            !g_hash_table_contains(other->values, name))
            values_set(values, name, NULL);
}
