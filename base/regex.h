#pragma once

#include <glib.h>

/* A pattern that is compiled once, by the first thread to need it, and kept. */
#define STATIC_REGEX(pattern, flags)                                                               \
    ({                                                                                             \
        static GRegex *compiled;                                                                   \
        if (g_once_init_enter(&compiled))                                                          \
            g_once_init_leave(&compiled, g_regex_new((pattern), (flags), 0, NULL));                \
        compiled;                                                                                  \
    })
