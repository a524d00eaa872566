#pragma once

#include <stdbool.h>

struct moment {
    double clock;   /* monotonic seconds: when the frame will be seen */
    double date;    /* Unix seconds then; NAN ignores the schedule */
    bool date_sure; /* the wall clock can be trusted */
};

/* Sums of frame times land a hair to either side of the time that they are meant to reach. */
static inline bool clock_has_reached(double clock, double time)
{
    return clock + 1e-6 >= time;
}
