/* Fills declared settings from a section's entries. */
#pragma once

#include "app/config/read/document.h"

struct filler {
    struct config *config;
    GHashTable *card_names; /* from each card's folded name to its name */
};

/* Gives every setting that has one its default. */
void fill_defaults(const struct filler *filler, const struct setting *settings, void *fields);
/* A setting with a fault keeps what it had, and spoils the section if it is content. */
void fill_given(const struct filler *filler, struct section *section,
                const struct setting *settings, void *fields);
/* Reports the keys that are in neither table, which spoil the section. `more` may be NULL. */
void fill_refuse_unknown(const struct filler *filler, struct section *section,
                         const struct setting *settings, const struct setting *more);
