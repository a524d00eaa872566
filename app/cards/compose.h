/* From a card, and the files found for one showing of it, to its layers. */
#pragma once

#include "app/cards/caption.h"
#include "app/cards/layout.h"
#include "app/config/template.h"
#include "scene/loader.h"

/* Where a card is shown, and to whom. */
struct staging {
    struct size size;
    int finger; /* the least side of anything to be touched */
    /* The names of the cards that buttons may lead to, or NULL for all. It never changes. */
    GHashTable *open;
    const struct live_values *live; /* may be NULL; only for the main thread */
    bool visited;                   /* in a kiosk's visit, and not in the playlist */
    int page;                       /* of its buttons */
};

/* `from` may be NULL, to let go of what it holds. */
void staging_set(struct staging *staging, const struct staging *from);

struct card_content {
    struct file picture, logo; /* each without a path if there is none */
    struct memory_file *font;
    struct caption caption;
    guint count; /* of the pictures in its folder that may be good */
    guint turn;
    int all_buttons, button_count; /* on every page, and on this one */
    bool thumbnails;
    struct button buttons[MOST_BUTTONS_SHOWN];
};

/* Fills in its buttons, without their pictures. The logo and the caption come first. */
void card_content_add_buttons(struct card_content *content, const struct config *config,
                              const struct card_config *card, const struct staging *staging);
void card_content_finish(struct card_content *content);

struct composition {
    struct color ground, ink;
    struct layout layout;
    int count;
    struct layer_request layers[MAX_LAYERS]; /* from the bottom up; they point into the content */
    int first_mark;                          /* the QR code and the logo, which never move */
    struct expansion expansion;              /* what its placeholders have been found to need */
    GStringChunk *strings;
};

void composition_init(struct composition *composition, struct config *config,
                      const struct card_config *card, const struct staging *staging,
                      const struct card_content *content);
void composition_finish(struct composition *composition);
