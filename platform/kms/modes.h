/* Which of a display's modes to use. Pure functions. */
#pragma once

#include <stdbool.h>
#include <xf86drmMode.h>

struct kms_modes {
    const drmModeModeInfo *list;
    int count; /* at least 1 */
};

/* Exact, where `vrefresh` is rounded. Counts the fields of an interlaced mode. */
double kms_mode_hertz(const drmModeModeInfo *mode);
bool kms_mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b);
/* As the config takes it: "1920x1080@59.94". Free it. */
char *kms_mode_name(const drmModeModeInfo *mode);
/* The names with spaces between, each once. Free it. */
char *kms_modes_names(struct kms_modes modes);

/* The one on the kernel's command line, else the display's preferred, else its first. */
const drmModeModeInfo *kms_modes_own(struct kms_modes modes);
/* The own mode if it is smooth and no longer than `longest_side` (0: any), else the largest such
 * mode of its shape, else the own mode after all. */
const drmModeModeInfo *kms_modes_auto(struct kms_modes modes, int longest_side);
/* NULL when there is none. With `hertz` 0, the nearest to 60. */
const drmModeModeInfo *kms_modes_find(struct kms_modes modes, int width, int height, double hertz);
/* What to try when the hardware refuses a mode: the best with fewer pixels, or NULL. */
const drmModeModeInfo *kms_modes_below(struct kms_modes modes, const drmModeModeInfo *refused);
