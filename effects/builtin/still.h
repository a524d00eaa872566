/* What the built-in layers share: a fixed picture, and a mark that follows each pointer. */
#pragma once

#include <cairo.h>

#include "effects/effect.h"

/* Takes over both pictures; either may be NULL. `hotspot` is the place in the mark that points. */
struct artwork *still_create(const struct effect *effect, cairo_surface_t *picture,
                             struct point corner, cairo_surface_t *mark, struct point hotspot);
/* Only a picture, in the place that the context gives. */
struct artwork *still_create_placed(const struct effect *effect, cairo_surface_t *picture,
                                    const struct layer_context *context);

bool still_upload(struct artwork *artwork);
void still_discard(struct artwork *artwork);
struct animation *still_start(const struct artwork *artwork, struct gpu *gpu);
struct animation_change still_step(struct animation *animation,
                                   const struct animation_input *input);
void still_draw(const struct animation *animation, const struct view *view);
void still_stop(struct animation *animation);

#define STILL_METHODS                                                                              \
    .upload = still_upload, .discard = still_discard, .start = still_start, .step = still_step,    \
    .draw = still_draw, .stop = still_stop

/* Draws on a new, clear picture, which still_end_painting returns. */
cairo_t *still_begin_painting(int width, int height);
cairo_surface_t *still_end_painting(cairo_t *cairo);
void still_round_rectangle(cairo_t *cairo, struct box box, double radius);
