/* A card's small fixed layers. Each lies in its context's area, as near to the focus as it can. */
#pragma once

#include "effects/effect.h"

/* The request's picture, with its transparency. */
extern const struct effect LOGO_EFFECT;
/* Its settings are one string, the code's text. An empty one shows nothing. */
extern const struct effect QR_EFFECT;
