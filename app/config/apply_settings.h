/* Fills declared settings from a section's entries. */
#pragma once

#include "app/config/document.h"

struct applier {
    struct config *config;
    GHashTable *card_names; /* from each card's folded name to its name */
};

/* Gives every setting that has one its default. */
void apply_defaults(const struct applier *applier, const struct setting *settings, void *fields);
/* A setting with an error keeps what it had, and makes the section invalid if it is content. */
void apply_entries(const struct applier *applier, struct section *section,
                   const struct setting *settings, void *fields);
/* Reports the keys that are in none of the tables, which make the section invalid. The list ends
 * with NULL. */
void refuse_unknown_keys(const struct applier *applier, struct section *section,
                         const struct setting *const *tables);
