/* A screen as the rest of this folder and the daemon see it. screen.c keeps it in line with its
 * connector and the config; frames.c draws it. */
#pragma once

#include "app/daemon/display/pacing.h"
#include "app/daemon/display/recovery.h"
#include "app/daemon/display/screen.h"
#include "platform/kms/output.h"

/* What screens share, and what they need of the daemon. */
struct screen_host {
    struct config *config;
    bool date_sure;
    bool starting;      /* a display that comes now is the first of a new run, not a hot-plug */
    GPtrArray *screens; /* by name; each adds and removes itself */
    void (*read_input)(struct screen_host *host);
    void (*added)(struct screen_host *host, struct screen *screen);
    void (*changed)(struct screen_host *host);                      /* a state or a card */
    void (*escalate)(struct screen_host *host, enum remedy remedy); /* to reopening or exiting */
};

struct screen {
    struct screen_host *host;
    struct kms_device *device;
    struct kms_connector *connector;
    struct player *player;
    const struct input_config *input; /* whose virtual_cursor applies; NULL for [input] */
    bool connected;

    struct kms_video_mode wanted;
    struct kms_video_mode video; /* the same, unless the hardware refused it */
    char *mode_name;
    double edid_trusted_until; /* how long `wanted` stands without an EDID; 0: it had none */
    char *mode_warning;        /* as last given */

    struct kms_output *output; /* NULL while there is no signal */
    struct pacing pacing;
    GSource *alarm; /* for the next frame, or the deadline of the one in flight */
    double due;     /* when the next step should be seen */
    bool must_draw; /* even if the player has nothing new */
    bool in_flight;
    int presented; /* frames on this output, as far as 2 */
    bool off;
    char *card;
    GSList *next_waiters, *waiters; /* for the next frame, and for the one under way */

    int recovery_level; /* on the ladder of remedies */
    enum remedy remedy;
    double retry_time;
    char *problem;
    bool set_aside; /* it cannot be lit, but others can: no reason to restart */
    bool wants_reopening;
};

struct screen *screen_create(struct screen_host *host, struct kms_device *device, struct gpu *gpu,
                             struct kms_connector *connector, int recovery_level);
void screen_destroy(struct screen *screen);
/* Follows a probe, or a new config. */
void screen_update(struct screen *screen, struct kms_connector *connector, bool connected,
                   bool new_config);
void screen_set_input(struct screen *screen, const struct input_config *input);
/* Gives the player and the pacing this signal's size and rate, and ends the old one. */
void screen_use_video_mode(struct screen *screen, const struct kms_video_mode *video);

/* In frames.c. */
void frames_init(struct screen *screen);
/* Ends the signal, and any wait for a frame that was in flight. */
void frames_stop(struct screen *screen);
void frames_tell_waiters(struct screen *screen, bool shown);
/* Whether frames are wanted and are not reaching the display. */
bool frames_are_stalled(const struct screen *screen);
