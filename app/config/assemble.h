/* Makes a config of an INI's text, and decides what may play in spite of its faults. */
#pragma once

#include "app/config/config.h"

/* Each effect's check opens fonts and pictures. No more of them are begun after `check_seconds`. */
void assemble(struct config *config, const char *text, size_t length, double check_seconds);
