#include "effects/brick-reveal/cursors.h"

static const double CURSOR_TIME_CONSTANT = 0.033, GLOW_TIME_CONSTANT = 0.2,
                    TILT_TIME_CONSTANT = 0.27;
static const double WANDER_DELAY = 0.4, WANDER_BLEND = 0.9;
/* Closer than this an eased value has arrived: less than a tenth of a pixel is left to move. */
static const float TILT_SETTLED = 0.02f, GLOW_SETTLED = 0.002f;

struct sine {
    float weight;
    double radians_per_second;
    float phase;
};

static float layered(const struct sine sines[3], double clock)
{
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum +=
            sines[i].weight * sinf(phase_at(clock, sines[i].radians_per_second) + sines[i].phase);
    return sum;
}

static struct point wander_at(double clock, struct point tile_size)
{
    static const struct sine ACROSS[] = {{0.6f, 1.03, 0}, {0.28f, 2.17, 1.3f}, {0.12f, 3.71, 4.1f}};
    static const struct sine DOWN[] = {
        {0.56f, 1.31, 0.7f}, {0.3f, 2.53, 2.9f}, {0.14f, 3.97, 5.2f}};
    return (struct point){0.3f * layered(ACROSS, clock) * tile_size.x,
                          (0.34f - 0.5f + 0.24f * layered(DOWN, clock)) * tile_size.y};
}

void cursors_follow(struct cursors *cursors, float radius, struct matrix card_to_tile,
                    const struct animation_input *input)
{
    cursors->stroke_count = 0;
    float amount = ease_amount(input->elapsed, CURSOR_TIME_CONSTANT);
    for (int i = 0; i < MAX_POINTERS; i++) {
        const struct pointer *pointer = &input->pointers->slots[i];
        if (!pointer->present)
            continue;
        struct point target = matrix_apply(card_to_tile, pointer->position);
        struct point from = pointer->fresh ? target : cursors->fingers[i];
        cursors->fingers[i] = point_lerp(from, target, amount);
        cursors->strokes[cursors->stroke_count++] =
            (struct stroke){from, cursors->fingers[i], radius};
    }
}

/* Returns how far it has blended in. */
static float wander(struct cursors *cursors, float radius, struct point tile_size,
                    const struct animation_input *input)
{
    double seconds = MIN(input->pointers->away_seconds - WANDER_DELAY, input->age);
    bool was_wandering = cursors->wandering;
    cursors->wandering = input->pointers->virtual_cursor && seconds > 0;
    if (!cursors->wandering)
        return 0;
    float blend = smoothstep(0, WANDER_BLEND, MIN(seconds, WANDER_BLEND));
    struct point to = point_lerp(cursors->left_at, wander_at(input->clock, tile_size), blend);
    cursors->strokes[cursors->stroke_count++] =
        (struct stroke){was_wandering ? cursors->wanderer : to, to, radius * sqrtf(blend) + 1e-4f};
    cursors->wanderer = to;
    return blend;
}

/* True while it is still on its way. */
static bool approach(struct point *value, struct point target, float amount, float settled)
{
    bool moving = point_distance(*value, target) > settled;
    *value = moving ? point_lerp(*value, target, amount) : target;
    return moving;
}

static struct point scaled_within(struct point point, struct point size, float scale, float limit)
{
    return (struct point){CLAMP(2 * point.x / size.x * scale, -limit, limit),
                          CLAMP(2 * point.y / size.y * scale, -limit, limit)};
}

double cursors_step(struct cursors *cursors, const struct brick_settings *settings,
                    struct point tile_size, struct matrix card_to_tile,
                    const struct animation_input *input)
{
    const struct pointers *pointers = input->pointers;
    cursors_follow(cursors, settings->trail_size, card_to_tile, input);
    float blend = wander(cursors, settings->trail_size_auto, tile_size, input);

    struct point focus = point_lerp((struct point){0, 0}, cursors->wanderer, blend);
    float degrees = settings->tilt_auto;
    if (pointers->first >= 0 && !cursors->wandering) {
        focus = cursors->fingers[pointers->first];
        degrees = settings->tilt;
        cursors->left_at = scaled_within(focus, tile_size, 1, 1);
        cursors->left_at.x *= tile_size.x / 2;
        cursors->left_at.y *= tile_size.y / 2;
    }
    bool moving = approach(&cursors->tilt, scaled_within(focus, tile_size, degrees, degrees),
                           ease_amount(input->elapsed, TILT_TIME_CONSTANT), TILT_SETTLED);
    /* The virtual cursor keeps to the middle, so the glow leans further than the cursor goes. */
    moving |= approach(&cursors->glow_lean, scaled_within(focus, tile_size, 1.7f, 1),
                       ease_amount(input->elapsed, GLOW_TIME_CONSTANT), GLOW_SETTLED);

    if (moving || cursors->stroke_count)
        return 0;
    return pointers->virtual_cursor ? MAX(WANDER_DELAY - pointers->away_seconds, 0) : INFINITY;
}
