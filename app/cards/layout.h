/* Where the parts of a card go. A pure function. Areas never overlap, and keep one margin from the
 * screen's edges, but for a picture that runs to them. */
#pragma once

#include "app/cards/button_grid.h"
#include "app/config/config.h"

struct layout_request {
    struct size size;
    enum layout_config layout;
    bool picture, edge_to_edge;
    double lines; /* roughly how many lines of small type its words come to; 0 for none */
    bool table, right_to_left;
    int qr_bytes; /* 0 for no code */
    bool logo;
    enum corner logo_corner;
    int buttons, page;
    bool thumbnails;
    bool navigation; /* keep a row at the foot for home, back and the arrows */
    int finger;      /* the least side of anything to be touched */
};

/* The area is empty for a part that the card lacks. */
struct spot {
    struct box area;
    struct point focus; /* the part is centred as near to this as its area allows */
};

struct layout {
    struct spot picture, words, qr, logo;
    enum pairing pairing;
    bool edge_to_edge, right_to_left;
    struct box navigation;
    struct button_grid grid;
    int first_button, button_count; /* of the page */
    struct box buttons[MOST_BUTTONS_SHOWN];
};

int layout_margin(struct size size);
/* A twelfth of the shorter side, or 9 mm if that is more. `pixels_per_mm` is 0 when unknown. */
int layout_finger(struct size size, double pixels_per_mm);
struct layout layout_card(const struct layout_request *request);
