#pragma once

#include <stddef.h>

/* Reads one byte past the limit at most, however much there is. NULL, with errno, on failure. */
char *read_file_up_to(const char *path, size_t limit, size_t *length);
