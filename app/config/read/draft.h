/* A config while it is being made, before anybody else may see it. */
#pragma once

#include "app/config/config.h"

struct config *draft_create(const char *path);
/* Returns `data`, which now lives as long as the config does. */
void *draft_keep(struct config *config, void *data, GDestroyNotify destroy);
/* `line` is 0 for the whole file. */
G_GNUC_PRINTF(4, 5)
void draft_report(struct config *config, enum severity severity, int line, const char *format, ...);
/* Whether so much has been reported that more is left unsaid. */
bool draft_is_full(const struct config *config);
/* Puts the findings in order. */
void draft_finish(struct config *config);
