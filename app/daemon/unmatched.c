#include "app/daemon/unmatched.h"

#include "platform/input.h"

/* Takes `complaint`. */
static void warn_once(GHashTable *warned, char *complaint, GStrv real_names)
{
    g_autofree char *names = g_strjoinv(", ", real_names);
    if (g_hash_table_add(warned, complaint))
        g_warning("%s; this machine has %s", complaint, *names ? names : "none");
}

static bool is_listed(const char *name, GStrv names)
{
    while (*names && g_ascii_strcasecmp(*names, name) != 0)
        names++;
    return *names;
}

static void check_displays(const struct config *config, GStrv connectors, GHashTable *warned)
{
    for (unsigned i = 0; i < config->displays->len; i++) {
        const struct display_config *display = config->displays->pdata[i];
        if (display->name && !is_listed(display->name, connectors))
            warn_once(warned, g_strdup_printf("[display %s] matches no display", display->name),
                      connectors);
    }
    for (unsigned i = 0; i < config->inputs->len; i++) {
        const struct input_config *input = config->inputs->pdata[i];
        if (input->display && !is_listed(input->display, connectors))
            warn_once(warned, g_strdup_printf("display = %s matches no display", input->display),
                      connectors);
    }
}

static bool matches_any(const struct input_config *input, const GPtrArray *devices)
{
    bool matched = false;
    for (unsigned i = 0; i < devices->len; i++) {
        const struct input_device *device = devices->pdata[i];
        matched |= config_input_matches(input, device->name);
        for (char **path = device->paths; *path; path++)
            matched |= config_input_matches(input, *path);
    }
    return matched;
}

static void check_inputs(const struct config *config, const GPtrArray *devices, GHashTable *warned)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (unsigned i = 0; i < devices->len; i++) {
        const struct input_device *device = devices->pdata[i];
        g_autofree char *quoted = g_strdup_printf("\"%s\"", device->name);
        g_strv_builder_add(builder, quoted);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    for (unsigned i = 0; i < config->inputs->len; i++) {
        const struct input_config *input = config->inputs->pdata[i];
        if (input->label && !matches_any(input, devices))
            warn_once(warned, g_strdup_printf("[input %s] matches no device", input->label), names);
    }
}

void unmatched_warn(const struct config *config, GStrv connectors, const GPtrArray *devices,
                    GHashTable *warned)
{
    if (*connectors)
        check_displays(config, connectors, warned);
    check_inputs(config, devices, warned);
}
