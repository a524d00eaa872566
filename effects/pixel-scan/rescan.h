/* When a value changes, a quick band of its own scans in the lines that now say something else. */
#pragma once

#include "effects/pixel-scan/spray.h"

struct scan_part;

/* Start zeroed. */
struct rescan {
    float *moments;  /* for struct lighting; NULL unless the band is under way */
    double start;    /* on the card's age */
    double *changed; /* when each line last did; NULL if none has */
};

/* Compares the part with the one before it, which may be NULL, and returns where they differ. With
 * `scans`, the band starts on the lines that have changed, unless they did so a moment ago too. */
struct box rescan_init(struct rescan *rescan, const struct scan_part *part,
                       const struct rescan *before, const struct scan_part *old, double age,
                       bool scans);
void rescan_finish(struct rescan *rescan);
/* Moves the band. False once it is over. */
bool rescan_step(struct rescan *rescan, struct lighting *lighting, double age);
