#include "app/player/input/touch_script.h"

#include <gio/gio.h>
#include <math.h>

#include "base/keyword.h"

enum { SECONDS, FINGER, VERB, X, Y, FIELD_COUNT };

static bool parse_number(char *word, double most, double *number)
{
    char *end;
    *number = g_ascii_strtod(g_strdelimit(word, ",", '.'), &end);
    return end != word && !*end && *number >= 0 && *number <= most;
}

static const char *parse_key(char **fields, int count, struct timed_contact *timed)
{
    static const char *const KEYS[] = {"left", "right", "up",      "down",      "enter",
                                       "back", "home",  "page-up", "page-down", NULL};
    int key = count == X ? keyword_find(fields[VERB], KEYS) : -1;
    timed->contact = (struct contact){.kind = CONTACT_KEY, .id = key};
    return key < 0 ? "expected SECONDS key left|right|up|down|enter|back|home|page-up|page-down"
                   : NULL;
}

/* Returns the cause of an error, or NULL. */
static const char *parse_fields(char **fields, int count, struct timed_contact *timed)
{
    static const char *const VERBS[] = {
        [CONTACT_DOWN] = "down", [CONTACT_MOVE] = "move", [CONTACT_UP] = "up"};
    static const char EXPECTED[] = "expected SECONDS FINGER down|move|up X Y";
    if (count != FIELD_COUNT && count != X)
        return EXPECTED;
    double finger, x = 0, y = 0;
    if (!parse_number(fields[SECONDS], 1e9, &timed->seconds))
        return "the time must be a number of seconds, 0 or more";
    if (g_ascii_strcasecmp(fields[FINGER], "key") == 0)
        return parse_key(fields, count, timed);
    if (!parse_number(fields[FINGER], 999, &finger) || finger != floor(finger))
        return "the finger must be a whole number from 0 to 999";
    enum contact_kind kind = CONTACT_DOWN;
    while (kind <= CONTACT_UP && g_ascii_strcasecmp(fields[VERB], VERBS[kind]) != 0)
        kind++;
    if (kind > CONTACT_UP)
        return "the third word must be down, move or up";
    if (count == X && kind != CONTACT_UP)
        return EXPECTED;
    if (count > X && !(parse_number(fields[X], 1, &x) && parse_number(fields[Y], 1, &y)))
        return "X and Y must be fractions of the panel, from 0 to 1";
    timed->contact = (struct contact){.kind = kind, .id = finger, .x = x, .y = y};
    return NULL;
}

static const char *parse_line(char *line, GArray *script)
{
    char *fields[FIELD_COUNT + 1], *rest;
    int count = 0;
    line[strcspn(line, "#;")] = '\0';
    while (count <= FIELD_COUNT && (fields[count] = strtok_r(count ? NULL : line, " \t\r", &rest)))
        count++;
    if (count == 0)
        return NULL;
    struct timed_contact timed;
    const char *cause = parse_fields(fields, count, &timed);
    if (!cause)
        g_array_append_val(script, timed);
    return cause;
}

static int earlier(const void *a, const void *b)
{
    double first = ((const struct timed_contact *)a)->seconds;
    double second = ((const struct timed_contact *)b)->seconds;
    return (first > second) - (first < second);
}

GArray *touch_script_parse(const char *name, const char *text, size_t length, GError **error)
{
    if (length > TOUCH_SCRIPT_MAX_BYTES || !g_utf8_validate_len(text, length, NULL)) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                    "%s: a touch script is UTF-8 text of at most 16 MiB", name);
        return NULL;
    }
    g_autofree char *copy = g_strndup(text ?: "", length);
    char *rest = copy + (g_str_has_prefix(copy, "\uFEFF") ? strlen("\uFEFF") : 0);
    g_autoptr(GArray) script = g_array_new(false, false, sizeof(struct timed_contact));
    for (int line = 1; rest; line++) {
        const char *cause = parse_line(strsep(&rest, "\n"), script);
        if (cause) {
            g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, "%s:%d: %s", name, line, cause);
            return NULL;
        }
    }
    /* Stable, so that one finger's lines may follow another's. */
    g_array_sort(script, earlier);
    return g_steal_pointer(&script);
}
