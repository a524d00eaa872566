/* What a finger or a mouse did, in the terms of the panel that it belongs to. */
#pragma once

#include <stdbool.h>

enum contact_kind {
    CONTACT_DOWN,         /* finger `id`, at x, y */
    CONTACT_MOVE,         /* likewise */
    CONTACT_UP,           /* finger `id`: lifted, cancelled or unplugged */
    CONTACT_MOUSE_MOTION, /* by x, y in panel pixels, along the axes as the viewer sees them */
    CONTACT_MOUSE_PLACE,  /* an absolute pointer, at x, y; it never gets an arrow */
    CONTACT_MOUSE_CLICK,
};

/* Positions are fractions of the unrotated panel from its top left; wild ones are tolerated. */
struct contact {
    enum contact_kind kind;
    int id;
    float x, y;
    double idle_seconds; /* how long a mouse stays present after this, or a finger holds the card */
    bool arrow;          /* CONTACT_MOUSE_MOTION: show the arrow meanwhile */
};
