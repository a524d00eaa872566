/* k-means, grown a colour at a time from wherever the palette serves the picture worst. */
#include "effects/brick-reveal/art/palette.h"

#include "effects/hash.h"

enum { SAMPLE_LIMIT = 2400, CANDIDATES = 24, ROUNDS = 6 };

static const float too_alike = 0.035f * 0.035f;

struct samples {
    int count;
    rgb colors[SAMPLE_LIMIT];
    float errors[SAMPLE_LIMIT];
};

static int palette_nearest(const struct palette *palette, rgb color)
{
    int nearest = 0;
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        float difference = rgb_difference(color, palette->colors[i]);
        nearest = difference < least ? i : nearest;
        least = MIN(difference, least);
    }
    return nearest;
}

static float gain_from(const struct samples *samples, rgb color)
{
    float gain = 0;
    for (int i = 0; i < samples->count; i++) {
        float saved = samples->errors[i] - rgb_difference(color, samples->colors[i]);
        gain += MAX(saved, 0);
    }
    return gain;
}

/* Tries the worst served sample of each of several shares, so a small bright thing is found. */
static int best_addition(const struct samples *samples)
{
    int best = -1;
    float most = 0;
    for (int share = 0; share < MIN(CANDIDATES, samples->count); share++) {
        int worst = share;
        for (int i = share; i < samples->count; i += CANDIDATES)
            worst = samples->errors[i] > samples->errors[worst] ? i : worst;
        float gain =
            samples->errors[worst] > too_alike ? gain_from(samples, samples->colors[worst]) : 0;
        best = gain > most ? worst : best;
        most = MAX(gain, most);
    }
    return best;
}

/* Near samples weigh more, which keeps a logo's flat colours clear of the blends at its edges. */
static void settle(struct palette *palette, const struct samples *samples)
{
    rgb sums[PALETTE_LIMIT] = {0};
    float weights[PALETTE_LIMIT] = {0};
    for (int i = 0; i < samples->count; i++) {
        rgb color = samples->colors[i];
        int nearest = palette_nearest(palette, color);
        float weight = 1 / sqrtf(rgb_difference(color, palette->colors[nearest]) + 1e-4f);
        sums[nearest] += color * weight;
        weights[nearest] += weight;
    }
    for (int i = 0; i < palette->count; i++)
        if (weights[i] > 0)
            palette->colors[i] = sums[i] / weights[i];
}

void palette_choose(struct palette *palette, const struct grid *grid, int limit)
{
    int cells = grid->columns * grid->rows;
    struct samples samples = {.count = MIN(cells, SAMPLE_LIMIT)};
    for (int i = 0; i < samples.count; i++) {
        int cell = (int)((int64_t)i * cells / samples.count);
        samples.colors[i] = grid->colors[cell + hash_cell(i, 0, 1) % (cells / samples.count)];
        samples.errors[i] = 1;
    }
    palette->count = 0;
    for (int next = 0; next >= 0 && palette->count < limit; next = best_addition(&samples)) {
        rgb color = palette->colors[palette->count++] = samples.colors[next];
        for (int i = 0; i < samples.count; i++)
            samples.errors[i] = MIN(samples.errors[i], rgb_difference(color, samples.colors[i]));
    }
    for (int round = 0; round < ROUNDS; round++)
        settle(palette, &samples);
}

uint8_t *palette_match(const struct palette *palette, const struct grid *grid)
{
    uint8_t *matches = g_malloc((gsize)grid->columns * grid->rows);
    for (int i = 0; i < grid->columns * grid->rows; i++)
        matches[i] = (uint8_t)palette_nearest(palette, grid->colors[i]);
    return matches;
}
