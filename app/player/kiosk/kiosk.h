/* One display's kiosk: it turns touches and keys into a visit, and puts that on the stage.
 *
 * A tap, a swipe or a key makes a choice. The choice stays pending, with its control shown pressed,
 * until its page is ready or a newer choice replaces it. While a visit is active the stage is the
 * kiosk's, and otherwise it only follows the playlist's card. */
#pragma once

#include "app/player/event.h"
#include "app/player/input/touches.h"
#include "app/player/slides/lineup.h"
#include "app/player/slides/stage.h"

/* All of them outlast it. */
struct kiosk *kiosk_create(struct stage *stage, struct playlist *playlist, struct touches *touches,
                           const struct event_sink *events);
void kiosk_destroy(struct kiosk *kiosk);

/* For a new config, staging or files. With `retry`, cards that have failed are opened again. */
void kiosk_update(struct kiosk *kiosk, struct config *config, const struct staging *staging,
                  bool retry);
/* Returns a new set of the names of the cards that are open, for the staging, or NULL if they are
 * the same. `dates_changed` says that others may be due now. */
GHashTable *kiosk_review_cards(struct kiosk *kiosk, const struct moment *moment,
                               bool dates_changed);

/* After the touches have had it. It takes effect at the next step. */
void kiosk_contact(struct kiosk *kiosk, const struct contact *contact,
                   const struct viewport *viewport);
/* While cards are playing. */
void kiosk_step(struct kiosk *kiosk, struct lineup_step *step);
/* While they are not, or to give the stage back. Input so far is dropped. */
void kiosk_end_visit(struct kiosk *kiosk, const char *reason);
/* Ends a step, once the stage has its card: loads ahead, and shows the controls. */
void kiosk_present(struct kiosk *kiosk, struct lineup_step *step);

bool kiosk_is_visited(const struct kiosk *kiosk);
/* Whether a visit's page is as its config and files say. */
bool kiosk_has_settled(const struct kiosk *kiosk);
/* Whether a finger is on a control, and so is not playing with the card. */
bool kiosk_is_pressed(const struct kiosk *kiosk);
/* Adds "[card NAME]: cause" for each card that has been closed. The strings stay the kiosk's. */
void kiosk_add_problems(const struct kiosk *kiosk, GPtrArray *problems);
