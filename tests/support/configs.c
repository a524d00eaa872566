#include "tests/support/configs.h"

#include <ftw.h>
#include <stdio.h>

#include "app/config/read/assemble.h"
#include "app/config/read/draft.h"
#include "tests/support/pictures.h"

struct config *configs_read(const char *text, gssize length)
{
    struct config *config = draft_create("/sign/vitrine.ini");
    assemble(config, text, length < 0 ? strlen(text) : (size_t)length, false);
    finding_list_sort(config->findings);
    return config;
}

char *configs_findings(const struct config *config)
{
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < config->findings->len; i++)
        g_string_append_printf(all, "%s\n",
                               ((struct config_finding *)config->findings->pdata[i])->message);
    return g_string_free(all, FALSE);
}

char *configs_names(const GPtrArray *cards)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < cards->len; i++)
        g_string_append_printf(names, "%s%s", i ? " " : "",
                               ((struct card_config *)cards->pdata[i])->name);
    return g_string_free(names, FALSE);
}

bool configs_read_back(const struct config *config)
{
    g_autofree char *printed = config_print(config);
    g_autoptr(Config) again = configs_read(printed, -1);
    g_autofree char *reprinted = config_print(again), *findings = configs_findings(again);
    bool same = !*findings && g_str_equal(printed, reprinted);
    if (!same)
        g_printerr("%s\n-- reads back as --\n%s\n%s", printed, reprinted, findings);
    return same;
}

static int remove_below(const char *path, const struct stat *status G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *walk)
{
    return walk->level > 0 ? remove(path) : 0;
}

int tree_teardown(void **state)
{
    const struct album *album = *state;
    return nftw(album->folder, remove_below, 8, FTW_DEPTH | FTW_PHYS) | album_teardown(state);
}
