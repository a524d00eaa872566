/* The running sign's state, and what the files that act on it share. */
#pragma once

#include "app/daemon/daemon.h"
#include "app/daemon/display/displays.h"
#include "app/daemon/events.h"
#include "app/daemon/input/inputs.h"
#include "app/daemon/requests.h"
#include "app/daemon/sd_notify.h"
#include "app/daemon/tv/tvs.h"
#include "app/daemon/unmatched.h"
#include "app/schedule/clock_trust.h"
#include "app/values/setter.h"
#include "platform/console.h"

/* A boot splash may keep the first display for this long. */
enum { STARTING_SECONDS = 60 };

struct daemon {
    struct screen_host host; /* first, for its callbacks */
    struct reloader *reloader;
    const char *runtime_folder; /* which systemd has made for the service; else NULL */
    struct values values;
    struct setter *setter;
    bool stick_untold;               /* there was no screen for the news of it */
    GHashTable *states;              /* a struct display_state for each connector's name */
    struct screen_override override; /* for the displays that have none yet */
    struct clock_evidence evidence;
    struct clock_trust trust;

    struct displays *displays;
    struct inputs inputs;
    struct tvs *tvs;
    struct requests *requests;
    struct events *events;
    struct unmatched *unmatched;
    struct notifier notifier;
    struct console console;
    struct clock_watch *clock_watch;
    GMainLoop *loop;
    unsigned signals[3];
    GSource *review, *trust_poll;
    char *waiting_reason;
    double start_time;
    bool by_hand;
    int status;
};

void daemon_step_all(struct daemon *daemon);

/* trust.c */
void daemon_review_trust(struct daemon *daemon, bool with_rtc);
void daemon_poll_trust(void *daemon);

/* display_states.c */
struct display_state *daemon_state_of(struct screen_host *host, const char *name);
/* With NULL for `display`, for every display, including those that are plugged in later. */
void daemon_set_override(struct daemon *daemon, const char *display, enum power power);
void daemon_follow_overrides(struct daemon *daemon, const struct config *old);

/* tv/host.c, as struct tv_host has them */
enum tv_wish daemon_wish_for_tv(const char *display, double *due, void *data);
void daemon_take_remote_key(const char *display, enum key key, void *data);
