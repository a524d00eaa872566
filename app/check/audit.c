#include "app/check/audit.h"

#include <libudev.h>

#include "app/schedule/schedule.h"
#include "base/suggest.h"
#include "files/sandbox.h"

#define warn(...) finding_list_add(findings, config->path, SEVERITY_WARNING, __VA_ARGS__)

static GStrv describe_input(struct udev_device *device)
{
    const char *name = udev_device_get_sysattr_value(udev_device_get_parent(device), "name");
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_strv_builder_add_many(names, name ?: "", udev_device_get_devnode(device), NULL);
    struct udev_list_entry *link;
    udev_list_entry_foreach(link, udev_device_get_devlinks_list_entry(device))
        g_strv_builder_add(names, udev_list_entry_get_name(link));
    return g_strv_builder_end(names);
}

void machine_init(struct machine *machine)
{
    *machine = (struct machine){g_ptr_array_new_with_free_func(g_free),
                                g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    struct udev *udev = udev_new();
    struct udev_enumerate *devices = udev_enumerate_new(udev);
    udev_enumerate_add_match_subsystem(devices, "drm");
    udev_enumerate_add_match_subsystem(devices, "input");
    udev_enumerate_add_match_sysname(devices, "card*-*");
    udev_enumerate_add_match_sysname(devices, "event*");
    udev_enumerate_scan_devices(devices);
    struct udev_list_entry *entry;
    udev_list_entry_foreach(entry, udev_enumerate_get_list_entry(devices))
    {
        struct udev_device *device =
            udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
        if (!device)
            continue;
        const char *dash = strchr(udev_device_get_sysname(device), '-');
        if (dash)
            g_ptr_array_add(machine->connectors, g_strdup(dash + 1));
        else
            g_ptr_array_add(machine->inputs, describe_input(device));
        udev_device_unref(device);
    }
    udev_enumerate_unref(devices);
    udev_unref(udev);
}

void machine_finish(struct machine *machine)
{
    g_clear_pointer(&machine->connectors, g_ptr_array_unref);
    g_clear_pointer(&machine->inputs, g_ptr_array_unref);
}

static void audit_connector(const struct config *config, const GPtrArray *connectors,
                            const char *name, int line, GPtrArray *findings)
{
    if (!name || connectors->len == 0)
        return;
    for (guint i = 0; i < connectors->len; i++)
        if (g_ascii_strcasecmp(connectors->pdata[i], name) == 0)
            return;
    g_autofree const char **names = g_new0(const char *, connectors->len + 1);
    memcpy(names, connectors->pdata, connectors->len * sizeof *names);
    g_autofree char *list = list_words(names, "and");
    warn(line, "\"%s\" matches no display; this machine has %s", name, list);
}

static void audit_match(const struct config *config, const GPtrArray *devices,
                        const struct input_config *input, GPtrArray *findings)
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
    warn(input->line, "[input %s] matches no device; this machine has %s", input->label, list->str);
}

void audit_names(const struct config *config, const struct machine *machine, GPtrArray *findings)
{
    for (guint i = 0; i < config->displays->len; i++) {
        const struct display_config *display = config->displays->pdata[i];
        audit_connector(config, machine->connectors, display->name, display->line, findings);
    }
    const struct input_config *plain = config->inputs->pdata[0];
    for (guint i = 0; i < config->inputs->len; i++) {
        const struct input_config *input = config->inputs->pdata[i];
        if (input == plain || input->display != plain->display)
            audit_connector(config, machine->connectors, input->display, input->line, findings);
        audit_match(config, machine->inputs, input, findings);
    }
}

/* One warning stands for all that a folder holds. */
static void audit_folder(const struct config *config, const struct config_file *folder,
                         GPtrArray *findings)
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
        warn(folder->line,
             "the service won't be allowed to read %d of the files in %s, because of their modes; "
             "run: sudo chmod -R a+rX %s",
             count, folder->path, quoted);
}

/* `told` holds the paths and the hidden folders that have had their warning. */
static void audit_file(const struct config *config, const struct config_file *file,
                       GHashTable *told, GPtrArray *findings)
{
    if (!g_hash_table_add(told, file->path))
        return;
    const char *root = sandbox_hidden_root(file->path);
    g_autofree char *place =
        root && g_hash_table_add(told, (char *)root) ? sandbox_describe_root(root) : NULL;
    g_autofree char *mode =
        root ? sandbox_judge_own_mode(file->path) : sandbox_judge_modes(file->path);
    if (place)
        warn(file->line, "the service won't be able to read %s: %s", file->path, place);
    if (mode)
        warn(file->line, "%s", mode);
    audit_folder(config, file, findings);
}

void audit_files(const struct config *config, GPtrArray *findings)
{
    if (config->empty)
        warn(0, "the file is empty, so a sign that is running won't take it");
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    /* A config elsewhere is on its way to one of the usual places, and only its mode goes along. */
    if (config->path && g_strv_contains(CONFIG_PLACES, config->path)) {
        audit_file(config, &(struct config_file){config->path, 0}, told, findings);
    } else if (config->path && g_file_test(config->path, G_FILE_TEST_IS_REGULAR)) {
        g_autofree char *mode = sandbox_judge_own_mode(config->path);
        if (mode)
            warn(0, "%s", mode);
    }
    for (guint i = 0; i < config->files->len; i++)
        audit_file(config, config->files->pdata[i], told, findings);
}

/* "sat,sun" on one line and "9:00-14:00" on the next add up; they don't narrow each other. */
static void audit_split_hours(const struct config *config, const GArray *spans, int line,
                              GPtrArray *findings)
{
    bool only_days = false, only_times = false;
    for (guint i = 0; spans && i < spans->len; i++) {
        const struct span *span = &g_array_index(spans, struct span, i);
        bool all_day = span->end - span->start == DAY_MINUTES;
        only_days |= all_day && span->days != EVERY_DAY;
        only_times |= !all_day && span->days == EVERY_DAY;
    }
    if (only_days && only_times)
        warn(line,
             "times without days are for every day, and days without times for all day; "
             "if they belong together, write them on one line, as in \"sat,sun 09:00-14:00\"");
}

void audit_dates(const struct config *config, double date, GPtrArray *findings)
{
    audit_split_hours(config, config->schedule.timetable.spans, 0, findings);
    for (guint i = 0; i < config->cards->len; i++) {
        const struct card_config *card = config->cards->pdata[i];
        audit_split_hours(config, card->timetable.spans, card->line, findings);
        if (!schedule_ever_due(config, card, date))
            warn(card->line,
                 "[card %s] will never be due again: its dates have passed, or its hours lie "
                 "outside them or outside [schedule]",
                 card->name);
    }
}
