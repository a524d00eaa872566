#include "base/warnings.h"

enum { MOST_REMEMBERED = 10000 };

struct warnings {
    GHashTable *causes;
};

struct warnings *warnings_create(void)
{
    struct warnings *warnings = g_new(struct warnings, 1);
    warnings->causes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return warnings;
}

void warnings_destroy(struct warnings *warnings)
{
    if (warnings)
        g_hash_table_unref(warnings->causes);
    g_free(warnings);
}

void warn_once(struct warnings *warnings, const char *cause, const char *format, ...)
{
    if (warnings && g_hash_table_size(warnings->causes) >= MOST_REMEMBERED)
        warnings_forget(warnings, NULL);
    if (warnings && !g_hash_table_add(warnings->causes, g_strdup(cause)))
        return;
    va_list arguments;
    va_start(arguments, format);
    g_logv(G_LOG_DOMAIN, G_LOG_LEVEL_WARNING, format, arguments);
    va_end(arguments);
}

void warnings_skip(struct warnings *warnings, const char *cause)
{
    g_hash_table_add(warnings->causes, g_strdup(cause));
}

void warnings_forget(struct warnings *warnings, const char *cause)
{
    if (cause)
        g_hash_table_remove(warnings->causes, cause);
    else
        g_hash_table_remove_all(warnings->causes);
}
