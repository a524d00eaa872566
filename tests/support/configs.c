#include "tests/support/configs.h"

#include <stdio.h>

#include "app/check/assets.h"
#include "app/config/sections.h"
#include "tests/support/pictures.h"

struct config *configs_read(const char *text, gssize length)
{
    return config_parse("/sign/vitrine.ini", text, length < 0 ? strlen(text) : (size_t)length);
}

void configs_check(struct config *config)
{
    g_autoptr(Files) files = files_create(NULL);
    assets_check(config, files, true, config->findings, NULL);
    finding_list_sort(config->findings);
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
    bool same = !config_has_errors(again) && again->findings->len <= config->findings->len &&
                g_str_equal(printed, reprinted);
    if (!same)
        g_printerr("%s\n-- reads back as --\n%s\n%s", printed, reprinted, findings);
    return same;
}

bool configs_behaves(const struct config *config)
{
    for (guint i = 0; i < config->findings->len; i++) {
        const char *message = ((struct config_finding *)config->findings->pdata[i])->message;
        if (!g_utf8_validate(message, -1, NULL) || strpbrk(message, "\n\r\033") ||
            !g_str_has_prefix(message, config->path))
            return false;
    }
    return config_has_errors(config) || configs_read_back(config);
}

static void declare(GArray *all, const struct setting *settings, const char *title,
                    const char *opening)
{
    for (; settings->key; settings++) {
        struct declared declared = {.setting = settings};
        g_strlcpy(declared.title, title, sizeof declared.title);
        g_strlcpy(declared.opening, g_str_equal(settings->key, "effect") ? "[card a]\n" : opening,
                  sizeof declared.opening);
        g_array_append_val(all, declared);
    }
}

GArray *configs_declared(void)
{
    GArray *all = g_array_new(FALSE, FALSE, sizeof(struct declared));
    declare(all, DISPLAY_SETTINGS, "[display]", "[display]\n");
    declare(all, INPUT_SETTINGS, "[input]", "[input]\n");
    declare(all, PLAYLIST_SETTINGS, "[playlist]", "[playlist]\n");
    declare(all, SCHEDULE_SETTINGS, "[schedule]", "[schedule]\n");
    declare(all, KIOSK_SETTINGS, "[kiosk]", "[kiosk]\n");
    declare(all, USB_SETTINGS, "[usb]", "[usb]\n");
    declare(all, CARD_SETTINGS, "[card NAME]", "[card a]\n");
    for (const struct effect *const *effect = EFFECTS; *effect; effect++) {
        g_autofree char *opening = g_strdup_printf("[card a]\neffect = %s\n", (*effect)->name);
        declare(all, (*effect)->settings, (*effect)->name, opening);
    }
    return all;
}
