#include "effects/pixel-scan/pool.h"

static const double POINTER_TIME_CONSTANT = 0.039, STRENGTH_TIME_CONSTANT = 0.067;
static const float FULL_WITHIN = 0.4f; /* of the reach */
static const float THREE_LOBES = 0.3f, FIVE_LOBES = 0.16f;
static const float TAIL_REACH = 0.35f; /* the wake narrows to this as it fades */
static const float UNSEEN = 0.01f;

struct wobble wobble_at(double clock)
{
    float three = phase_at(clock, 1.6), five = phase_at(clock, -1.1);
    return (struct wobble){{cosf(three), sinf(three)}, {cosf(five), sinf(five)}};
}

/* Points drop a fixed step apart, but no oftener than lets the ring span a whole life. Each gets
 * the time at which the pointer passed it, so the wake is the same at any frame rate. */
static void drop_wake(struct pool *pool, const struct pool_shape *shape, struct point from,
                      const struct animation_input *input)
{
    double interval = shape->life / WAKE_POINTS, step_start = input->age - input->elapsed;
    for (;;) {
        const struct wake_point *pen = &pool->wake[pool->pen];
        double birth = MAX(pen->birth + interval, step_start);
        if (birth > input->age || input->elapsed <= 0 ||
            point_distance(pen->position, pool->position) < shape->least_step)
            return;
        struct point passed =
            point_lerp(from, pool->position, (birth - step_start) / input->elapsed);
        pool->pen = (pool->pen + 1) % WAKE_POINTS;
        pool->wake[pool->pen] = (struct wake_point){passed, pool->strength, birth};
    }
}

static void add_lamp(struct pool *pool, struct point position, float brightness, float reach)
{
    if (brightness < UNSEEN)
        return;
    struct box bounds = box_around(position, reach * (1 + THREE_LOBES + FIVE_LOBES));
    pool->lamps[pool->lamp_count++] = (struct lamp){position, brightness, reach, bounds};
    pool->bounds = box_union(pool->bounds, bounds);
}

static void list_lamps(struct pool *pool, const struct pool_shape *shape, double age)
{
    pool->lamp_count = 0;
    pool->bounds = (struct box){0};
    add_lamp(pool, pool->position, pool->strength, shape->reach);
    for (int i = 0; i < WAKE_POINTS; i++) {
        const struct wake_point *point = &pool->wake[(pool->pen + WAKE_POINTS - i) % WAKE_POINTS];
        float freshness = clamp01(1 - (age - point->birth) / shape->life);
        add_lamp(pool, point->position, point->strength * freshness * sqrtf(freshness),
                 shape->reach * lerp(TAIL_REACH, 1, freshness));
    }
}

void pool_step(struct pool *pool, const struct pool_shape *shape, const struct pointer *pointer,
               const struct animation_input *input)
{
    float strength_amount = ease_amount(input->elapsed, STRENGTH_TIME_CONSTANT);
    pool->strength = lerp(pool->strength, pointer->present, strength_amount);
    if (pointer->present) {
        struct point from = pointer->fresh ? pointer->position : pool->position;
        pool->position =
            point_lerp(from, pointer->position, ease_amount(input->elapsed, POINTER_TIME_CONSTANT));
        drop_wake(pool, shape, from, input);
    } else if (pool->strength < UNSEEN) {
        pool->strength = 0;
    }
    list_lamps(pool, shape, input->age);
}

static struct point turn(struct point a, struct point by)
{
    return (struct point){a.x * by.x - a.y * by.y, a.x * by.y + a.y * by.x};
}

/* Powers of the direction give the sines of three and five times its angle, without the angle. */
static float wobble_towards(struct wobble wobble, struct point direction)
{
    struct point twice = turn(direction, direction);
    struct point thrice = turn(twice, direction);
    return 1 + THREE_LOBES * turn(thrice, wobble.three).y +
           FIVE_LOBES * turn(turn(thrice, twice), wobble.five).y;
}

static void shine(struct lamp lamp, struct wobble wobble, struct batch *batch)
{
    for (int i = 0; i < BATCH_SIZE; i++) {
        struct point away = {batch->x[i] - lamp.position.x, batch->y[i] - lamp.position.y};
        float distance = sqrtf(away.x * away.x + away.y * away.y) + 1e-6f;
        struct point direction = {away.x / distance, away.y / distance};
        float reach = lamp.reach * wobble_towards(wobble, direction);
        float light = lamp.brightness * smoothstep(reach, reach * FULL_WITHIN, distance);
        batch->light[i] = MAX(batch->light[i], light);
    }
}

static float dimmest_of(const struct batch *batch)
{
    float dimmest = 1;
    for (int i = 0; i < BATCH_SIZE; i++)
        dimmest = MIN(dimmest, batch->light[i]);
    return dimmest;
}

bool pool_light(const struct pool *pool, struct wobble wobble, struct batch *batch)
{
    if (!box_overlaps(pool->bounds, batch->bounds))
        return false;
    float dimmest = dimmest_of(batch);
    for (const struct lamp *lamp = pool->lamps; lamp < pool->lamps + pool->lamp_count; lamp++) {
        if (lamp->brightness > dimmest && box_overlaps(lamp->bounds, batch->bounds)) {
            shine(*lamp, wobble, batch);
            dimmest = dimmest_of(batch);
        }
    }
    return true;
}
