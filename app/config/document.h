/* An INI's sections and lines, before any key or value means anything. */
#pragma once

#include "app/config/config.h"

enum section_kind {
    SECTION_DISPLAY,
    SECTION_INPUT,
    SECTION_PLAYLIST,
    SECTION_SCHEDULE,
    SECTION_KIOSK,
    SECTION_VALUES,
    SECTION_USB,
    SECTION_CARD,
};

/* By kind; ends with NULL. */
extern const char *const SECTION_WORDS[];

struct entry {
    char *key; /* folded */
    char *raw; /* all that follows the `=` */
    struct origin origin;
};

struct section {
    enum section_kind kind;
    char *name; /* NULL when there is only the word */
    struct origin origin;
    GArray *entries; /* struct entry */
    bool invalid;    /* an error in it may have changed what it shows, or when */
};

/* The sections in the file's order. One that is given twice is joined, and if it is a named card,
 * invalid. Errors are reported to the config. Unref the array. */
GPtrArray *document_read(struct config *config, const char *file, const char *text, size_t length);
/* Lays `over`, which it takes, on the sections: each of its keys replaces all lines of that key. */
void document_overlay(GPtrArray *sections, GPtrArray *over);
/* The one of this kind that has no name, or NULL. */
struct section *document_unnamed(const GPtrArray *sections, enum section_kind kind);
/* The first entry with this key, or NULL. */
const struct entry *section_entry(const struct section *section, const char *key);
