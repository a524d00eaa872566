#include "app/daemon/display/recovery.h"

/* No wait is longer than two seconds, so that the picture is soon back once the cause has gone. */
static const struct recovery_step LADDER[] = {
    {REMEDY_RETRY, 0.02},  {REMEDY_RETRY, 0.05}, {REMEDY_RETRY, 0.2},
    {REMEDY_MODESET, 0.1}, {REMEDY_MODESET, 2},  {REMEDY_REOPEN, 0.1},
    {REMEDY_REOPEN, 2},    {REMEDY_REOPEN, 2},   {REMEDY_EXIT, 0},
};

struct recovery_step recovery_next_step(int *level, enum remedy least, enum remedy most)
{
    int next = *level;
    while (LADDER[next].remedy < least)
        next++;
    while (LADDER[next].remedy > most)
        next--;
    *level = LADDER[next].remedy == REMEDY_EXIT ? next : next + 1;
    return LADDER[next];
}

const char *remedy_name(enum remedy remedy)
{
    static const char *const NAMES[] = {"trying again", "setting the mode again",
                                        "opening the device again", "exiting, to be restarted"};
    return NAMES[remedy];
}
