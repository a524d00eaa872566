/* From a card, and the files found for one showing of it, to its layers. */
#pragma once

#include "app/cards/caption.h"
#include "scene/loader.h"

struct card_content {
    struct file picture, logo; /* each without a path if there is none */
    struct memory_file *font;
    struct caption caption;
    guint count; /* of the pictures in its folder that may be good */
    guint turn;
};

struct composition {
    struct color ground;
    int count;
    struct layer_request layers[MAX_LAYERS]; /* from the bottom up; they point into the content */
    char *words_fingerprint;
};

void composition_init(struct composition *composition, struct config *config,
                      const struct card_config *card, struct size size,
                      const struct card_content *content);
void composition_finish(struct composition *composition);
