/* `vitrine screen on` or `off`, which lasts until the schedule next changes. Pure functions. */
#pragma once

#include "app/config/config.h"

enum power { POWER_AUTO, POWER_ON, POWER_OFF };

/* Start zeroed. */
struct screen_override {
    enum power power;
    double until; /* Unix seconds */
};

struct screen_override override_create(enum power power, const struct config *config, double date);
/* POWER_AUTO once it has ended. */
enum power override_at(const struct screen_override *override, double date);
/* After the config or the clock has changed. `old` may be the same as `config`. */
void override_follow(struct screen_override *override, const struct config *old,
                     const struct config *config, double date);
