#include "app/ipc/client.h"

/* Longer than the sign itself lets a command take. */
enum { PATIENCE_SECONDS = 90, TRIES_A_SECOND = 20 };

GSocket *client_connect(const char *path, GError **error)
{
    g_autoptr(GSocketAddress) address = NULL;
    g_autoptr(GSocket) socket = socket_create(path, &address, error);
    if (!socket)
        return NULL;
    g_socket_set_timeout(socket, PATIENCE_SECONDS);
    /* GLib doesn't wait for room in a Unix socket's queue. */
    for (int tries = PATIENCE_SECONDS * TRIES_A_SECOND;; tries--) {
        g_autoptr(GError) failure = NULL;
        if (g_socket_connect(socket, address, NULL, &failure))
            return g_steal_pointer(&socket);
        if (tries == 0 || !g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return NULL;
        }
        g_usleep(G_USEC_PER_SEC / TRIES_A_SECOND);
    }
}

static GSocket *find_sign(const char *const *places, GError **error)
{
    g_autoptr(GError) first = NULL;
    for (const char *const *place = places; *place; place++) {
        GSocket *socket = client_connect(*place, first ? NULL : &first);
        if (socket)
            return socket;
    }
    if (g_error_matches(first, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED,
                    "only root and the group \"vitrine\" may use %s; use sudo, or run "
                    "`sudo adduser %s vitrine` and log in again",
                    places[0], g_get_user_name());
    else if (g_error_matches(first, G_IO_ERROR, G_IO_ERROR_NOT_FOUND) ||
             g_error_matches(first, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
        g_set_error(
            error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED,
            "the sign is not running: nothing answers at %s; see `systemctl status vitrine`",
            places[0]);
    else
        g_propagate_prefixed_error(error, g_steal_pointer(&first), "%s: ", places[0]);
    return NULL;
}

static void *fail(GError **error, const char *cause)
{
    g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, cause);
    return NULL;
}

static JsonObject *read_reply(GDataInputStream *stream, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autofree char *line = g_data_input_stream_read_line(stream, NULL, NULL, &failure);
    if (g_error_matches(failure, G_IO_ERROR, G_IO_ERROR_TIMED_OUT))
        return fail(error, "the sign doesn't answer; see `journalctl -u vitrine`");
    g_autoptr(JsonNode) node = line ? json_from_string(line, NULL) : NULL;
    if (!node || !JSON_NODE_HOLDS_OBJECT(node))
        return fail(error, "the sign hung up: it is stopping, or has too many clients");
    return json_node_dup_object(node);
}

static cairo_surface_t *read_picture(GInputStream *stream, JsonObject *size, GError **error)
{
    int width = json_object_get_int_member(size, "width");
    int height = json_object_get_int_member(size, "height");
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    int stride = cairo_image_surface_get_stride(picture);
    size_t expected = (size_t)stride * height, count = 0;
    if (stride == json_object_get_int_member(size, "stride") && expected > 0)
        g_input_stream_read_all(stream, cairo_image_surface_get_data(picture), expected, &count,
                                NULL, NULL);
    if (count == 0 || count < expected) {
        cairo_surface_destroy(picture);
        return fail(error, "the picture was cut short; try again");
    }
    cairo_surface_mark_dirty(picture);
    return picture;
}

/* Sends the line. Returns the stream to read the answer from, which holds the connection. */
static GDataInputStream *send_request(const char *const *places, const char *line, GSocket **socket,
                                      GError **error)
{
    *socket = find_sign(places, error);
    if (!*socket)
        return NULL;
    GSocketConnection *connection = g_socket_connection_factory_create_connection(*socket);
    GIOStream *both = G_IO_STREAM(connection);
    /* If this fails, so does reading, which says why. */
    g_output_stream_write_all(g_io_stream_get_output_stream(both), line, strlen(line), NULL, NULL,
                              NULL);
    GDataInputStream *stream = g_data_input_stream_new(g_io_stream_get_input_stream(both));
    g_object_set_data_full(G_OBJECT(stream), "connection", connection, g_object_unref);
    return stream;
}

JsonObject *client_follow(const char *const *places, const char *line,
                          bool (*take)(const char *event), GError **error)
{
    g_autoptr(GSocket) socket = NULL;
    g_autoptr(GDataInputStream) stream = send_request(places, line, &socket, error);
    g_autoptr(JsonObject) reply = stream ? read_reply(stream, error) : NULL;
    if (!reply || !json_object_get_boolean_member(reply, "ok"))
        return g_steal_pointer(&reply);
    g_socket_set_timeout(socket, 0);
    for (;;) {
        g_autofree char *event = g_data_input_stream_read_line(stream, NULL, NULL, NULL);
        if (!event || !g_str_has_suffix(event, "}"))
            return fail(error,
                        "the sign hung up: it is stopping, or its events were not read in time");
        if (!take(event))
            return g_steal_pointer(&reply);
    }
}

JsonObject *client_ask(const char *const *places, const char *line, cairo_surface_t **picture,
                       GError **error)
{
    g_autoptr(GSocket) socket = NULL;
    g_autoptr(GDataInputStream) stream = send_request(places, line, &socket, error);
    if (!stream)
        return NULL;
    g_autoptr(JsonObject) reply = read_reply(stream, error);
    if (reply && picture && json_object_has_member(reply, "picture")) {
        *picture = read_picture(G_INPUT_STREAM(stream),
                                json_object_get_object_member(reply, "picture"), error);
        if (!*picture)
            return NULL;
    }
    return g_steal_pointer(&reply);
}
