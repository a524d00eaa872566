/* One showing of a card, or of something of the display's own: its layers, from being asked for to
 * leaving the screen.
 *
 * A slide is LOADING while its files are looked up and then while its layers load. If a folder's
 * picture turns out to be bad, it goes back to the lookup for another. It ends READY or FAILED.
 *
 * One that is ready keeps up with its values and clocks: it loads the layers that have changed
 * beside those that it has, and swaps them in. Changes that come meanwhile wait for the next such
 * round, so that no rate of them can starve it. */
#pragma once

#include "app/player/slides/lookup.h"

enum slide_state { SLIDE_LOADING, SLIDE_READY, SLIDE_FAILED };

/* Which values and time some layers show. */
struct values_shown {
    bool any; /* they have placeholders */
    unsigned version;
    bool date_sure;
    double from, until; /* the dates between which their clocks are right */
};

struct slide {
    struct loader *loader;
    struct config *config; /* these two are NULL for the display's own */
    const struct card_config *card;
    const struct effect *builtin; /* and these two for a card */
    char *text;
    struct pick pick;
    struct staging staging;
    const struct controls_view *controls; /* for the slide that draws them */

    enum slide_state state;
    struct job *lookup;
    bool stale;        /* files have changed since the last lookup began */
    bool looked_again; /* for that reason; the second answer is used, stale or not */
    struct card_files files;
    struct load *loads[MAX_LAYERS];
    int load_count;
    struct load *newer[MAX_LAYERS];    /* as many, or NULL */
    struct values_shown shown, coming; /* by those two */
    double deadline; /* for the lookup or the loads under way; NAN until it is advanced */
    char *failure;
    struct layout layout;
    struct color ink; /* that stands out on its ground */
    int first_mark;   /* this layer and those above it never move */

    struct layer_group group;       /* has its layers once it is ready */
    double start;                   /* on the clock */
    double last_step;               /* NAN before the first */
    double head_starts[MAX_LAYERS]; /* added to each layer's age */
    double rests_until[MAX_LAYERS];
};

struct slide *slide_for_card(struct loader *loader, struct config *config,
                             const struct card_config *card, const struct staging *staging,
                             const struct pick *pick);
/* `text` is the effect's settings, and may be NULL. */
struct slide *slide_for_builtin(struct loader *loader, const struct effect *effect,
                                const char *text, struct size size);
void slide_destroy(struct slide *slide);
/* Looks its files up again, for this card and staging. Layers that come out the same keep loading.
 */
void slide_update(struct slide *slide, struct config *config, const struct card_config *card,
                  const struct staging *staging);

/* Goes on loading. Brings `due` forward to when it must be called again if no job wakes it. */
enum slide_state slide_advance(struct slide *slide, double clock, bool hurry, double *due);
/* The rest are for slides that are ready. */
/* Keeps up with its values, as slide_advance() does too. False if new ones could not be shown. */
bool slide_follow_values(struct slide *slide, double clock, double *due);
/* But for what its values say. */
bool slide_looks_like(const struct slide *slide, const struct slide *other);
/* Whether showing it again, in its own place, would change nothing. */
bool slide_has_no_entrance(const struct slide *slide);
/* Words that it shares with the slide `before`, which may be NULL, carry on from there. */
void slide_begin(struct slide *slide, double start, const struct slide *before);
/* Keeps it in place of a twin that looks like it, with the twin's config and files. That goes. */
void slide_keep(struct slide *slide, struct slide *twin);
/* Moves it sideways, for a transition. */
void slide_shift(struct slide *slide, int x);
/* That its artworks hold. */
size_t slide_bytes(const struct slide *slide);
/* Steps its layers and reports their damage. Returns when it next changes by itself. */
double slide_step(struct slide *slide, double clock, const struct pointers *pointers);
