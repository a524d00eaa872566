/* When to draw, and for which moment. It reads no clock: all times are monotonic seconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "app/daemon/display/governor.h"

struct pacing {
    double period;    /* of a refresh */
    double refreshes; /* to a frame by max_fps, on average: at least 1 */
    struct governor governor;
    double carry;                /* the part of a refresh that earlier frames did not wait */
    double vblank;               /* the time of any recent one */
    double earliest;             /* for the next frame to be seen */
    double costs[2];             /* of the last two frames, from waking to the commit */
    double began, target, ideal; /* of the frame under way; ideal is if it had cost nothing */
    bool early;                  /* it was drawn by pacing_early_time(); the caller sets this */

    double last_flip; /* 0 before the first */
    int64_t frames, missed;
    double window_start, rate;
    int window_frames;
};

/* Start zeroed. Keeps the counts. */
void pacing_set_rate(struct pacing *pacing, double hertz, double max_fps);

/* When to wake for the first frame that can be seen at `due` or later. */
double pacing_wake_time(const struct pacing *pacing, double now, double due);
/* Starts that frame, and returns when it will be seen: always later than the last answer. */
double pacing_begin(struct pacing *pacing, double now, double due);
/* When the CPU's part is done. */
void pacing_drawn(struct pacing *pacing, double now);
/* For a frame that has extra refreshes; else both are -INFINITY. It is held back until the second,
 * or it would be seen too soon whenever it was quick. */
double pacing_early_time(const struct pacing *pacing);
double pacing_commit_time(const struct pacing *pacing);
void pacing_flipped(struct pacing *pacing, double time, bool on_vblank);

/* Over the last second or so; 0 at rest. */
double pacing_frame_rate(const struct pacing *pacing, double now);
/* The rate that the governor holds it to, or NAN if that is no less than max_fps allows. */
double pacing_slowed_to(const struct pacing *pacing);
