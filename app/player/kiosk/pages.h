/* The pages that a visitor may go to next, loaded ahead.
 *
 * In each step the kiosk asks for them, nearest first, and then sweeps away the rest. They load one
 * at a time, but for the one that has been chosen and for those that follow a slow one. Past a
 * share of the cache's size, no more are loaded. */
#pragma once

#include "app/player/kiosk/visit.h"
#include "app/player/slides/lineup.h"

struct pages *pages_create(struct loader *loader);
void pages_destroy(struct pages *pages);
/* For a new config, staging or files. */
void pages_update(struct pages *pages, struct config *config, const struct staging *staging);

/* Returns its slide, which stays here, or NULL if it has to wait for nearer ones. */
const struct slide *pages_load(struct pages *pages, const struct stop *stop, bool chosen,
                               struct lineup_step *step);
/* One that pages_load() has returned. The caller owns it. */
struct slide *pages_take(struct pages *pages, const struct stop *stop);
/* Drops those that were not asked for since the last sweep. */
void pages_sweep(struct pages *pages);
