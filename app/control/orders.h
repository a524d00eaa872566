/* Carries out requests on the daemon's screens, and answers each once its outcome is on display. */
#pragma once

#include "app/daemon/daemon.h"
#include "app/ipc/server.h"

struct orders *orders_create(struct daemon *daemon);
/* Answers those that are still under way. */
void orders_destroy(struct orders *orders);

/* For any request but `status` and `reload`. */
void orders_carry_out(struct orders *orders, struct call *call, const struct request *request);
/* Holds a `reload` until orders_reloaded() comes with this ticket or a later one. */
void orders_await_reload(struct orders *orders, struct call *call, unsigned ticket);
/* Every call that it answers gets `reply`, whatever the screens do. */
void orders_reloaded(struct orders *orders, unsigned ticket, JsonObject *reply);
/* Gives a new screen the `screen on` or `off` that still stands. */
void orders_brief(struct orders *orders, struct screen *screen);
