/* How many refreshes a moving frame is given. A steady 30 looks better than a 60 that keeps
 * missing. A pure state machine.
 *
 * Each miss adds to a debt that frames on time slowly pay off, and a large debt adds a refresh. One
 * is taken away after a long run of frames that would have fitted without it. If that turns out to
 * have been wrong, the next run must be four times as long. */
#pragma once

#include <stdbool.h>

enum { MOST_EXTRA_REFRESHES = 3 };

/* Start zeroed. */
struct governor {
    int extra; /* refreshes, beyond the first */
    float debt;
    int spare; /* the length of that run */
    int relapses;
    int since_rise; /* frames; 0 unless the last change was upwards */
};

enum frame_outcome {
    FRAME_MISSED,
    FRAME_ON_TIME,
    FRAME_EARLY, /* it would have been on time, with room to spare, in a refresh less */
};

void governor_add(struct governor *governor, enum frame_outcome outcome);
