/* What the config asks of a connector, in the kernel's terms. Pure functions. */
#pragma once

#include "app/config/config.h"
#include "platform/kms/pipe.h"

/* Sets `lacking` when the display doesn't have the configured mode, and gets auto instead. */
struct kms_signal signal_choose(const struct display_config *config, struct kms_modes modes,
                                bool *lacking);
bool signal_equal(const struct kms_signal *a, const struct kms_signal *b);
