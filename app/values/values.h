/* The values that `vitrine set` has given, which take the place of the config's. */
#pragma once

#include "app/config/config.h"

struct values {
    GHashTable *set;  /* from name to text. It never changes, but is replaced. */
    unsigned version; /* goes up when it is */
    char *path;       /* where they are kept for the next start, or NULL */
};

/* With those that were kept at `path`, which may be NULL. */
void values_init(struct values *values, const char *path);
void values_finish(struct values *values);
/* A new table with this one change. With NULL for `text` the name is left out. Unref it. */
GHashTable *values_with(GHashTable *set, const char *name, const char *text);
/* NULL for `text` gives the value back to the config. */
void values_set(struct values *values, const char *name, const char *text);
/* Forgets those that neither config declares. */
void values_keep_declared(struct values *values, const struct config *one,
                          const struct config *other);
