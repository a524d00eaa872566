#include "app/daemon/display/governor.h"

#include <glib.h>

/* The debt grows where more than one frame in 13 misses. One slow fade stays under the limit. */
static const float PAID_BY_A_FRAME = 0.08f, LARGEST_DEBT = 24;
/* At 30 frames a second the first run is half a minute, and the longest two hours. */
enum { FIRST_RUN = 900, MOST_RELAPSES = 4, COST_OF_A_FULL_FRAME = 60 };

static int run_needed(const struct governor *governor)
{
    return FIRST_RUN << 2 * governor->relapses;
}

void governor_add(struct governor *governor, enum frame_outcome outcome)
{
    governor->debt =
        CLAMP(governor->debt + (outcome == FRAME_MISSED ? 1 : -PAID_BY_A_FRAME), 0, LARGEST_DEBT);
    governor->spare =
        MAX(governor->spare + (outcome == FRAME_EARLY ? 1 : -COST_OF_A_FULL_FRAME), 0);
    governor->since_rise += governor->since_rise > 0;
    if (governor->since_rise > 16 * run_needed(governor))
        governor->since_rise = governor->relapses = 0;
    if (governor->debt >= LARGEST_DEBT && governor->extra < MOST_EXTRA_REFRESHES)
        *governor = (struct governor){
            governor->extra + 1,
            .relapses = MIN(governor->relapses + (governor->since_rise > 0), MOST_RELAPSES)};
    else if (governor->spare >= run_needed(governor))
        *governor = (struct governor){MAX(governor->extra - 1, 0), .relapses = governor->relapses,
                                      .since_rise = 1};
}
