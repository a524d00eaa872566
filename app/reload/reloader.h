/* Holds the config that is playing, and keeps it and what is known of its files up to date.
 *
 * A reload has two stages, each a job. First the INI is read: a file with a mistake is refused, and
 * any other is adopted at once. Then its fonts and pictures are checked, which may take long and
 * refuses nothing. A change to one of those files starts only the second stage. A USB stick's
 * config, which is made from the sign's own, plays in its place. It logs what it finds. Its calls
 * and callbacks belong to the default main context. */
#pragma once

#include "app/config/config.h"
#include "app/usb/stick.h"
#include "files/files.h"

#define RELOAD_QUIET_SECONDS 2.0

struct reloader_setup {
    struct config_choice choice; /* its strings are not copied */
    double quiet_seconds;
    void (*adopted)(const struct config *old, void *data);
    void (*files_changed)(void *data);
    /* After each check of the config that the sign started with, if it has errors that the screen
     * should now tell of, or no longer has. May be NULL. */
    void (*start_checked)(const GPtrArray *findings, void *data);
    void *data;
    /* As in struct stick_setup. Without them, no stick plays. */
    const char *stick_folder, *stick_report_path;
    void (*stick_changed)(void *data); /* after `adopted`, when there is news of it */
};

/* Others may read these. */
struct loaded {
    struct config *playing; /* the sign's own, or a stick's */
    struct config *own;
    const struct stick_state *stick; /* NULL without one in the setup */
    struct config *refused;          /* the file as it is now, if it isn't `own`; else NULL */
    struct files *files;
    struct warnings *warnings;
};

/* Reads the config before it returns. One with errors plays as far as it is valid. */
struct reloader *reloader_create(const struct reloader_setup *setup);
/* Doesn't wait for a file that is being read. */
void reloader_destroy(struct reloader *reloader);
const struct loaded *reloader_loaded(const struct reloader *reloader);
/* Those of the file as it is now, and of the playing config's fonts and pictures. Unref it. */
GPtrArray *reloader_findings(const struct reloader *reloader);

/* Checks wait for this, so that they never delay the first frame. */
void reloader_allow_checks(struct reloader *reloader);
/* Reloads now. `done` may be NULL; it is called once, when the file is refused or checked, with a
 * line that says how it went. That is NULL if the reloader is destroyed first. */
void reloader_request(struct reloader *reloader, void (*done)(const char *outcome, void *data),
                      void *data);
