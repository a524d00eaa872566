/* The TVs that the sign talks to over HDMI-CEC: with `off = standby`, or for a kiosk's remote. They
 * go by the config and the clock, and not by the screens, since a TV in standby may count as
 * unplugged. */
#pragma once

#include "app/daemon/tv/control.h"
#include "app/reload/reloader.h"

/* `display` is NULL for an adapter that [display] names and the kernel can't place. */
struct tv_host {
    const struct loaded *loaded;
    /* Brings `due`, a date, forward to when the answer may change by itself. */
    enum tv_wish (*wish)(const char *display, double *due, void *data);
    void (*key)(const char *display, enum key key, void *data);
    void *data;
};

struct tv {
    struct tvs *tvs;
    struct cec_port *port;
    char *display;
    struct tv_control control;
    unsigned source;
    GSource *alarm;
};

struct tvs *tvs_create(const struct tv_host *host);
void tvs_destroy(struct tvs *tvs);
/* Looks for adapters, as after a new config. */
void tvs_configure(struct tvs *tvs);
/* Asks for each wish again. */
void tvs_review(struct tvs *tvs);
/* Of struct tv. */
const GPtrArray *tvs_list(const struct tvs *tvs);
