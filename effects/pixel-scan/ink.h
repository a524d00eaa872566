/* Colours that keep type legible on its ground, and over any picture. */
#pragma once

#include <stdint.h>

#include "effects/effect.h"
#include "effects/text/galley.h"

#define SMALL_TYPE_CONTRAST 4.5f

struct color ink_for(struct auto_color setting, const struct layer_context *context);
/* A softer one for details, where there is contrast to spare. */
struct color ink_muted(struct color ink, const struct layer_context *context);
/* A gradient for behind words that lie over a picture: one pixel wide, to be stretched. */
struct painted ink_shade(struct color ink, struct box words, int width, int height);
