#include "app/schedule/clock_trust.h"

#include <glib.h>
#include <math.h>
#include <sys/timex.h>

#include "base/clock.h"

/* The kernel's error estimate starts at this, and creeps back up to it without a time server.
 * timedatectl goes by it too, since some time daemons never clear STA_UNSYNC. */
enum { UNSYNCHRONISED_MICROSECONDS = 16000000 };
/* 2025-01-01. An RTC that has lost its power starts again from 1970 or 2000. */
static const double EARLIEST_DATE = 1735689600;
static const double RTC_TOLERANCE_SECONDS = 300;

struct clock_evidence clock_trust_gather(bool with_rtc)
{
    struct timex kernel = {0};
    /* timesyncd's mark lasts until the next boot, however long the network has been away. */
    struct clock_evidence evidence = {
        .synchronised = (adjtimex(&kernel) >= 0 && kernel.maxerror < UNSYNCHRONISED_MICROSECONDS) ||
                        g_file_test("/run/systemd/timesync/synchronized", G_FILE_TEST_EXISTS)};
    /* With a flat battery many drivers fail the read. A Pi 5's own RTC may come before a HAT's. */
    for (int i = 0; with_rtc && i < 2; i++) {
        g_autofree char *path = g_strdup_printf("/sys/class/rtc/rtc%d/since_epoch", i);
        g_autofree char *seconds = NULL;
        evidence.has_rtc |= g_file_test(path, G_FILE_TEST_EXISTS);
        if (g_file_get_contents(path, &seconds, NULL, NULL))
            evidence.rtc = fmax(evidence.rtc, g_ascii_strtod(seconds, NULL));
    }
    evidence.system = clock_date();
    return evidence;
}

struct clock_trust clock_trust_judge(const struct clock_evidence *evidence)
{
    if (evidence->synchronised)
        return (struct clock_trust){true, "synchronised since boot"};
    if (!evidence->has_rtc)
        return (struct clock_trust){false, "not synchronised since boot, and there is no RTC"};
    if (evidence->rtc < EARLIEST_DATE)
        return (struct clock_trust){false,
                                    "not synchronised since boot, and the RTC lost its time"};
    if (fabs(evidence->rtc - evidence->system) > RTC_TOLERANCE_SECONDS)
        return (struct clock_trust){false, "not synchronised since boot, and the RTC disagrees"};
    return (struct clock_trust){true, "set from an RTC that kept its time"};
}
