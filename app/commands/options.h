/* What the commands share: reading their options, and saying what failed. */
#pragma once

#include <glib.h>

#include "app/commands/commands.h"
#include "app/config/config.h"

/* Rows of a GOptionEntry table. Each fills a `char *`, which the caller frees. */
/* clang-format off */
#define OPTION_SIGN(name) \
    {"sign", 0, 0, G_OPTION_ARG_STRING, (name), "Be the sign with this host name", "NAME"}
#define OPTION_DISPLAY(name) \
    {"display", 0, 0, G_OPTION_ARG_STRING, (name), "The display, such as HDMI-A-1", "NAME"}
/* clang-format on */

struct usage {
    const char *command;         /* "check"; NULL for plain `vitrine` */
    const char *summary;         /* one sentence for --help */
    const GOptionEntry *options; /* ends with {0}; may be NULL */
    const char *argument_name;   /* "CARD", or "[FOLDER]" if it may be left out; NULL for none */
    char **argument;             /* receives it; the caller frees it */
    char **config;               /* likewise for the file of -c; NULL if there is no such option */
    char **value; /* likewise for a second argument, which may be left out or begin with a dash */
};

/* `argv` starts with the command's word. Answers --help and exits. On wrong usage it says why and
 * returns false: return EXIT_USAGE. */
bool options_parse(int argc, char **argv, const struct usage *usage);
/* Each prints "vitrine: MESSAGE". The first returns EXIT_USAGE, the second EXIT_FAILURE. */
G_GNUC_PRINTF(1, 2) int options_misused(const char *format, ...);
G_GNUC_PRINTF(1, 2) int options_failed(const char *format, ...);
/* Returns `status`, or EXIT_FAILURE with a message if stdout could not be written. */
int options_flush(int status);

void options_print_findings(const struct config *config);
