#include "app/check/audit.h"

#include "base/suggest.h"
#include "files/sandbox.h"

static void audit_connector(const GPtrArray *connectors, const char *name, struct origin origin,
                            GPtrArray *findings)
{
    if (!name || connectors->len == 0)
        return;
    for (guint i = 0; i < connectors->len; i++)
        if (g_ascii_strcasecmp(connectors->pdata[i], name) == 0)
            return;
    g_autofree const char **names = g_new0(const char *, connectors->len + 1);
    memcpy(names, connectors->pdata, connectors->len * sizeof *names);
    g_autofree char *list = list_words(names, "and");
    finding_list_warn(findings, origin, "\"%s\" matches no display; this machine has %s", name,
                      list);
}

static void audit_match(const GPtrArray *devices, const struct input_config *input,
                        GPtrArray *findings)
{
    if (!input->match || devices->len == 0)
        return;
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < devices->len; i++) {
        char **names = devices->pdata[i];
        g_string_append_printf(list, "%s\"%s\"", i ? ", " : "", names[0]);
        for (; *names; names++)
            if (config_input_matches(input, *names))
                return;
    }
    finding_list_warn(findings, input->origin, "[input %s] matches no device; this machine has %s",
                      input->label, list->str);
}

void audit_names(const struct config *config, const struct machine *machine, GPtrArray *findings)
{
    for (guint i = 0; i < config->displays->len; i++) {
        const struct display_config *display = config->displays->pdata[i];
        audit_connector(machine->connectors, display->name, display->origin, findings);
    }
    const struct input_config *plain = config->inputs->pdata[0];
    for (guint i = 0; i < config->inputs->len; i++) {
        const struct input_config *input = config->inputs->pdata[i];
        if (input == plain || input->display != plain->display)
            audit_connector(machine->connectors, input->display, input->origin, findings);
        audit_match(machine->inputs, input, findings);
    }
}

/* One warning stands for all that a folder holds. */
static void audit_folder(const struct config_file *folder, GPtrArray *findings)
{
    g_autoptr(GDir) listing = g_dir_open(folder->path, 0, NULL);
    int count = 0;
    for (const char *name; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder->path, name, NULL);
        if (name[0] == '.' || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
            continue;
        g_autofree char *hindrance = sandbox_judge_own_mode(path);
        count += hindrance != NULL;
    }
    g_autofree char *quoted = g_shell_quote(folder->path);
    if (count > 0)
        finding_list_warn(
            findings, folder->origin,
            "the service won't be allowed to read %d of the files in %s, because of their modes; "
            "run: sudo chmod -R a+rX %s",
            count, folder->path, quoted);
}

/* `told` holds the paths and the hidden folders that have had their warning. */
static void audit_file(const struct config_file *file, GHashTable *told, GPtrArray *findings)
{
    if (!g_hash_table_add(told, file->path))
        return;
    const char *root = sandbox_hidden_root(file->path);
    g_autofree char *place =
        root && g_hash_table_add(told, (char *)root) ? sandbox_describe_root(root) : NULL;
    g_autofree char *mode =
        root ? sandbox_judge_own_mode(file->path) : sandbox_judge_modes(file->path);
    if (place)
        finding_list_warn(findings, file->origin, "the service won't be able to read %s: %s",
                          file->path, place);
    if (mode)
        finding_list_warn(findings, file->origin, "%s", mode);
    audit_folder(file, findings);
}

void audit_files(const struct config *config, const GPtrArray *reachable, GPtrArray *findings)
{
    if (config->empty)
        finding_list_warn(findings, config_origin(config),
                          "the file is empty, so the sign won't take it; write "
                          "[playlist] in it to play the default cards");
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    /* A config elsewhere is on its way to one of the usual places, and only its mode goes along. */
    if (config->path && g_strv_contains(CONFIG_PLACES, config->path)) {
        audit_file(&(struct config_file){config->path, config_origin(config)}, told, findings);
    } else if (config->path && g_file_test(config->path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *mode = sandbox_judge_own_mode(config->path);
        if (mode)
            finding_list_warn(findings, config_origin(config), "%s", mode);
    }
    g_autofree char *of_sign = config->sign_path ? sandbox_judge_own_mode(config->sign_path) : NULL;
    if (of_sign)
        finding_list_warn(findings, config_origin(config), "%s", of_sign);
    for (guint i = 0; i < reachable->len; i++)
        audit_file(reachable->pdata[i], told, findings);
}

static void reach(const struct config *config, const char *name, GHashTable *reached,
                  GPtrArray *queue)
{
    if (name && g_hash_table_add(reached, (char *)name) && config_card(config, name))
        g_ptr_array_add(queue, (void *)config_card(config, name));
}

void audit_reach(const struct config *config, GPtrArray *findings)
{
    if (!config_is_kiosk(config))
        return;
    g_autoptr(GHashTable) reached = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    reach(config, config->kiosk.home, reached, queue);
    if (config->kiosk.home && queue->len == 0)
        finding_list_warn(findings, config_origin(config),
                          "home is [card %s], which can't be shown, so a touch opens nothing",
                          config->kiosk.home);
    for (guint i = 0; i < config->displays->len; i++) {
        g_autoptr(GPtrArray) played = config_display_cards(config, config->displays->pdata[i]);
        for (guint j = 0; j < played->len; j++)
            reach(config, ((struct card_config *)played->pdata[j])->name, reached, queue);
    }
    for (guint i = 0; i < queue->len; i++) {
        const GArray *buttons = ((struct card_config *)queue->pdata[i])->buttons;
        for (guint j = 0; buttons && j < buttons->len; j++)
            reach(config, g_array_index(buttons, struct button_config, j).card, reached, queue);
    }
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        if (!g_hash_table_contains(reached, card->name))
            finding_list_warn(findings, card->origin,
                              "nothing leads to [card %s]; give it a button, or list it in cards",
                              card->name);
    }
}
