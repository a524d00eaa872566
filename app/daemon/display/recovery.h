/* What to do when a display keeps failing: each rung undoes more than the one before. */
#pragma once

enum remedy { REMEDY_RETRY, REMEDY_MODESET, REMEDY_REOPEN, REMEDY_EXIT };

struct rung {
    enum remedy remedy;
    double delay; /* seconds to wait first */
};

/* Climbs to the next rung that is at least `least`, but stays below any beyond `most`. `height` is
 * 0 while all is well. */
struct rung recovery_climb(int *height, enum remedy least, enum remedy most);
/* For the log: "setting the mode again". */
const char *remedy_name(enum remedy remedy);
