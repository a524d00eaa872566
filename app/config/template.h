/* Placeholders in a card's words: {name}, {time}, {date} and {time:CODES}. Text is valid UTF-8, and
 * new strings are the caller's. */
#pragma once

#include "app/config/config.h"

/* What placeholders stand for at one moment. */
struct live_values {
    GHashTable *set;  /* those that take the place of the config's; may be NULL */
    unsigned version; /* goes up when that changes */
    double date;      /* NAN for a fixed sample */
    bool date_sure;
};

/* Set the first three. The rest gather what has been met in the texts so far. */
struct expansion {
    const struct config *config;
    const struct live_values *live; /* NULL for the config's own values and the sample date */
    bool slots;                     /* put each clock in a slot, for the typesetter */

    bool has_placeholders;
    int period;         /* the clocks change at multiples of so many seconds; 0 without any */
    GString *notes;     /* unless NULL, it gets the first placeholder that is most likely a slip */
    const char *sought; /* a value's name, or NULL */
    bool found;
    int unknown; /* words in braces that stand for nothing */
};

/* A line that its placeholders leave blank is left out. NULL if none is left, or for NULL. */
char *template_expand(const char *text, struct expansion *expansion);
/* The one spelling of a value's name, or NULL if no value can have it. */
char *template_name(const char *typed);
bool template_is_built_in(const char *name);

/* Whether the card's words and QR code keep their limits once they are filled in. */
bool template_card_fits(const struct card_config *card, struct expansion *expansion,
                        GError **error);
/* Takes over the array. Returns it without the cards that their placeholders leave with nothing to
 * show, unless that is all of them. */
GPtrArray *template_drop_blank_cards(GPtrArray *cards, const struct config *config,
                                     const struct live_values *live);
