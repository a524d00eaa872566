/* A player's commands that have yet to complete.
 *
 * `next`, `previous` and `show` are jumps. A jump waits until its card has begun, and then, like
 * any other command, until the screen has settled. A different jump overtakes one that is still
 * waiting. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum command_kind {
    COMMAND_SETTLE, /* the config or the display's state has been changed already */
    COMMAND_SET,    /* a value has; this one waits only for the card on screen to show that */
    COMMAND_NEXT,
    COMMAND_PREVIOUS,
    COMMAND_SHOW,
};

struct command {
    enum command_kind kind;
    const char *card; /* for COMMAND_SHOW, as the config spells it */
    /* Called once, from a step or with a failure from any call. May be NULL. */
    void (*done)(const char *failure, void *data);
    void *data;
};

/* Start zeroed. */
struct commands {
    enum command_kind jump; /* COMMAND_SETTLE for none */
    char *card;
    bool tried; /* the player has asked for that card */
    GSList *jumping, *settling, *setting;
};

/* `version` is that of the values now. */
void commands_add(struct commands *commands, const struct command *command, unsigned version);
/* The screen shows the values of this version. */
void commands_show_values(struct commands *commands, unsigned version);
/* `failure` is NULL if its card has begun. */
void commands_end_jump(struct commands *commands, const char *failure);
void commands_settle(struct commands *commands);
void commands_fail_all(struct commands *commands, const char *failure);
