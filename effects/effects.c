#include "effects/brick-reveal/settings.h"
#include "effects/pixel-scan/settings.h"

const struct effect *const EFFECTS[] = {&PIXEL_SCAN, &BRICK_REVEAL, NULL};
