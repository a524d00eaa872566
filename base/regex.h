#pragma once

#include <glib.h>

/* Compiles a pattern into `*compiled` for the first thread to need it, and keeps it. */
static inline GRegex *regex_once(GRegex **compiled, const char *pattern, GRegexCompileFlags flags)
{
    if (g_once_init_enter(compiled))
        g_once_init_leave(compiled, g_regex_new(pattern, flags, 0, NULL));
    return *compiled;
}

#define STATIC_REGEX(pattern, flags)                                                               \
    ({                                                                                             \
        static GRegex *compiled;                                                                   \
        regex_once(&compiled, (pattern), (flags));                                                 \
    })
