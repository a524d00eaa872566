/* A request from the moment at which the players have been told until its outcome is on display. */
#pragma once

#include "app/daemon/daemon.h"
#include "app/ipc/server.h"

struct order {
    struct call *call; /* NULL once answered */
    struct request request;
    JsonObject *reply; /* NULL while it awaits its reload */
    unsigned ticket;   /* of that reload */
    double deadline;
    GPtrArray *targets;
    cairo_surface_t *picture;
};

struct order *order_create(struct call *call, const struct request *request);
/* Sends the reply, which ends the order. */
void order_answer(struct order *order);
/* Replaces the reply with this failure. */
void order_give_up(struct order *order, const char *cause);

/* It isn't done until these screens show its outcome. */
void order_await_screens(struct order *order, const GPtrArray *screens);
/* Moves it on, and returns whether it is ready to be answered. A screenshot waits for
 * `next_screenshot` on the monotonic clock, and puts that forward. */
bool order_advance(struct order *order, const struct daemon *daemon, double *next_screenshot);
