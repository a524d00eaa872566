/* Carries out `vitrine set`, in the order of asking. Each value is first tried on the cards, on a
 * thread, so that one which a card could not show is refused. */
#pragma once

#include "app/reload/reloader.h"
#include "app/values/values.h"

/* Both outlast it. */
struct setter *setter_create(struct values *values, const struct loaded *loaded);
/* Those that are under way fail. */
void setter_destroy(struct setter *setter);
/* `text` is tidy, or NULL to give the value back. `done` is called once, with NULL if it was set.
 */
void setter_request(struct setter *setter, const char *name, const char *text,
                    void (*done)(const char *failure, void *data), void *data);
