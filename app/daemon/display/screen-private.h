/* A screen as the rest of this folder sees it. screen.c keeps it in line with its connector and the
 * config; frames.c draws it.
 *
 * A screen is STARTING until its player has a picture and the first modeset has shown it, and then
 * ON, with at most one frame in flight. It is OFF while the player is, with or without a signal. A
 * failed draw, commit or flip makes it FAILING: it waits, applies the next remedy of recovery.h,
 * and is ON again once a flip completes. UNPLUGGED, it has no output and takes no steps. */
#pragma once

#include "app/daemon/display/pacing.h"
#include "app/daemon/display/screen.h"
#include "platform/kms/output.h"

struct screen {
    struct screen_host *host;
    struct kms_device *device;
    struct kms_connector *connector;
    struct player *player;
    struct display_state *state;
    bool connected;

    int largest_side;       /* that the GPU can draw */
    struct kms_modes modes; /* those of the connector that are within that; it owns the list */
    struct kms_video_mode wanted;
    struct kms_video_mode video; /* the same, unless the hardware refused it */
    char *mode_name;
    double edid_trusted_until; /* how long `wanted` stands without an EDID; 0: it had none */
    GSource *mode_retry;       /* for `wanted`, while a smaller mode stands in */
    double mode_retry_wait;

    struct kms_output *output; /* NULL while there is no signal */
    struct pacing pacing;
    bool told_of_slowing;
    GSource *alarm; /* for the next frame, or the deadline of the one in flight */
    double due;     /* when the next step should be seen */
    bool must_draw; /* even if the player has nothing new */
    bool in_flight; /* from being drawn to its flip */
    enum { NOT_HELD, HELD_TO_MEASURE, HELD_TO_COMMIT } held; /* what the alarm is for meanwhile */
    int presented; /* frames on this output, as far as 2 */
    bool off;
    char *card;
    GSList *next_waiters, *waiters; /* for the next frame, and for the one under way */

    int recovery_level; /* how many remedies have been tried */
    enum remedy remedy;
    double retry_time;
    char *problem;
    bool set_aside; /* it cannot be lit, but others can: no reason to restart */
    bool wants_reopening;
};

struct screen *screen_create(struct screen_host *host, struct kms_device *device, struct gpu *gpu,
                             struct kms_connector *connector, int recovery_level);
void screen_destroy(struct screen *screen);
/* Follows a probe. */
void screen_update(struct screen *screen, struct kms_connector *connector, bool connected);
/* Follows a new config. */
void screen_configure(struct screen *screen);
/* Gives the player and the pacing this mode's size and rate, and ends the old signal. */
void screen_use_video_mode(struct screen *screen, const struct kms_video_mode *video);
/* Whether it will draw nothing for this long. */
bool screen_rests_for(const struct screen *screen, double seconds);

/* In frames.c. */
void frames_init(struct screen *screen);
/* Ends the signal, and any wait for a frame that was in flight. */
void frames_stop(struct screen *screen);
/* Fails all who wait for a frame or a command. */
void frames_fail_waiters(struct screen *screen, const char *failure);
