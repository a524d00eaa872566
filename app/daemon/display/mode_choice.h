/* What the config asks of a connector, in the kernel's terms. Pure functions. */
#pragma once

#include "app/config/config.h"
#include "platform/kms/pipe.h"

/* Sets `lacking` when the display doesn't have the configured mode, and gets auto instead. */
struct kms_video_mode video_mode_choose(const struct display_config *config, struct kms_modes modes,
                                        bool *lacking);
bool video_mode_equal(const struct kms_video_mode *a, const struct kms_video_mode *b);
/* Whether "off" takes the signal from this connector, such as "HDMI-A-1", or only shows black. */
bool off_cuts_signal(const struct config *config, const char *connector, bool built_in);
