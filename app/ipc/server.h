/* The sign's end of the control socket, in the default main context. It never waits for a client,
 * and what clients can make it hold is bounded. */
#pragma once

#include <cairo.h>

#include "app/ipc/protocol.h"

enum { SERVER_MAX_CLIENTS = 32, SERVER_MAX_PICTURES = 2, SERVER_MAX_READERS = 8 };

/* A request that awaits its answer. It lasts until it has one, even if its client hangs up. */
struct call;

struct server_setup {
    const char *path;     /* gets mode 0660; a missing folder is made */
    int patience_seconds; /* for a client to send or to take its next byte */
    void (*handle)(struct call *call, const struct request *request, void *data);
    void *data;
};

/* Fails with G_IO_ERROR_ADDRESS_IN_USE if another sign answers there. */
struct server *server_create(const struct server_setup *setup, GError **error);
/* Every call must have been answered. */
void server_destroy(struct server *server);

/* `picture` is CAIRO_FORMAT_RGB24 or NULL. Neither is taken over. */
void call_answer(struct call *call, JsonObject *reply, cairo_surface_t *picture);
/* Answers it, and keeps its client for the events of this display, or with "" of all. */
void call_follow(struct call *call, const char *display);
/* `display` is NULL for a line that is for every reader. One whose socket is full is dropped. */
void server_publish(struct server *server, const char *display, const char *line);
