/* For tests of the config: reading one, and looking at the result. */
#pragma once

#include "app/config/config.h"

/* As /sign/vitrine.ini. `length` may be -1. */
struct config *configs_read(const char *text, gssize length);
/* Adds the findings about its fonts and pictures. */
void configs_check(struct config *config);
/* Each returns a new string: the messages a line each, and the cards' names with spaces between. */
char *configs_findings(const struct config *config);
char *configs_names(const GPtrArray *cards);
/* Whether what config_print() writes has no errors, and prints the same again. */
bool configs_read_back(const struct config *config);
/* What holds for any input: each message is one line of UTF-8, and a valid config reads back. */
bool configs_behaves(const struct config *config);

struct declared {
    const struct setting *setting;
    char title[48];   /* "[display]", or an effect's name */
    char opening[96]; /* lines after which the setting may stand */
};

/* Of struct declared: every setting that there is. Unref it. */
GArray *configs_declared(void);
