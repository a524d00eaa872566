/* What passes over the control socket. The client sends one line, "COMMAND\tDISPLAY\tARGUMENT\n",
 * whose last two fields may be empty; `set` adds a fourth for a value. The sign answers with one
 * line of JSON, and hangs up:
 *
 *   ok        whether it was done
 *   said      lines for stdout
 *   problems  lines for stderr
 *   status    what `vitrine status --json` prints
 *   picture   a width, a height and a stride; CAIRO_FORMAT_RGB24 rows then follow the line
 *
 * For `events` it stays on the line after a good answer, and sends one line of JSON for each.
 */
#pragma once

#include <json-glib/json-glib.h>
#include <stdbool.h>

enum { REQUEST_MAX_BYTES = 2048 };

enum request_command {
    REQUEST_STATUS,
    REQUEST_SCREENSHOT,
    REQUEST_EVENTS,
    REQUEST_NEXT,
    REQUEST_PREVIOUS,
    REQUEST_SHOW,
    REQUEST_SET,
    REQUEST_RELOAD,
    REQUEST_SCREEN,
    REQUEST_TEST_CARD,
    REQUEST_KINDS,
};

struct request_kind {
    const char *name;
    const char *argument_name; /* for --help; NULL if it takes none */
    const char *summary;
};

/* By command. */
extern const struct request_kind REQUESTS[REQUEST_KINDS];

enum request_switch { SWITCH_ON, SWITCH_OFF, SWITCH_AUTO };

struct request {
    enum request_command command;
    char display[REQUEST_MAX_BYTES];  /* empty for all */
    char argument[REQUEST_MAX_BYTES]; /* for `show`, the card, and for `set` the name */
    char value[REQUEST_MAX_BYTES];    /* for `set`, as declared_values_tidy() leaves it */
    bool has_value;
    enum request_switch position; /* for `screen` and `test-card` */
};

/* `line` has no newline, and may hold anything. */
bool request_parse(struct request *request, const char *line, size_t length, GError **error);
/* The line to send, or NULL if the sign would refuse it. The last three may be NULL. Free it. */
char *request_format(const char *command, const char *display, const char *argument,
                     const char *value, GError **error);

/* Unref it. */
JsonObject *reply_create(bool ok);
/* Adds a line to "said" or "problems". */
void reply_add(JsonObject *reply, const char *list, const char *line);
/* Marks it as failed, and adds a problem. */
G_GNUC_PRINTF(2, 3) void reply_fail(JsonObject *reply, const char *format, ...);
/* For any bytes, or NULL: names of files and devices need not be UTF-8, but JSON must. */
void reply_set_text(JsonObject *object, const char *member, const char *text);
/* With a newline at the end. Free it. */
char *reply_format(JsonObject *object, bool pretty);

/* Where the socket may be, best first: $VITRINE_SOCKET alone if that is set. Free them. */
GStrv socket_places(void);
/* A socket that is neither bound nor connected, and the address of `path` to do that with. */
GSocket *socket_create(const char *path, GSocketAddress **address, GError **error);
