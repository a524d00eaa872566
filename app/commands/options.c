#include "app/commands/options.h"

#include <errno.h>
#include <stdio.h>

G_GNUC_PRINTF(1, 0) static void complain(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    fprintf(stderr, "%s: %s\n", g_get_prgname(), message);
}

int options_misused(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return EXIT_USAGE;
}

int options_failed(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    complain(format, arguments);
    va_end(arguments);
    return EXIT_FAILURE;
}

int options_flush(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    return options_failed("can't write the output: %s", g_strerror(errno));
}

static GOptionContext *create_context(const struct usage *usage, char ***arguments, char ***configs)
{
    GOptionContext *context = g_option_context_new(NULL);
    g_option_context_set_summary(context, usage->summary);
    g_option_context_set_strict_posix(context, usage->value != NULL);
    const GOptionEntry config[] = {
        {"config", 'c', 0, G_OPTION_ARG_FILENAME_ARRAY, configs, "Read this config", "FILE"},
        {0},
    };
    if (usage->config)
        g_option_context_add_main_entries(context, config, NULL);
    if (usage->options)
        g_option_context_add_main_entries(context, usage->options, NULL);
    const GOptionEntry remaining[] = {
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, arguments, NULL,
         usage->argument_name},
        {0},
    };
    g_option_context_add_main_entries(context, remaining, NULL);
    return context;
}

bool options_parse(int argc, char **argv, const struct usage *usage)
{
    g_auto(GStrv) arguments = NULL, configs = NULL;
    g_autoptr(GOptionContext) context = create_context(usage, &arguments, &configs);
    g_autoptr(GError) error = NULL;
    g_autofree char *program = g_strdup(g_get_prgname());
    g_autofree char *called = g_strjoin(" ", program, usage->command, NULL);
    g_set_prgname(called); /* for the first line of --help */
    g_option_context_parse(context, &argc, &argv, &error);
    g_set_prgname(program);

    const char *name = usage->argument_name;
    guint count = arguments ? g_strv_length(arguments) : 0, most = usage->value ? 2 : name ? 1 : 0;
    g_autofree char *problem = NULL;
    if (error)
        problem = g_strdup(error->message);
    else if (configs && configs[1])
        problem = g_strdup("-c is given twice, and only one config can be read");
    else if (count > most)
        problem = g_strdup_printf("unexpected argument \"%s\"", arguments[most]);
    else if (count == 0 && name && name[0] != '[')
        problem = g_strdup_printf("%.*s is missing", (int)strcspn(name, " "), name);
    if (problem) {
        options_misused("%s; see \"%s --help\"", problem, called);
        return false;
    }
    if (count > 0)
        *usage->argument = g_strdup(arguments[0]);
    if (count > 1)
        *usage->value = g_strdup(arguments[1]);
    if (configs)
        *usage->config = g_strdup(configs[0]);
    return true;
}

void options_print_findings(const struct config *config)
{
    for (guint i = 0; i < config->findings->len; i++) {
        const struct config_finding *finding = config->findings->pdata[i];
        fprintf(stderr, "%s\n", finding->message);
    }
}
