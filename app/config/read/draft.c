#include "app/config/read/draft.h"

/* Enough for several on every card, and few enough that a file of noise is refused quickly. */
enum { MAX_FINDINGS = 5 * CONFIG_MAX_CARDS };

struct possession {
    void *data;
    GDestroyNotify destroy;
};

static void possession_finish(void *data)
{
    struct possession *possession = data;
    possession->destroy(possession->data);
}

static void finding_destroy(void *data)
{
    struct config_finding *finding = data;
    g_free(finding->message);
    g_free(finding);
}

struct config *draft_create(const char *path)
{
    struct config *config = g_atomic_rc_box_new0(struct config);
    config->owned = g_array_new(FALSE, FALSE, sizeof(struct possession));
    g_array_set_clear_func(config->owned, possession_finish);
    config->path = draft_keep(config, g_strdup(path), g_free);
    GDestroyNotify unref = (GDestroyNotify)g_ptr_array_unref;
    config->displays = draft_keep(config, g_ptr_array_new(), unref);
    config->inputs = draft_keep(config, g_ptr_array_new(), unref);
    config->cards = draft_keep(config, g_ptr_array_new(), unref);
    config->files = draft_keep(config, g_ptr_array_new_with_free_func(g_free), unref);
    config->findings = draft_keep(config, g_ptr_array_new_with_free_func(finding_destroy), unref);
    return config;
}

void *draft_keep(struct config *config, void *data, GDestroyNotify destroy)
{
    struct possession possession = {data, destroy};
    g_array_append_val(config->owned, possession);
    return data;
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

static void add_finding(struct config *config, enum severity severity, int line, const char *cause)
{
    g_autoptr(GString) message = g_string_new(config->path ?: "built-in config");
    if (line > 0)
        g_string_append_printf(message, ":%d", line);
    g_string_append_printf(message, ": %s%s", severity == SEVERITY_WARNING ? "warning: " : "",
                           cause);
    struct config_finding *finding = g_new(struct config_finding, 1);
    *finding = (struct config_finding){severity, line, make_printable(message->str)};
    g_ptr_array_add(config->findings, finding);
}

bool draft_is_full(const struct config *config)
{
    return config->findings->len > MAX_FINDINGS;
}

void draft_report(struct config *config, enum severity severity, int line, const char *format, ...)
{
    /* Warnings stop at half, so that they never crowd out a fault. */
    guint count = config->findings->len;
    guint most = severity == SEVERITY_FAULT ? MAX_FINDINGS : MAX_FINDINGS / 2;
    if (count == most)
        add_finding(config, severity, 0, "there is more to report than is shown");
    if (count >= most)
        return;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_finding(config, severity, line, cause);
}

static int compare_lines(const void *a, const void *b)
{
    const struct config_finding *const *first = a, *const *second = b;
    return (*first)->line - (*second)->line;
}

void draft_finish(struct config *config)
{
    g_ptr_array_sort(config->findings, compare_lines);
}
