/* The cards that are being loaded for their turn, and those that can't be shown.
 *
 * It loads the playlist's next card. If that takes more than a few seconds it is late: it goes on
 * loading, but the card after it is loaded too, and takes its turn if it is ready first. A late
 * card is shown when it next comes round. One that fails is passed over at once, and is tried again
 * on the side, less and less often, until it works or its files change. */
#pragma once

#include "app/player/playlist.h"
#include "app/player/slides/slide.h"

/* `places` has a struct place for each card's name, and is only read. */
struct lineup *lineup_create(struct loader *loader, GHashTable *places);
void lineup_destroy(struct lineup *lineup);
/* For a new config, size or files. Loads whose outcome is the same go on. */
void lineup_update(struct lineup *lineup, struct config *config, const struct staging *staging);

struct lineup_step {
    const struct moment *moment;
    bool hurry; /* nothing is on screen, so uploads need not be spread over frames */
    double due; /* brought forward to when the next step is needed */
};

enum lineup_answer { LINEUP_WAIT, LINEUP_READY, LINEUP_NONE };

/* What the next card is wanted for. A command waits longer for a slow one. */
enum lineup_need { LINEUP_AHEAD, LINEUP_NOW, LINEUP_NEXT, LINEUP_PREVIOUS };

/* Sets `cue` to the first of the playlist's that is ready, if there is no need to wait. */
enum lineup_answer lineup_find(struct lineup *lineup, const struct playlist *playlist,
                               enum lineup_need need, struct lineup_step *step, struct cue *cue);
/* For one card, however long it takes. With `retry`, one that has failed is tried again at once. */
enum slide_state lineup_load(struct lineup *lineup, const struct cue *cue, bool retry,
                             struct lineup_step *step);
/* A card that is ready. The caller owns it. */
struct slide *lineup_take(struct lineup *lineup, const struct card_config *card);
/* Ends a step: goes on with late cards and retries, and drops what nobody asked for. Cards that are
 * not among `due_cards`, which may be NULL, are forgotten. */
void lineup_sweep(struct lineup *lineup, const GPtrArray *due_cards, struct lineup_step *step);

/* For a failure that was met elsewhere. */
void lineup_note_failure(struct lineup *lineup, const struct slide *slide, double clock);
/* "[card NAME]: cause" if it has failed or is long overdue, else NULL. */
const char *lineup_problem(const struct lineup *lineup, const struct card_config *card);
/* Whether it has failed because its file is not there, and not because a disk is slow, say. */
bool lineup_is_missing(const struct lineup *lineup, const struct card_config *card);
