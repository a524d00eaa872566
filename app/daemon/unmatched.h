/* Warns of sections of the config that match no display or input device. */
#pragma once

#include "app/reload/reloader.h"

struct unmatched *unmatched_create(const struct loaded *loaded);
void unmatched_destroy(struct unmatched *unmatched);
/* Looks after a moment, since USB devices take one to appear at boot. */
void unmatched_check_soon(struct unmatched *unmatched);
