/* From [card] and each [card NAME] to the config's cards. */
#pragma once

#include "app/config/apply_settings.h"

/* `section` may be NULL. */
void cards_read_defaults(const struct applier *applier, struct section *section);
/* With `zone_unknown`, cards that have hours or dates are left out. */
void cards_read(const struct applier *applier, const GPtrArray *sections, bool zone_unknown);
