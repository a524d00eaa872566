#include "app/daemon/display/pacing.h"

#include <math.h>

static const double SAME_RATE = 0.02;     /* 60.05 Hz is within a limit of 60 */
static const double SHORTEST_NAP = 0.001; /* poll's unit */
static const double ROUNDING = 1e-3;      /* of a refresh */
static const double RATE_WINDOW = 1;
static const double EARLY_SHARE = 0.85, COMMIT_AHEAD = 0.75; /* of a refresh */

void pacing_set_rate(struct pacing *pacing, double hertz, double max_fps)
{
    double refreshes = fmax(hertz / max_fps, 1), whole = round(refreshes);
    if (pacing->period != 1 / hertz)
        pacing->governor = (struct governor){0};
    pacing->period = 1 / hertz;
    pacing->refreshes = fabs(refreshes / whole - 1) < SAME_RATE ? whole : refreshes;
}

static double refreshes_of_a_frame(const struct pacing *pacing)
{
    return fmax(pacing->refreshes, 1 + pacing->governor.extra);
}

/* The lesser, so that one slow frame doesn't throw the next one's time forward. */
static double cost(const struct pacing *pacing)
{
    return fmin(pacing->costs[0], pacing->costs[1]);
}

static double first_vblank(const struct pacing *pacing, double ready, double due)
{
    double bound = fmax(fmax(ready, due), pacing->earliest);
    return pacing->vblank +
           pacing->period * ceil((bound - pacing->vblank) / pacing->period - ROUNDING);
}

double pacing_wake_time(const struct pacing *pacing, double now, double due)
{
    /* At least a refresh ahead, since the GPU's share of the cost cannot be seen from here. A
     * costly frame aims its commit between two vblanks, so that it may wake late. */
    double lead =
        fmax((1 + pacing->governor.extra) * pacing->period, cost(pacing) + pacing->period / 2);
    double wake = first_vblank(pacing, now + cost(pacing), due) - lead;
    return wake < now + SHORTEST_NAP ? now : wake;
}

double pacing_begin(struct pacing *pacing, double now, double due)
{
    pacing->began = now;
    pacing->early = false;
    pacing->ideal = first_vblank(pacing, now, due);
    pacing->target = first_vblank(pacing, now + cost(pacing), due);
    pacing->earliest = pacing->target + pacing->period / 2;
    return pacing->target;
}

void pacing_drawn(struct pacing *pacing, double now)
{
    pacing->costs[1] = pacing->costs[0];
    pacing->costs[0] = now - pacing->began;
}

double pacing_early_time(const struct pacing *pacing)
{
    int extra = pacing->governor.extra;
    return extra ? pacing->began + (extra - 1 + EARLY_SHARE) * pacing->period : -INFINITY;
}

double pacing_commit_time(const struct pacing *pacing)
{
    return pacing->governor.extra ? pacing->target - COMMIT_AHEAD * pacing->period : -INFINITY;
}

static void count(struct pacing *pacing, double time)
{
    double elapsed = time - pacing->window_start;
    bool rested = time - pacing->last_flip > 2 * RATE_WINDOW;
    pacing->window_frames++;
    if (rested || elapsed >= RATE_WINDOW) {
        pacing->rate = rested ? 0 : pacing->window_frames / elapsed;
        pacing->window_start = time;
        pacing->window_frames = 0;
    }
    pacing->last_flip = time;
    pacing->frames++;
}

void pacing_flipped(struct pacing *pacing, double time, bool on_vblank)
{
    bool missed = time > pacing->ideal + pacing->period / 2 && pacing->frames > 0;
    /* The first frame after a rest starts at any moment, and says nothing of the pace. */
    bool moving = pacing->began - pacing->last_flip < refreshes_of_a_frame(pacing) * pacing->period;
    if (on_vblank && moving)
        governor_add(&pacing->governor, missed          ? FRAME_MISSED
                                        : pacing->early ? FRAME_EARLY
                                                        : FRAME_ON_TIME);
    pacing->missed += missed;
    count(pacing, time);
    /* Without a vblank to wait for, keep to an imagined one. */
    pacing->vblank = on_vblank ? time : fmax(time, pacing->target);
    double wait;
    pacing->carry = modf(pacing->carry + refreshes_of_a_frame(pacing), &wait);
    pacing->earliest = fmax(pacing->earliest, pacing->vblank + wait * pacing->period);
}

double pacing_frame_rate(const struct pacing *pacing, double now)
{
    return now - pacing->last_flip > RATE_WINDOW ? 0 : pacing->rate;
}

double pacing_slowed_to(const struct pacing *pacing)
{
    double refreshes = refreshes_of_a_frame(pacing);
    return refreshes > pacing->refreshes ? 1 / (refreshes * pacing->period) : NAN;
}
