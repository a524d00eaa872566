#include <stdio.h>

#include "app/check/assets.h"
#include "app/check/audit.h"
#include "app/commands/options.h"
#include "app/config/template.h"
#include "app/schedule/schedule.h"
#include "base/clock.h"

static void print_count(const char *before, guint count, const char *thing)
{
    if (count > 0)
        printf("%s%u %s%s", before, count, thing, count == 1 ? "" : "s");
}

static void print_summary(const struct config *config)
{
    guint errors = finding_list_count(config->findings, SEVERITY_ERROR);
    printf("%s%s%s: ", config->path ?: "built-in config", config->sign_path ? " and " : "",
           config->sign_path ?: "");
    if (errors > 0)
        print_count("", errors, "error");
    else
        printf("OK, with %u card%s", config->cards->len, config->cards->len == 1 ? "" : "s");
    if (errors == 0 && config->demo && config->path)
        fputs(" (the demo's, since it has none of its own)", stdout);
    print_count(" and ", finding_list_count(config->findings, SEVERITY_WARNING), "warning");
    putchar('\n');
}

/* Someone standing in a sign's folder may well take the answer to be about that sign. */
static void point_to_nearby_config(const struct config *config)
{
    g_autofree char *nearby = g_canonicalize_filename(CONFIG_FILE_NAME, NULL);
    if (g_file_test(nearby, G_FILE_TEST_EXISTS) && g_strcmp0(nearby, config->path) != 0)
        fputs("vitrine: to check the config in this folder, add -c " CONFIG_FILE_NAME "\n", stderr);
}

static void print_moment(const struct config *config, const char *display_name, double date)
{
    const struct display_config *display = config_display(config, display_name);
    g_autoptr(GPtrArray) cards = config_display_cards(config, display);
    g_autoptr(GPtrArray) due =
        template_drop_blank_cards(schedule_due_cards(config, cards, date, true), config, NULL);
    bool on = schedule_display_on(config, display, date, true);
    printf("screen: %s\ncards:", on ? "on" : "off");
    for (guint i = 0; i < due->len; i++) {
        const struct card_config *card = due->pdata[i];
        printf("%s %s", i ? "," : "", card->name);
    }
    putchar('\n');
}

int command_check(int argc, char **argv)
{
    g_autofree char *path = NULL, *sign = NULL, *display = NULL, *at = NULL;
    gboolean print = FALSE;
    const GOptionEntry options[] = {
        OPTION_SIGN(&sign),
        {"print", 0, 0, G_OPTION_ARG_NONE, &print, "Write every effective setting as INI", NULL},
        {"at", 0, 0, G_OPTION_ARG_STRING, &at, "Say what is on at this local time",
         "\"2027-03-28 07:30\""},
        OPTION_DISPLAY(&display),
        {0},
    };
    const struct usage usage = {.command = "check",
                                .summary = "Checks the config, its pictures and its glyphs.",
                                .options = options,
                                .config = &path};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;
    if (print && at)
        return options_misused("give --print or --at, not both");

    g_autoptr(Config) config = config_load(&(struct config_choice){path, .sign = sign});
    double date = 0;
    g_autoptr(GError) error = NULL;
    if (at && !schedule_parse_time(config, at, &date, &error))
        return options_misused("--at: %s", error->message);
    struct machine machine;
    machine_init(&machine);
    audit_names(config, &machine, config->findings);
    machine_finish(&machine);
    g_autoptr(Files) files = files_create(NULL);
    assets_check(config, files, true, config->findings, NULL);
    g_autoptr(GPtrArray) reachable = g_ptr_array_new();
    for (guint i = 0; i < config->files->len; i++)
        if (!files_timed_out(files, ((struct config_file *)config->files->pdata[i])->path))
            g_ptr_array_add(reachable, config->files->pdata[i]);
    audit_files(config, reachable, config->findings);
    audit_reach(config, config->findings);
    audit_dates(config, clock_date(), config->findings);
    finding_list_sort(config->findings);
    options_print_findings(config);
    if (!path)
        point_to_nearby_config(config);
    if (print) {
        g_autofree char *text = config_print(config);
        fputs(text, stdout);
    } else if (at) {
        print_moment(config, display, date);
    } else {
        print_summary(config);
    }
    return options_flush(config_has_errors(config) ? EXIT_FAILURE : EXIT_SUCCESS);
}
