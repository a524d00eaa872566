/* What the plates share: a fixed picture, and a mark that follows each pointer. */
#pragma once

#include <cairo.h>

#include "effects/effect.h"

/* Takes over both pictures; either may be NULL. `hotspot` is the place in the mark that points. */
struct card *plate_create(const struct effect *effect, cairo_surface_t *picture,
                          struct point corner, cairo_surface_t *mark, struct point hotspot);

bool plate_upload(struct card *card, struct gpu *gpu);
struct card_change plate_step(struct card *card, const struct card_input *input);
void plate_draw(const struct card *card, const struct view *view);
void plate_destroy(struct card *card);

#define PLATE_METHODS                                                                              \
    .upload = plate_upload, .step = plate_step, .draw = plate_draw, .destroy = plate_destroy

/* Draws on a new, clear picture, which plate_end_painting returns. */
cairo_t *plate_begin_painting(int width, int height);
cairo_surface_t *plate_end_painting(cairo_t *cairo);
