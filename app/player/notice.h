/* What the screen tells an owner who has no terminal.
 *
 * Each step chooses one kind from the facts. With the screen on and nothing to show, a standing
 * notice says why for as long as that lasts. Otherwise the config's errors are told once, and then
 * a sign that starts outside its hours says once when it will come on. News, such as of a USB
 * stick, comes before all of them. All but a standing one are over after their time on screen. */
#pragma once

#include "app/player/playlist.h"
#include "app/schedule/override.h"

enum notice_kind { NOTICE_NONE, NOTICE_STANDING, NOTICE_ERRORS, NOTICE_HOURS, NOTICE_NEWS };

struct notice {
    enum notice_kind kind;
    char *text;   /* NULL with NOTICE_NONE */
    double until; /* INFINITY before it is on screen, and for a standing one */
    char *errors; /* the text about them, or NULL */
    char *news;   /* until it has been told */
    bool errors_told, hours_told;
};

struct notice_facts {
    const struct config *config;
    const struct playlist *playlist;
    enum power override;
    bool screen_on;       /* by the schedule or the override */
    bool has_card;        /* one is due, or was asked for */
    const char *stranded; /* why none of them can be shown, or NULL */
};

void notice_finish(struct notice *notice);
/* The errors among these findings are to be told. With none, that notice ends. */
void notice_set_errors(struct notice *notice, const GPtrArray *findings);
void notice_set_news(struct notice *notice, const char *news);
void notice_update(struct notice *notice, const struct notice_facts *facts,
                   const struct moment *moment);
/* Its time runs from when it can first be read. */
void notice_appeared(struct notice *notice, double clock);
