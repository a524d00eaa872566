/* The display's own layers. Each is an effect whose settings are one string. */
#pragma once

#include "effects/effect.h"

/* The string on a panel, to lie over the cards. */
extern const struct effect NOTICE_EFFECT;
/* The string names the connector and its mode. */
extern const struct effect TEST_CARD_EFFECT;
/* At every pointer that it is given. */
extern const struct effect ARROW_EFFECT;
