#include "app/schedule/override.h"

#include "app/schedule/schedule.h"

struct screen_override override_create(enum power power, const struct config *config, double date)
{
    return (struct screen_override){power, schedule_next_switch(config, date)};
}

enum power override_at(const struct screen_override *override, double date)
{
    return date >= override->until ? POWER_AUTO : override->power;
}

void override_follow(struct screen_override *override, const struct config *old,
                     const struct config *config, double date)
{
    bool switched = schedule_screen_on(old, date, true) != schedule_screen_on(config, date, true);
    *override = override_create(switched ? POWER_AUTO : override_at(override, date), config, date);
}
