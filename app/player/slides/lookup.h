/* Finds the files for one showing of a card: which picture, and the bytes of its font. */
#pragma once

#include "app/config/config.h"
#include "app/player/slides/pick.h"
#include "base/job.h"
#include "scene/loader.h"

struct card_files {
    struct file picture; /* without a path if the card has none */
    guint index, count;  /* of the picture in its folder, and of those there that may be good */
    struct memory_file *font;
    GError *error;
};

static inline bool card_has_files(const struct card_config *card)
{
    return card->picture || card->font_file;
}

/* The job's result starts with a struct card_files. */
struct job *lookup_start(const struct loader_setup *setup, struct config *config,
                         const struct card_config *card, const struct pick *pick);
void card_files_finish(struct card_files *found);
