/* Runs a helper as a child process, and kills it at its limits. It blocks the calling thread. */
#pragma once

#include <gio/gio.h>
#include <stdbool.h>
#include <stdint.h>

#include "files/protocol.h"

struct child_limits {
    double seconds;
    uint64_t bytes; /* resident */
};

/* 30 seconds, and half of the machine's RAM, up to 1 GiB. */
struct child_limits child_usual_limits(void);

struct child {
    const char *const *argv; /* starts with the helper's name */
    int fd;                  /* becomes its HELPER_FD; -1 for none */
    struct child_limits limits;

    GPtrArray *replies; /* of GVariant: those that it gave, even if it then died. Unref it. */
    pid_t stuck; /* if it was killed but is still in the kernel, as on a dead mount; else 0 */
};

/* False if the child did not end by itself. It inherits no other descriptor, and no terminal. */
bool child_run(struct child *child, GCancellable *cancellable, GError **error);
/* That reply if it is of this type. It stays the child's. */
GVariant *child_reply(const struct child *child, guint index, const char *type, GError **error);
