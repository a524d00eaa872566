/* Makes a config of an INI's sections, and decides what may play in spite of its errors. */
#pragma once

#include "app/config/config.h"

void assemble(struct config *config, GPtrArray *sections);
/* The displays, inputs and hours stay those of `own`, which must outlast it. */
void assemble_stick(struct config *config, const struct config *own, GPtrArray *sections);
