/* One card, from being asked for, through the worker and its upload, to its time on screen. */
#pragma once

#include "app/config/config.h"
#include "app/player/draw/layout.h"

struct showing {
    /* What was asked for: a card of the config's, or one of our own with a text for settings. */
    struct config *config;
    const struct card_config *source;
    const struct effect *effect;
    char *text;
    unsigned turn;
    struct size size;

    struct card *card; /* NULL until prepared, and if that failed */
    char *failure;
    bool uploaded;

    double start;     /* on the clock */
    double last_step; /* NAN before the first */
    double rests_until;

    struct job *job; /* while the worker has it */
};

/* With NULL for `wake` there is no worker, and cards are prepared as they are asked for. */
struct workshop *workshop_create(void (*wake)(void *data), void *data);
/* After its showings. Does not wait for the worker. */
void workshop_destroy(struct workshop *workshop);

/* Copies what was asked for from `wanted`. */
struct showing *showing_request(struct workshop *workshop, const struct showing *wanted);
void showing_destroy(struct showing *showing);
bool showing_is(const struct showing *showing, const struct showing *wanted);

/* Goes on with the upload, if it is prepared: one slice with a worker, else all. */
void showing_upload(struct showing *showing, struct workshop *workshop, struct gpu *gpu);
/* Returns the damage, in the card's pixels. */
struct box showing_step(struct showing *showing, double clock, const struct pointers *pointers);
