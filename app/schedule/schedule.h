/* What is on when: pure functions of a config and Unix seconds. `sure` says whether the wall clock
 * can be trusted. NAN for `date` ignores the schedule: the screen is on and every card is due. */
#pragma once

#include "app/config/config.h"

/* Reads "2027-03-28 07:30" in the config's zone. A time that the clocks show twice is the first;
 * one that they skip is the moment at which they do. */
bool schedule_parse_time(const struct config *config, const char *text, double *date,
                         GError **error);
/* Whether [schedule] has the screen on. It does for as long as the clock is not sure. */
bool schedule_screen_on(const struct config *config, double date, bool sure);
/* Those of `cards` that are due, in their order, whatever [schedule] says. While the clock is not
 * sure, cards with `when`, `from` or `until` wait, unless there are no others. Unref the array. */
GPtrArray *schedule_due_cards(const struct config *config, const GPtrArray *cards, double date,
                              bool sure);
/* Whether, by all of that, the display has something to show. */
bool schedule_display_on(const struct config *config, const struct display_config *display,
                         double date, bool sure);
/* Those whose dates are current, whatever their days and hours. Unref the array. */
GPtrArray *schedule_current_cards(const struct config *config, const GPtrArray *cards, double date);

/* Until this instant, neither of those answers changes for any card. It may come early, such as
 * at a midnight that changes nothing. INFINITY for a config without hours or dates. */
double schedule_next_change(const struct config *config, double date);
/* When [schedule] next turns the screen on or off. INFINITY if not within 400 days. */
double schedule_next_switch(const struct config *config, double date);
/* The first instant from `date` on with the screen on and one of `cards` due. INFINITY likewise. */
double schedule_next_on(const struct config *config, const GPtrArray *cards, double date);
/* Whether the card's hours and dates still meet those of [schedule], closed days aside. */
bool schedule_ever_due(const struct config *config, const struct card_config *card, double date);
