/* What the screen tells an owner who has no terminal. */
#pragma once

#include "app/player/playlist.h"

struct notice {
    bool faults_told, hours_told;
    char *text; /* NULL while there is nothing to tell */
    enum { NOTICE_FAULTS, NOTICE_HOURS, NOTICE_TROUBLE } kind;
    double seconds;
    double until; /* INFINITY before it is on screen */
};

struct notice_facts {
    const struct playlist *playlist;
    bool open; /* by the schedule or by order */
    bool ordered_off;
    const char *trouble; /* why no card could be shown, or NULL */
};

void notice_update(struct notice *notice, const struct notice_facts *facts,
                   const struct moment *moment);
/* Its time runs from when it can first be read. */
void notice_appeared(struct notice *notice, double clock);
void notice_clear(struct notice *notice);
