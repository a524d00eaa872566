/* What a finger, a mouse or a key did, in the terms of the panel that it belongs to. */
#pragma once

#include <stdbool.h>

#include "base/key.h"

enum contact_kind {
    CONTACT_DOWN,         /* finger `id`, at x, y */
    CONTACT_MOVE,         /* likewise */
    CONTACT_UP,           /* finger `id` */
    CONTACT_CANCEL,       /* finger `id`, as when its panel is unplugged: it was not let go */
    CONTACT_MOUSE_MOTION, /* by x, y in panel pixels, along the axes as the viewer sees them */
    CONTACT_MOUSE_PLACE,  /* an absolute pointer, at x, y; it never gets an arrow */
    CONTACT_MOUSE_CLICK,
    CONTACT_MOUSE_RELEASE,
    CONTACT_KEY, /* `id` is an enum key */
};

/* Positions are fractions of the unrotated panel from its top left; wild ones are tolerated. */
struct contact {
    enum contact_kind kind;
    int id;
    float x, y;
    double idle_seconds; /* how long a mouse stays present after this, or a finger holds the card */
    bool arrow;          /* CONTACT_MOUSE_MOTION: show the arrow meanwhile */
};
