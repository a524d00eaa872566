/* The helpers' side of files/protocol.h. */
#pragma once

#include <stdbool.h>

#include "files/protocol.h"

/* What each helper does first. */
void helper_init(void);
/* Sends `value`, or if that is NULL the error. Takes both. */
void helper_reply(GVariant *value, GError *error);

/* Refuses an empty file, and all but a regular one. Returns -1 on failure. */
int helper_open(const char *path, GError **error);
