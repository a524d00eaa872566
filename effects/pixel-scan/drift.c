#include "effects/pixel-scan/drift.h"

static const double REST_SECONDS = 1.5;
static const double REACHES_PER_SECOND = 1.9, LONGEST_PASS = 8;

struct drift drift_at(double calm, struct box text, float reach, double wake_life)
{
    float length = text.right - text.left + 2 * reach;
    double pass_seconds = MIN(length / reach / REACHES_PER_SECOND, LONGEST_PASS);
    double period = REST_SECONDS + pass_seconds + wake_life / 2;
    double pass = floor(MAX(calm, 0) / period);
    double into = calm - pass * period - REST_SECONDS;
    if (into < 0)
        return (struct drift){.rest = -into};
    if (into > pass_seconds)
        return (struct drift){.rest = period - into};

    /* It goes there and back, and each pass weaves through the lines differently. */
    float along = into / pass_seconds;
    float across = fmod(pass, 2) ? 1 - along : along;
    float weave = sinf(along * 5 + phase_at(pass, 2.4));
    return (struct drift){
        .present = true,
        .position = {text.left - reach + length * across,
                     lerp(text.top, text.bottom, 0.5f + 0.3f * weave)},
    };
}
