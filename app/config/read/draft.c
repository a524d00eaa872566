#include "app/config/read/draft.h"

struct possession {
    void *data;
    GDestroyNotify destroy;
};

static void possession_finish(void *data)
{
    struct possession *possession = data;
    possession->destroy(possession->data);
}

struct config *draft_create(const char *path)
{
    struct config *config = g_atomic_rc_box_new0(struct config);
    config->owned = g_array_new(FALSE, FALSE, sizeof(struct possession));
    g_array_set_clear_func(config->owned, possession_finish);
    config->path = draft_keep(config, g_strdup(path), g_free);
    GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    config->displays = draft_keep(config, g_ptr_array_new(), unref);
    config->inputs = draft_keep(config, g_ptr_array_new(), unref);
    config->cards = draft_keep(config, g_ptr_array_new(), unref);
    config->files = draft_keep(config, g_ptr_array_new_with_free_func(g_free), unref);
    config->findings = draft_keep(config, finding_list_create(), unref);
    return config;
}

void *draft_keep(struct config *config, void *data, GDestroyNotify destroy)
{
    struct possession possession = {data, destroy};
    g_array_append_val(config->owned, possession);
    return data;
}
