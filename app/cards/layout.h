/* Where the parts of a card go. A pure function. Areas never overlap, and keep one margin from the
 * screen's edges, but for a picture that runs to them. */
#pragma once

#include "app/config/config.h"
#include "scene/viewport.h"

struct layout_request {
    struct size size;
    enum layout_config layout;
    bool picture, edge_to_edge;
    double lines; /* roughly how many lines of small type its words come to; 0 for none */
    bool table, right_to_left;
    int qr_bytes; /* 0 for no code */
    bool logo;
    enum corner logo_corner;
};

/* The area is empty for a part that the card lacks. */
struct spot {
    struct box area;
    struct point focus; /* the part is centred as near to this as its area allows */
};

struct layout {
    struct spot picture, words, qr, logo;
    enum pairing pairing;
    bool edge_to_edge;
};

int layout_margin(struct size size);
struct layout layout_card(const struct layout_request *request);
