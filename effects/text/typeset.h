/* Sets a card's words: the headline, then the rows, then the details, as large as they fit. */
#pragma once

#include "effects/text/galley.h"

struct typeset_request {
    const char *headline, *rows, *details; /* each may be NULL */
    int width, height;                     /* of the room */
    double unit;                           /* the card's size, which the scale of type follows */
    double headline_scale;
    bool flush; /* set from the starting side, even where it is short enough to be centred */
};

struct typeset {
    GArray *galley;
    int width, height;
    double headline_size, body_size; /* in pixels; the second is the smallest used; 0 for none */

    PangoLayout *headline;
    struct table *table;
    GArray *details;
};

void typeset_init(struct typeset *typeset, PangoContext *fonts,
                  const struct typeset_request *request);
void typeset_finish(struct typeset *typeset);
