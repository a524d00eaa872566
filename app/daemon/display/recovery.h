/* What to do when a display keeps failing: each step undoes more than the one before. */
#pragma once

enum remedy { REMEDY_RETRY, REMEDY_MODESET, REMEDY_REOPEN, REMEDY_EXIT };

struct recovery_step {
    enum remedy remedy;
    double delay; /* seconds to wait first */
};

/* Goes on to the next step that is at least `least`, but stays below any beyond `most`. `level` is
 * 0 while all is well. */
struct recovery_step recovery_next_step(int *level, enum remedy least, enum remedy most);
/* For the log: "setting the mode again". */
const char *remedy_name(enum remedy remedy);
