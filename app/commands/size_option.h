#pragma once

#include <stdbool.h>

/* clang-format off */
#define OPTION_SIZE(text) \
    {"size", 0, 0, G_OPTION_ARG_STRING, (text), "The panel's own size (1920x1080)", "WxH"}
/* clang-format on */

/* NULL is 1920x1080. On wrong usage it says why and returns false. */
bool size_option_parse(const char *text, int *width, int *height);
