/* Finds the files for one showing of a card: which picture, its caption, its logo, its font and its
 * thumbnails. */
#pragma once

#include "app/cards/compose.h"
#include "app/player/slides/pick.h"
#include "base/job.h"

struct card_files {
    struct card_content content;
    struct place place; /* after this showing; its path is the content's */
    guint round;        /* at which a visitor who leafs through its folder finds this picture */
    GError *error;
    GError *of_caption, *of_logo; /* the card is shown without these */
};

/* The job's result starts with a struct card_files. */
struct job *lookup_start(const struct loader_setup *setup, struct config *config,
                         const struct card_config *card, const struct staging *staging,
                         const struct pick *pick);
void card_files_finish(struct card_files *found);
