#include "app/config/finding.h"

#include "app/config/config.h"
#include "base/unicode.h"

/* Enough for several on every card, and few enough that a file of noise is refused quickly. */
enum { MAX_FINDINGS = 5 * CONFIG_MAX_CARDS };
enum { LOGGED_FINDINGS = 50 };

static void finding_destroy(void *data)
{
    struct config_finding *finding = data;
    g_free(finding->message);
    g_free(finding->cause);
    g_free(finding);
}

GPtrArray *finding_list_create(void)
{
    return g_ptr_array_new_with_free_func(finding_destroy);
}

static void append(GPtrArray *list, enum severity severity, struct origin origin, const char *cause)
{
    g_autoptr(GString) message = g_string_new(origin.file ?: "built-in config");
    if (origin.line > 0)
        g_string_append_printf(message, ":%d", origin.line);
    g_string_append_printf(message, ": %s%s", severity == SEVERITY_WARNING ? "warning: " : "",
                           cause);
    struct config_finding *finding = g_new(struct config_finding, 1);
    *finding =
        (struct config_finding){severity, origin, unicode_printable(message->str), g_strdup(cause)};
    g_ptr_array_add(list, finding);
}

void finding_list_extend(GPtrArray *list, const GPtrArray *more)
{
    for (guint i = 0; more && i < more->len; i++) {
        const struct config_finding *finding = more->pdata[i];
        finding_list_add(list, finding->severity, finding->origin, "%s", finding->cause);
    }
}

guint finding_list_count(const GPtrArray *list, enum severity severity)
{
    guint count = 0;
    for (guint i = 0; i < list->len; i++)
        count += ((const struct config_finding *)list->pdata[i])->severity == severity;
    return count;
}

const char *finding_list_first_error(const GPtrArray *list)
{
    for (guint i = 0; i < list->len; i++) {
        const struct config_finding *finding = list->pdata[i];
        if (finding->severity == SEVERITY_ERROR)
            return finding->message;
    }
    return NULL;
}

bool finding_list_is_full(const GPtrArray *list)
{
    return list->len > MAX_FINDINGS;
}

void finding_list_add(GPtrArray *list, enum severity severity, struct origin origin,
                      const char *format, ...)
{
    /* Warnings stop at half, so that they never crowd out an error. */
    guint count = list->len;
    guint most = severity == SEVERITY_ERROR ? MAX_FINDINGS : MAX_FINDINGS / 2;
    if (count == most)
        append(list, severity, (struct origin){origin.file, 0},
               "there is more to report than is shown");
    if (count >= most)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    append(list, severity, origin, cause);
}

void finding_list_log(const GPtrArray *list, struct warnings *warnings)
{
    for (guint i = 0; i < MIN(list->len, LOGGED_FINDINGS); i++) {
        const struct config_finding *finding = list->pdata[i];
        warn_once(warnings, finding->cause, "%s", finding->message);
    }
    g_autofree char *rest =
        g_strdup_printf("and %u more: see `vitrine check`", list->len - LOGGED_FINDINGS);
    if (list->len > LOGGED_FINDINGS)
        warn_once(warnings, rest, "%s", rest);
}

static int compare_lines(const void *a, const void *b)
{
    const struct config_finding *const *first = a, *const *second = b;
    const struct origin *one = &(*first)->origin, *other = &(*second)->origin;
    return g_strcmp0(one->file, other->file) ?: one->line - other->line;
}

void finding_list_sort(GPtrArray *list)
{
    g_ptr_array_sort(list, compare_lines);
}
