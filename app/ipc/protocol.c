#include "app/ipc/protocol.h"

#include <gio/gunixsocketaddress.h>
#include <string.h>
#include <sys/un.h>

#include "app/config/declared_values.h"
#include "base/keyword.h"
#include "base/unicode.h"

const struct request_kind REQUESTS[] = {
    [REQUEST_STATUS] = {"status", NULL,
                        "Say what the running sign is doing; exit 1 if it needs attention"},
    [REQUEST_SCREENSHOT] = {"screenshot", "FILE.png", "Save the frame that a display is showing"},
    [REQUEST_NEXT] = {"next", NULL, "Go on to the next card"},
    [REQUEST_PREVIOUS] = {"previous", NULL, "Go back to the card before"},
    [REQUEST_EVENTS] = {"events", NULL, "Print a line of JSON for each thing that happens"},
    [REQUEST_SHOW] = {"show", "CARD", "Go to a card"},
    [REQUEST_SET] = {"set", "NAME [VALUE]", "Change one of the config's values, or give it back"},
    [REQUEST_RELOAD] = {"reload", NULL, "Read the config again; exit 1 if it has errors"},
    [REQUEST_SCREEN] = {"screen", "on|off|auto",
                        "Turn the screen on or off until the schedule next changes"},
    [REQUEST_TEST_CARD] = {"test-card", "on|off", "Show the test card, or go back to the playlist"},
};

static const char *const SCREEN_POSITIONS[] = {"on", "off", "auto", NULL};
static const char *const TEST_CARD_POSITIONS[] = {"on", "off", NULL};

static bool refuse(GError **error, const char *cause)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA, cause);
    return false;
}

static bool parse_argument(struct request *request, GError **error)
{
    int position;
    switch (request->command) {
    case REQUEST_SHOW:
        return *request->argument || refuse(error, "the card's name is missing");
    case REQUEST_SET:
        return *request->argument || refuse(error, "the value's name is missing");
    case REQUEST_SCREEN:
    case REQUEST_TEST_CARD:
        if (!keyword_parse(request->argument,
                           request->command == REQUEST_SCREEN ? SCREEN_POSITIONS
                                                              : TEST_CARD_POSITIONS,
                           &position, error))
            return false;
        request->position = position;
        return true;
    default:
        return !*request->argument || refuse(error, "this command takes no argument");
    }
}

bool request_parse(struct request *request, const char *line, size_t length, GError **error)
{
    if (length >= REQUEST_MAX_BYTES)
        return refuse(error, "the request is too long");
    if (!g_utf8_validate_len(line, length, NULL))
        return refuse(error, "the request isn't UTF-8");
    g_autofree char *text = g_strndup(line, length);
    if (unicode_has_control(text))
        return refuse(error, "the request holds a control character");
    g_auto(GStrv) fields = g_strsplit(text, "\t", -1);
    guint count = g_strv_length(fields);
    if (count < 1 || count > 3 + g_str_equal(fields[0], "set"))
        return refuse(error, "a request is a command, a display and an argument, parted by tabs");
    const char *names[REQUEST_KINDS + 1] = {0};
    for (int i = 0; i < REQUEST_KINDS; i++)
        names[i] = REQUESTS[i].name;
    int command;
    if (!keyword_parse(fields[0], names, &command, error))
        return false;
    *request = (struct request){.command = command};
    g_strlcpy(request->display, count > 1 ? fields[1] : "", sizeof request->display);
    g_strlcpy(request->argument, count > 2 ? fields[2] : "", sizeof request->argument);
    g_autofree char *value = count > 3 ? declared_values_tidy(fields[3], error) : g_strdup("");
    request->has_value = count > 3;
    g_strlcpy(request->value, value ?: "", sizeof request->value);
    return value && parse_argument(request, error);
}

char *request_format(const char *command, const char *display, const char *argument,
                     const char *value, GError **error)
{
    g_autofree char *tidy = value ? declared_values_tidy(value, error) : NULL;
    if (value && !tidy)
        return NULL;
    g_autofree char *name = g_strdelimit(g_strdup(argument ?: ""), "\t", ' ');
    g_autofree char *line = g_strdup_printf("%s\t%s\t%s%s%s\n", command, display ?: "", name,
                                            tidy ? "\t" : "", tidy ?: "");
    struct request request;
    return request_parse(&request, line, strlen(line) - 1, error) ? g_steal_pointer(&line) : NULL;
}

JsonObject *reply_create(bool ok)
{
    JsonObject *reply = json_object_new();
    json_object_set_boolean_member(reply, "ok", ok);
    json_object_set_array_member(reply, "said", json_array_new());
    json_object_set_array_member(reply, "problems", json_array_new());
    return reply;
}

void reply_add(JsonObject *reply, const char *list, const char *line)
{
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    json_array_add_string_element(json_object_get_array_member(reply, list), valid);
}

void reply_fail(JsonObject *reply, const char *format, ...)
{
    g_autoptr(GString) problem = g_string_new("vitrine: ");
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(problem, format, arguments);
    va_end(arguments);
    reply_add(reply, "problems", problem->str);
    json_object_set_boolean_member(reply, "ok", false);
}

void reply_set_text(JsonObject *object, const char *member, const char *text)
{
    g_autofree char *valid = text ? g_utf8_make_valid(text, -1) : NULL;
    json_object_set_string_member(object, member, valid);
}

char *reply_format(JsonObject *object, bool pretty)
{
    g_autoptr(JsonNode) node = json_node_init_object(json_node_alloc(), object);
    g_autofree char *text = json_to_string(node, pretty);
    return g_strconcat(text, "\n", NULL);
}

GStrv socket_places(void)
{
    const char *chosen = g_getenv("VITRINE_SOCKET"), *own = g_getenv("XDG_RUNTIME_DIR");
    GStrv places = g_new0(char *, 3);
    places[0] = g_strdup(chosen && *chosen ? chosen : "/run/vitrine/control");
    if (!(chosen && *chosen) && own && *own)
        places[1] = g_build_filename(own, "vitrine", "control", NULL);
    return places;
}

GSocket *socket_create(const char *path, GSocketAddress **address, GError **error)
{
    /* GLib would cut it short without a word. */
    if (strlen(path) >= sizeof((struct sockaddr_un){0}.sun_path)) {
        refuse(error, "the path is too long for a socket");
        return NULL;
    }
    *address = g_unix_socket_address_new(path);
    return g_socket_new(G_SOCKET_FAMILY_UNIX, G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_DEFAULT,
                        error);
}
