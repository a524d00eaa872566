/* Whether the wall clock can be believed. A plausible date proves nothing: a machine without a
 * battery resumes from the time at which it was last switched off. */
#pragma once

#include <stdbool.h>

struct clock_evidence {
    bool synchronised; /* at some time since boot */
    bool has_rtc;
    double rtc, system; /* Unix seconds, read together */
};

struct clock_trust {
    bool sure;
    const char *reason; /* static */
};

/* Reading the RTC may take a moment on a slow bus, so it is only done `with_rtc`. */
struct clock_evidence clock_trust_gather(bool with_rtc);
struct clock_trust clock_trust_judge(const struct clock_evidence *evidence);
