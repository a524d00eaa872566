#include "app/config/builder.h"

struct owned_value {
    void *data;
    GDestroyNotify destroy;
};

static void owned_value_finish(void *data)
{
    struct owned_value *owned_value = data;
    owned_value->destroy(owned_value->data);
}

struct config *builder_create(const char *path)
{
    struct config *config = g_atomic_rc_box_new0(struct config);
    config->owned = g_array_new(FALSE, FALSE, sizeof(struct owned_value));
    g_array_set_clear_func(config->owned, owned_value_finish);
    config->path = builder_keep(config, g_strdup(path), g_free);
    GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    config->displays = builder_keep(config, g_ptr_array_new(), unref);
    config->inputs = builder_keep(config, g_ptr_array_new(), unref);
    config->cards = builder_keep(config, g_ptr_array_new(), unref);
    config->declared = builder_keep(config, g_ptr_array_new(), unref);
    config->files = builder_keep(config, g_ptr_array_new_with_free_func(g_free), unref);
    config->values =
        builder_keep(config, g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                     (GDestroyNotify)g_hash_table_unref);
    config->findings = builder_keep(config, finding_list_create(), unref);
    return config;
}

void *builder_keep(struct config *config, void *data, GDestroyNotify destroy)
{
    struct owned_value owned_value = {data, destroy};
    g_array_append_val(config->owned, owned_value);
    return data;
}

void *builder_keep_copy(struct config *config, const void *fields, size_t size)
{
    return builder_keep(config, g_memdup2(fields, size), g_free);
}
