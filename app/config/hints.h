/* What an owner most likely wanted, for keys and values that are often tried. Each takes folded
 * text, and returns NULL if it has nothing to say. */
#pragma once

#include "app/config/document.h"

const char *hint_for_key(enum section_kind section, const char *key);
const char *hint_for_value(const char *key, const char *value);
