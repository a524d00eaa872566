#include <glib.h>
#include <stdio.h>

#include "app/commands/commands.h"
#include "app/ipc/protocol.h"
#include "app/process.h"
#include "base/log.h"

static const struct command {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *help;
} COMMANDS[] = {
    {"check", command_check, "Check the config, its pictures and its glyphs"},
    {"init", command_init, "Write a starter config and a photos folder"},
    {"devices", command_devices, "List displays and input devices, and what stands in the way"},
    {"render", command_render, "Draw what a display would show, with no display"},
    {"bench", command_bench, "Measure every case on this machine's GPU"},
};

static void print_help(void)
{
    puts("Usage: vitrine [-c FILE]      Run the sign on every connected display\n"
         "       vitrine COMMAND ...    \"vitrine COMMAND --help\" lists its options\n\n"
         "Commands:");
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        printf("  %-12s %s\n", COMMANDS[i].name, COMMANDS[i].help);
    for (int i = 0; i < REQUEST_KINDS; i++)
        printf("  %-12s %s\n", REQUESTS[i].name, REQUESTS[i].summary);
    puts("\nOptions:\n"
         "  -c FILE      Read this config\n"
         "  --version    Print the version");
}

int main(int argc, char **argv)
{
    process_init("vitrine");
    log_start();
    const char *first = argc > 1 ? argv[1] : "";
    if (g_str_equal(first, "--help") || g_str_equal(first, "-h")) {
        print_help();
        return EXIT_SUCCESS;
    }
    if (g_str_equal(first, "--version")) {
        puts("vitrine " VERSION);
        return EXIT_SUCCESS;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(COMMANDS); i++)
        if (g_str_equal(first, COMMANDS[i].name))
            return COMMANDS[i].run(argc - 1, argv + 1);
    for (int i = 0; i < REQUEST_KINDS; i++)
        if (g_str_equal(first, REQUESTS[i].name))
            return command_remote(i, argc - 1, argv + 1);
    if (argc > 1 && first[0] != '-') {
        fprintf(stderr, "vitrine: there is no command \"%s\"; see \"vitrine --help\"\n", first);
        return EXIT_USAGE;
    }
    return command_run(argc, argv);
}
