/* Follows whether the clock can be trusted. */
#include "app/daemon/daemon-private.h"

#include "app/schedule/schedule.h"
#include "base/clock.h"

/* Nothing announces that a clock which was nearly right has been synchronised. */
static const double TRUST_POLL_SECONDS = 5;

/* Once it is sure it stays so: a clock that was set right doesn't drift by much. */
void daemon_review_trust(struct daemon *daemon, bool with_rtc)
{
    if (daemon->trust.sure)
        return;
    struct clock_evidence fresh = clock_trust_gather(with_rtc);
    if (with_rtc)
        daemon->evidence = fresh;
    daemon->evidence.synchronised = fresh.synchronised;
    struct clock_trust trust = clock_trust_judge(&daemon->evidence);
    const struct config *config = daemon->host.loaded->playing;
    bool matters = config->playlist.sync || config->has_clocks ||
                   isfinite(schedule_next_change(config, fresh.system));
    if (matters && trust.reason != daemon->trust.reason)
        g_message("the clock is %s: %s", trust.sure ? "trusted" : "not trusted", trust.reason);
    daemon->trust = trust;
    daemon->host.date_sure = trust.sure;
    if (trust.sure)
        daemon_step_all(daemon);
    else if (matters)
        alarm_set(daemon->trust_poll, clock_seconds() + TRUST_POLL_SECONDS);
}

void daemon_poll_trust(void *daemon)
{
    daemon_review_trust(daemon, false);
}
