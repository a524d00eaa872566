#include "app/config/finding.h"

#include "app/config/config.h"

/* Enough for several on every card, and few enough that a file of noise is refused quickly. */
enum { MAX_FINDINGS = 5 * CONFIG_MAX_CARDS };
enum { LOGGED_FINDINGS = 50 };

static void finding_destroy(void *data)
{
    struct config_finding *finding = data;
    g_free(finding->message);
    g_free(finding);
}

GPtrArray *finding_list_create(void)
{
    return g_ptr_array_new_with_free_func(finding_destroy);
}

/* A message is one line of UTF-8 that can't steer a terminal, whatever the names in it hold. */
static char *make_printable(const char *message)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    GString *printable = g_string_new(NULL);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        g_string_append_unichar(printable, g_unichar_iscntrl(character) ? ' ' : character);
    }
    return g_string_free(printable, FALSE);
}

static void append(GPtrArray *list, const char *path, enum severity severity, int line,
                   const char *cause)
{
    g_autoptr(GString) message = g_string_new(path ?: "built-in config");
    if (line > 0)
        g_string_append_printf(message, ":%d", line);
    g_string_append_printf(message, ": %s%s", severity == SEVERITY_WARNING ? "warning: " : "",
                           cause);
    struct config_finding *finding = g_new(struct config_finding, 1);
    *finding = (struct config_finding){severity, line, make_printable(message->str)};
    g_ptr_array_add(list, finding);
}

bool finding_list_is_full(const GPtrArray *list)
{
    return list->len > MAX_FINDINGS;
}

void finding_list_add(GPtrArray *list, const char *path, enum severity severity, int line,
                      const char *format, ...)
{
    /* Warnings stop at half, so that they never crowd out a fault. */
    guint count = list->len;
    guint most = severity == SEVERITY_FAULT ? MAX_FINDINGS : MAX_FINDINGS / 2;
    if (count == most)
        append(list, path, severity, 0, "there is more to report than is shown");
    if (count >= most)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append(list, path, severity, line, cause);
}

void finding_list_log(const GPtrArray *list)
{
    for (guint i = 0; i < MIN(list->len, LOGGED_FINDINGS); i++)
        g_warning("%s", ((const struct config_finding *)list->pdata[i])->message);
    if (list->len > LOGGED_FINDINGS)
        g_warning("and %u more: see `vitrine check`", list->len - LOGGED_FINDINGS);
}

static int compare_lines(const void *a, const void *b)
{
    const struct config_finding *const *first = a, *const *second = b;
    return (*first)->line - (*second)->line;
}

void finding_list_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, compare_lines);
}
