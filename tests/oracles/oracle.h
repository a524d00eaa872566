/* Each card's description, taken literally: one shader that works everything out again for every
 * pixel. They restate the figures on purpose. The fast paths must show the same picture. */
#pragma once

#include "app/player/slides/slide.h"
#include "effects/brick-reveal/brick.h"

/* One card, with no playlist around it, which can be drawn either way. */
struct trial {
    struct config *config;
    struct files *files;
    struct loader *loader;
    struct compositor compositor;
    struct slide *slide;
    struct target literal;
};

/* For the first card of `ini`. */
void trial_init(struct trial *trial, struct gpu *gpu, const char *ini, struct size size);
void trial_finish(struct trial *trial);
/* With a finger at `finger`, in fractions of the screen, or NULL for the virtual cursor. */
void trial_step(struct trial *trial, double clock, const struct point *finger);
cairo_surface_t *trial_draw_fast(struct trial *trial);
/* Into a target of the card's size, which is left bound. */
void trial_draw_literally(const struct trial *trial);

void brick_draw_literally(const struct animation *animation, const struct view *view);
void scan_draw_literally(const struct animation *animation, const struct view *view, double clock);
/* One step of the whole trail, from `pair->now`, with the card's latest strokes. */
void trail_step_literally(struct ping_pong *pair, const struct brick_animation *brick, double clock,
                          double elapsed);
