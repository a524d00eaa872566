/* Which of a display's modes to use. Pure functions. */
#pragma once

#include <stdbool.h>
#include <xf86drmMode.h>

struct kms_modes {
    const drmModeModeInfo *list;
    int count;                     /* at least 1 */
    int panel_width, panel_height; /* by its EDID; 0 when unknown */
    bool fixed;                    /* a built-in panel, which takes its own timing alone */
};

/* Exact, where `vrefresh` is rounded. Counts the fields of an interlaced mode. */
double kms_mode_hertz(const drmModeModeInfo *mode);
bool kms_mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b);
/* As the config takes it: "1920x1080@59.94". Free it. */
char *kms_mode_name(const drmModeModeInfo *mode);
/* The names with spaces between, each once. Free it. */
char *kms_modes_names(struct kms_modes modes);

/* Sets the panel's size from the first detailed timing of an EDID, if it has one. */
void kms_modes_read_edid(struct kms_modes *modes, const uint8_t *edid, size_t length);

/* Those that are no longer than this on either side, or all if none is. Free the list. */
struct kms_modes kms_modes_within(struct kms_modes modes, int longest_side);

/* The one on the kernel's command line, else the display's preferred; for a fixed panel the other
 * way round. The kernel drops a preferred mode that the port cannot send, and then it is the
 * largest of the panel's shape. */
const drmModeModeInfo *kms_modes_own(struct kms_modes modes);
/* The own mode if it is smooth and no longer than `longest_side` (0: any), else the largest such
 * mode of its shape, else the own mode after all. With the preferred mode dropped, a smooth mode of
 * the nearest shape comes before that. */
const drmModeModeInfo *kms_modes_auto(struct kms_modes modes, int longest_side);
/* NULL when there is none. With `hertz` 0, the nearest to 60. */
const drmModeModeInfo *kms_modes_find(struct kms_modes modes, int width, int height, double hertz);
/* What to try when the hardware refuses a mode: the best with fewer pixels, or NULL. */
const drmModeModeInfo *kms_modes_below(struct kms_modes modes, const drmModeModeInfo *refused);
