#include "app/ipc/server.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

/* So that copying a picture into the socket takes a small part of any one frame. */
enum { SLICE_BYTES = 256 << 10, RETRY_MILLISECONDS = 1000 };

struct server {
    struct server_setup setup;
    GSocket *socket;
    GSource *source;
    GQueue calls; /* oldest first */
};

struct call {
    struct server *server;
    GSocket *socket;
    GSource *source; /* NULL while the answer is awaited, when it can't be dropped */
    char line[REQUEST_MAX_BYTES];
    char *answer;
    char *follows; /* for a reader of events: its display, or "" */
    cairo_surface_t *picture;
    size_t done; /* bytes of the line read, and later of the answer and picture written */
};

static void clear_source(GSource **source)
{
    if (*source)
        g_source_destroy(*source);
    g_clear_pointer(source, g_source_unref);
}

static void call_destroy(struct call *call)
{
    g_queue_remove(&call->server->calls, call);
    clear_source(&call->source);
    g_socket_close(call->socket, NULL);
    g_object_unref(call->socket);
    cairo_surface_destroy(call->picture);
    g_free(call->answer);
    g_free(call->follows);
    g_free(call);
}

static GSource *attach(GSocket *socket, GIOCondition condition, GSocketSourceFunc ready, void *data)
{
    GSource *source = g_socket_create_source(socket, condition, NULL);
    g_source_set_callback(source, G_SOURCE_FUNC(ready), data, NULL);
    g_source_attach(source, NULL);
    return source;
}

/* After so long without progress, the socket's source fires and the error is a time-out. */
static bool may_wait(const GError *error)
{
    return g_error_matches(error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK);
}

/* What is still to be written, of the answer or else of the picture. */
static size_t unsent(const struct call *call, const char **bytes)
{
    size_t length = strlen(call->answer);
    if (call->done < length || !call->picture) {
        *bytes = call->answer + call->done;
        return length - call->done;
    }
    *bytes = (char *)cairo_image_surface_get_data(call->picture) + (call->done - length);
    return (size_t)cairo_image_surface_get_stride(call->picture) *
               cairo_image_surface_get_height(call->picture) -
           (call->done - length);
}

static gboolean on_writable(GSocket *socket, GIOCondition condition G_GNUC_UNUSED, void *data)
{
    struct call *call = data;
    const char *bytes;
    size_t count = unsent(call, &bytes);
    g_autoptr(GError) error = NULL;
    gssize sent = g_socket_send(socket, bytes, MIN(count, SLICE_BYTES), NULL, &error);
    call->done += MAX(sent, 0);
    if (sent > 0 ? unsent(call, &bytes) == 0 : !may_wait(error))
        call_destroy(call);
    return G_SOURCE_CONTINUE;
}

static void make_room_for_picture(struct server *server)
{
    int held = 0;
    for (GList *link = server->calls.tail, *older; link; link = older) {
        older = link->prev;
        if (((struct call *)link->data)->picture && ++held >= SERVER_MAX_PICTURES)
            call_destroy(link->data);
    }
}

void call_answer(struct call *call, JsonObject *reply, cairo_surface_t *picture)
{
    if (picture) {
        make_room_for_picture(call->server);
        cairo_surface_flush(picture);
        call->picture = cairo_surface_reference(picture);
        JsonObject *size = json_object_new();
        json_object_set_int_member(size, "width", cairo_image_surface_get_width(picture));
        json_object_set_int_member(size, "height", cairo_image_surface_get_height(picture));
        json_object_set_int_member(size, "stride", cairo_image_surface_get_stride(picture));
        json_object_set_object_member(reply, "picture", size);
    }
    call->answer = reply_format(reply, false);
    call->done = 0;
    call->source = attach(call->socket, G_IO_OUT, on_writable, call);
}

static void refuse(struct call *call, const char *cause)
{
    g_autoptr(JsonObject) reply = reply_create(false);
    reply_fail(reply, "%s", cause);
    call_answer(call, reply, NULL);
}

static void send_or_drop(struct call *call, const char *line)
{
    if (g_socket_send(call->socket, line, strlen(line), NULL, NULL) != (gssize)strlen(line))
        call_destroy(call);
}

static gboolean on_reader_gone(GSocket *socket G_GNUC_UNUSED, GIOCondition condition G_GNUC_UNUSED,
                               void *call)
{
    call_destroy(call);
    return G_SOURCE_CONTINUE;
}

void call_follow(struct call *call, const char *display)
{
    int readers = 0;
    for (const GList *link = call->server->calls.head; link; link = link->next)
        readers += ((struct call *)link->data)->follows != NULL;
    if (readers == SERVER_MAX_READERS) {
        refuse(call, "eight programs are reading the events already");
        return;
    }
    call->follows = g_strdup(display);
    g_socket_set_timeout(call->socket, 0);
    call->source = attach(call->socket, G_IO_HUP, on_reader_gone, call);
    g_autoptr(JsonObject) reply = reply_create(true);
    g_autofree char *line = reply_format(reply, false);
    send_or_drop(call, line);
}

void server_publish(struct server *server, const char *display, const char *line)
{
    for (GList *link = server->calls.head, *next; link; link = next) {
        next = link->next;
        const char *follows = ((struct call *)link->data)->follows;
        if (follows && (!*follows || !display || g_ascii_strcasecmp(follows, display) == 0))
            send_or_drop(link->data, line);
    }
}

static void take_request(struct call *call, size_t length)
{
    clear_source(&call->source);
    struct request request;
    g_autoptr(GError) error = NULL;
    if (request_parse(&request, call->line, length, &error))
        call->server->setup.handle(call, &request, call->server->setup.data);
    else
        refuse(call, error->message);
}

static gboolean on_readable(GSocket *socket, GIOCondition condition G_GNUC_UNUSED, void *data)
{
    struct call *call = data;
    g_autoptr(GError) error = NULL;
    gssize count = g_socket_receive(socket, call->line + call->done, sizeof call->line - call->done,
                                    NULL, &error);
    if (count <= 0) {
        if (!may_wait(error))
            call_destroy(call);
        return G_SOURCE_CONTINUE;
    }
    call->done += count;
    const char *newline = memchr(call->line, '\n', call->done);
    if (newline || call->done == sizeof call->line)
        take_request(call, newline ? (size_t)(newline - call->line) : call->done);
    return G_SOURCE_CONTINUE;
}

/* The oldest client that is keeping us waiting gives way, so that idle ones lock nobody out. */
static bool make_room_for_client(struct server *server)
{
    if (server->calls.length < SERVER_MAX_CLIENTS)
        return true;
    for (GList *link = server->calls.head; link; link = link->next) {
        if (((struct call *)link->data)->source && !((struct call *)link->data)->follows) {
            call_destroy(link->data);
            return true;
        }
    }
    return false;
}

static gboolean on_client(GSocket *listener, GIOCondition condition, void *data);

static gboolean listen_again(void *data)
{
    struct server *server = data;
    clear_source(&server->source);
    server->source = attach(server->socket, G_IO_IN, on_client, server);
    return G_SOURCE_REMOVE;
}

static gboolean on_client(GSocket *listener, GIOCondition condition G_GNUC_UNUSED, void *data)
{
    struct server *server = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocket) socket = g_socket_accept(listener, NULL, &error);
    if (socket && make_room_for_client(server)) {
        g_socket_set_blocking(socket, FALSE);
        g_socket_set_timeout(socket, server->setup.patience_seconds);
        struct call *call = g_new(struct call, 1);
        *call = (struct call){.server = server, .socket = g_steal_pointer(&socket)};
        call->source = attach(call->socket, G_IO_IN, on_readable, call);
        g_queue_push_tail(&server->calls, call);
    } else if (error && !may_wait(error)) {
        /* Out of descriptors, say. The client is still in the queue, and would wake us at once. */
        clear_source(&server->source);
        server->source = g_timeout_source_new(RETRY_MILLISECONDS);
        g_source_set_callback(server->source, listen_again, server, NULL);
        g_source_attach(server->source, NULL);
    }
    return G_SOURCE_CONTINUE;
}

/* One that was killed leaves its socket behind, but that refuses connections. */
static void remove_stale_socket(const char *path)
{
    struct stat status;
    if (lstat(path, &status) < 0 || !S_ISSOCK(status.st_mode))
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GSocketAddress) address = NULL;
    g_autoptr(GSocket) probe = socket_create(path, &address, &error);
    if (probe)
        g_socket_set_blocking(probe, FALSE);
    if (probe && !g_socket_connect(probe, address, NULL, &error) &&
        g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CONNECTION_REFUSED))
        unlink(path);
}

static GSocket *listen_at(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0750); /* if it fails, so does binding, which says why */
    remove_stale_socket(path);
    g_autoptr(GSocketAddress) address = NULL;
    g_autoptr(GSocket) socket = socket_create(path, &address, error);
    if (!socket || !g_socket_bind(socket, address, FALSE, error))
        return NULL;
    /* Nobody can connect before it listens, so whatever mode the umask gave it does no harm. */
    if (chmod(path, 0660) < 0) {
        int cause = errno;
        g_set_error_literal(error, G_IO_ERROR, g_io_error_from_errno(cause), g_strerror(cause));
        return NULL;
    }
    g_socket_set_blocking(socket, FALSE);
    g_socket_set_listen_backlog(socket, SERVER_MAX_CLIENTS);
    return g_socket_listen(socket, error) ? g_steal_pointer(&socket) : NULL;
}

struct server *server_create(const struct server_setup *setup, GError **error)
{
    GSocket *socket = listen_at(setup->path, error);
    if (!socket)
        return NULL;
    struct server *server = g_new(struct server, 1);
    *server = (struct server){.setup = *setup, .socket = socket};
    server->setup.path = g_strdup(setup->path);
    listen_again(server);
    return server;
}

void server_destroy(struct server *server)
{
    if (!server)
        return;
    for (struct call *call; (call = g_queue_peek_head(&server->calls));)
        call_destroy(call);
    clear_source(&server->source);
    unlink(server->setup.path);
    g_object_unref(server->socket);
    g_free((char *)server->setup.path);
    g_free(server);
}
