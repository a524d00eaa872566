/* A config while it is being made, before anybody else may see it. */
#pragma once

#include "app/config/config.h"

struct config *builder_create(const char *path);
/* Returns `data`, which now lives as long as the config does. */
void *builder_keep(struct config *config, void *data, GDestroyNotify destroy);
void *builder_keep_copy(struct config *config, const void *fields, size_t size);
/* Takes a severity, an origin and a format. */
#define builder_report(config, ...) finding_list_add((config)->findings, __VA_ARGS__)
