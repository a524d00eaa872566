/* Follows the USB stick that vitrine-usb reports, and makes a config of what is on it.
 *
 * Whenever the report or the sign's own config changes, a job reads the report and then the stick,
 * through the helpers. A newer job cancels an older one, so a stick that hangs is gone as soon as
 * it is pulled. */
#pragma once

#include "app/config/config.h"
#include "files/files.h"

struct stick_state {
    char *report;          /* NULL without a stick, and then so is the rest */
    struct config *config; /* to play; NULL if the stick is refused */
    char *message;         /* what was found, or why not */
};

struct stick_setup {
    const char *folder, *report_path; /* neither is copied */
    struct files *files;
    /* From the default main context. `news` is whether the message should be told. */
    void (*changed)(bool news, void *data);
    void *data;
};

struct stick *stick_create(const struct stick_setup *setup);
void stick_destroy(struct stick *stick);
/* For the sign's own config, and each new one. Without `play`, the state is cleared at once. */
void stick_configure(struct stick *stick, struct config *own);
const struct stick_state *stick_state(const struct stick *stick);

static inline const char *stick_state_name(const struct stick_state *state)
{
    return state->config ? "playing" : state->report ? "refused" : "none";
}
