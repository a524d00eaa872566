/* One page of a card's buttons, each with its label and perhaps a thumbnail. */
#pragma once

#include "effects/effect.h"
#include "files/files.h"

enum { MOST_BUTTONS_SHOWN = 12 };

struct button {
    char *card, *label;
    struct file picture; /* without a path if it has none */
    bool lake;
};

struct buttons_settings {
    int count;
    struct button buttons[MOST_BUTTONS_SHOWN];
    struct box boxes[MOST_BUTTONS_SHOWN];
    int thumbnail_height; /* 0 if no button of the card has one */
    struct color ink;
    const char *font, *language;
};

extern const struct effect BUTTONS_EFFECT;

/* Of its corners. `side` is the screen's shorter. */
static inline float button_radius(struct box box, int side)
{
    return fminf(0.022f * side, box_height(box) / 2.0f);
}

struct button button_copy(const struct button *button);
void button_finish(struct button *button);
