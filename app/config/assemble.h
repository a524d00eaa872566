/* Makes a config of an INI's text, and decides what may play in spite of its faults. */
#pragma once

#include "app/config/config.h"

void assemble(struct config *config, const char *text, size_t length);
