#pragma once

#include <stdbool.h>

struct moment {
    double clock;   /* monotonic seconds: when the frame will be seen */
    double date;    /* Unix seconds then; NAN ignores the schedule */
    bool date_sure; /* the wall clock can be trusted */
};
