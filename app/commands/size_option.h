#pragma once

#include <stdbool.h>

#define OPTION_SIZE(text)                                                                          \
    {                                                                                              \
        "size", 0, 0, G_OPTION_ARG_STRING, (text), "The panel's own size (1920x1080)", "WxH"       \
    }

/* NULL is 1920x1080. On wrong usage it says why and returns false. */
bool size_option_parse(const char *text, int *width, int *height);
