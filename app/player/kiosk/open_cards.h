/* Which cards a kiosk's buttons and arrows may lead to: those that are due and have not failed. One
 * that fails is closed until files change, or for ten minutes. */
#pragma once

#include "app/player/moment.h"
#include "app/player/slides/slide.h"

struct open_cards {
    GHashTable *problems; /* "[card NAME]: cause" for each that is closed, by name */
    bool changed;
    double retry_at;
};

void open_cards_init(struct open_cards *cards);
void open_cards_finish(struct open_cards *cards);
/* For a slide that has failed. Returns whether that is news. */
bool open_cards_close(struct open_cards *cards, const struct slide *slide, double clock);
void open_cards_retry(struct open_cards *cards);
bool open_cards_is_closed(const struct open_cards *cards, const struct card_config *card);
/* Returns a new set of their names, or NULL if `old`, which may be NULL, still holds. */
GHashTable *open_cards_review(struct open_cards *cards, const struct config *config,
                              GHashTable *old, const struct moment *moment, bool dates_changed);
