/* The program itself, as a shell sees it. */
#pragma once

#include "tests/support/pictures.h"

struct outcome {
    char *out, *err;
};

void outcome_finish(struct outcome *outcome);
typedef struct outcome Outcome; /* for g_auto */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Outcome, outcome_finish)

/* Runs a script in the album's folder, where the socket is too, and fails the test on any other
 * status. In it, `vitrine` is this build's and $1 is the source folder. */
struct outcome shell(const struct album *album, const char *script, int status);
/* Likewise, and its two outputs must contain these. */
void shell_expect(const struct album *album, const char *script, int status, const char *out,
                  const char *err);
