#include "effects/effect.h"

extern const struct effect BRICK_REVEAL, PIXEL_SCAN;

const struct effect *const EFFECTS[] = {&PIXEL_SCAN, &BRICK_REVEAL, NULL};
