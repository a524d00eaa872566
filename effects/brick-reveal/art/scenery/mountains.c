/* Snowy ranges. Each is a relief: how far the rock comes towards the eye at each pixel. Ribs run
 * down from every summit and branch, the rock falls away on both sides of them, and the low sun
 * shines along the rows. */
#include "effects/brick-reveal/art/scenery/landscape.h"

/* How fast the rock falls back beside a rib, and the least that it comes forward going down. */
static const float flank = 1.15f, cliff = 0.36f;

struct range {
    const struct point *summits;
    int count;
    float haze, snow_line;
    uint32_t seed;
};

struct relief {
    const struct landscape *scene;
    const struct range *range;
    int top, rows, columns;
    float *depths;
};

struct rib {
    struct point at;
    float depth, drift, rise; /* the last two for each unit of descent */
    float length;
    int generation;
};

static void mark_rib(const struct relief *relief, const struct rib *from, const struct rib *to)
{
    struct point start = scene_pixel(relief->scene, from->at),
                 end = scene_pixel(relief->scene, to->at);
    /* In steps of less than a pixel either way, or a slanting rib would leave a comb below it. */
    int steps = 1 + (int)(2 * point_distance(start, end));
    for (int step = 0; step <= 2 * steps + 1; step++) {
        int whole_steps = step / 2;
        float along = (float)whole_steps / steps;
        struct point at = point_lerp(start, end, along);
        int column = CLAMP((int)at.x + step % 2, 0, relief->columns - 1), y = (int)ceilf(at.y);
        if (y < relief->top || y >= relief->top + relief->rows)
            continue;
        float *cell = &relief->depths[(y - relief->top) * relief->columns + column];
        float fall = (flank * fabsf(at.x - column) - cliff * (y - at.y)) / relief->scene->unit;
        *cell = MAX(*cell, lerp(from->depth, to->depth, along) - fall);
    }
}

static void grow_rib(const struct relief *relief, struct rib rib, uint32_t dice)
{
    float side = roll(&dice, -1, 1) < 0 ? -1 : 1;
    for (float left = rib.length; left > 0 && rib.at.y > 0; side = -side) {
        float descent = roll(&dice, 0.008f, 0.024f) / (1 + 0.4f * rib.generation);
        struct rib next = rib;
        next.at.x += descent * (rib.drift - side * roll(&dice, -0.1f, 0.65f));
        next.at.y -= descent;
        next.depth += descent * rib.rise * roll(&dice, 0.6f, 1.4f);
        mark_rib(relief, &rib, &next);
        rib = next;
        left -= descent;
        if (rib.generation < 2 && roll(&dice, 0, 1) < 0.85f) {
            struct rib spur = rib;
            float turn = roll(&dice, 0.45f, 0.95f);
            spur.drift = rib.drift * 0.6f - side * turn;
            spur.rise = rib.rise - flank * fabsf(spur.drift - rib.drift) + roll(&dice, 0.35f, 0.7f);
            spur.rise = MAX(spur.rise, 0.35f);
            spur.length = roll(&dice, 0.03f, 0.11f) / (1 + 2 * rib.generation);
            spur.generation++;
            grow_rib(relief, spur, hash_cell(0, 1, dice));
        }
    }
}

static void raise_summit(const struct relief *relief, struct point summit, uint32_t dice)
{
    for (int side = -1; side <= 1; side++) {
        struct rib rib = {.at = summit, .rise = side ? 0.5f : 1, .length = 1};
        rib.drift = side * 0.48f + roll(&dice, -0.15f, 0.15f);
        grow_rib(relief, rib, hash_cell(side, 0, dice));
    }
}

static void fill_between_ribs(const struct relief *relief)
{
    float pixel = 1 / relief->scene->unit;
    for (int row = 0; row < relief->rows; row++) {
        float *depths = &relief->depths[row * relief->columns];
        for (int x = 0; row > 0 && x < relief->columns; x++)
            depths[x] = MAX(depths[x], depths[x - relief->columns] + cliff * pixel);
        for (int x = 1; x < relief->columns; x++)
            depths[x] = MAX(depths[x], depths[x - 1] - flank * pixel);
        for (int x = relief->columns - 2; x >= 0; x--)
            depths[x] = MAX(depths[x], depths[x + 1] - flank * pixel);
    }
    /* Above the summits too it must fade, for the skyline is where it passes zero. */
    for (int i = (relief->rows - 1) * relief->columns - 1; i >= 0; i--)
        relief->depths[i] =
            MAX(relief->depths[i], MIN(relief->depths[i + relief->columns], 0) - 2 * pixel);
}

static float depth_between(const struct relief *relief, float x, float y)
{
    x = CLAMP(x, 0, relief->columns - 1);
    y = CLAMP(y, 0, relief->rows - 1);
    int column = (int)x, row = (int)y, right = column < relief->columns - 1;
    const float *above = &relief->depths[row * relief->columns + column];
    const float *below = above + (row < relief->rows - 1) * relief->columns;
    return lerp(lerp(above[0], above[right], x - column), lerp(below[0], below[right], x - column),
                y - row);
}

/* Bends the ruled faces, and cuts gullies that run the way each face falls. */
static void weather(struct relief *relief)
{
    float *weathered = g_new(float, (gsize)relief->rows * relief->columns);
    float unit = relief->scene->unit;
    for (int i = 0; i < relief->rows * relief->columns; i++) {
        int x = i % relief->columns, row = i / relief->columns;
        weathered[i] = relief->depths[i];
        if (weathered[i] < -0.03f)
            continue;
        struct point at = scene_place(relief->scene, x, relief->top + row);
        float sag = 0.02f * noise(at.x * 8, at.y * 5, 25) +
                    0.011f * fabsf(noise(at.x * 36, at.y * 16, 26)) - 0.004f;
        float depth = depth_between(relief, x + 0.007f * noise(at.x * 14, at.y * 34, 27) * unit,
                                    row + sag * unit);
        float gullies = fabsf(noise(at.x * 42, (at.y + depth * 0.9f) * 30, 30));
        weathered[i] =
            depth + 0.002f - 0.0075f * gullies + 0.0028f * rough_noise(at.x * 80, at.y * 75, 3, 31);
    }
    g_free(relief->depths);
    relief->depths = weathered;
}

static rgb rock_color(const struct relief *relief, struct point at, struct point slope,
                      float sunlight)
{
    static const rgb rock[] = {RGB(0x1a1e52), RGB(0x30306e), RGB(0x60326c), RGB(0xa04468)};
    static const rgb snow[] = {RGB(0x3e4c9c), RGB(0x6a70be), RGB(0xd85c8c), RGB(0xffb4a0)};
    const struct landscape *scene = relief->scene;
    float to_sun = CLAMP((scene->sun.x - at.x) * 12, -1, 1);
    float per_length = 1 / sqrtf(1 + slope.x * slope.x + slope.y * slope.y);
    float facing = (-slope.x * to_sun + 0.12f * slope.y - 0.2f) * per_length;
    float direct = smoothstep(0, 0.22f, facing) * sunlight * smoothstep(0.08f, 0.27f, at.y);
    float light =
        0.16f + 0.2f * slope.y * per_length + 0.14f * facing + direct * (0.36f + 0.55f * facing);
    float lying = MIN((at.y - relief->range->snow_line) * 8, 0.62f) + MIN(slope.y, 1.2f) -
                  0.4f * fabsf(slope.x) - 0.22f - 0.55f * MAX(facing, 0) +
                  0.5f * noise(at.x * 34, at.y * 13, 40);
    rgb color = rgb_mix(RAMP(rock, light), RAMP(snow, light), smoothstep(-0.1f, 0.1f, lying));

    float glow = sun_nearness(scene, at, 0.11f);
    rgb air = rgb_mix((rgb)RGB(0x8874c0), (rgb)RGB(0xff8c60), glow);
    float mist = smoothstep(0.185f, 0.06f, at.y + 0.03f * noise(at.x * 7, at.y * 30, 41)) * 0.78f;
    color = rgb_mix(color, air, 1 - (1 - mist) * (1 - 0.6f * glow));
    return rgb_mix(color, rgb_mix((rgb)RGB(0xc884a8), (rgb)RGB(0xf88a68), glow),
                   relief->range->haze);
}

/* Walks away from the sun, keeping the depth that its light has been shut out of. */
static void paint_row(const struct relief *relief, int row, int step)
{
    const struct landscape *scene = relief->scene;
    const float *depths = &relief->depths[row * relief->columns];
    const float *above = depths - (row > 0) * relief->columns;
    const float *below = depths + (row < relief->rows - 1) * relief->columns;
    uint32_t *pixels = canvas_row(&scene->canvas, relief->top + row);
    float shadow = -1;
    int sun = (int)scene_pixel(scene, scene->sun).x;
    for (int x = MIN(sun, relief->columns - 1) - (step < 0); x >= 0 && x < relief->columns;
         x += step) {
        shadow = MAX(shadow - 0.16f / scene->unit, depths[x]);
        if (depths[x] < -0.006f)
            continue;
        struct point slope = {(depths[MIN(x + 1, relief->columns - 1)] - depths[MAX(x - 1, 0)]) *
                                  scene->unit / 2,
                              (below[x] - above[x]) * scene->unit / 2};
        float cover = clamp01(0.5f + depths[x] * scene->unit /
                                         (1.2f * point_distance(slope, (struct point){0}) + 0.01f));
        /* The sun is a little behind the range, so its skyline stays dark against the sky. */
        float sunlight = smoothstep(0.004f, 0, shadow - depths[x]) *
                         (0.3f + 0.7f * smoothstep(0.005f, 0.07f, depths[x]));
        rgb color = rock_color(relief, scene_place(scene, x, relief->top + row), slope, sunlight);
        pixel_blend(&pixels[x], color, cover);
    }
}

static void paint_range(const struct landscape *scene, const struct range *range)
{
    const float repeat = 4.2f;
    struct relief relief = {scene, range, .columns = scene->canvas.width};
    float highest = 0;
    for (int i = 0; i < range->count; i++)
        highest = MAX(highest, range->summits[i].y);
    relief.rows = MIN((int)((highest + 0.025f) * scene->unit), scene->horizon);
    relief.top = scene->horizon - relief.rows;
    relief.depths = g_new(float, (gsize)relief.rows *relief.columns);
    for (int i = 0; i < relief.rows * relief.columns; i++)
        relief.depths[i] = -1;
    int repeats = (int)(scene->right / repeat + 0.6f);
    for (int copy = -repeats; copy <= repeats; copy++) {
        for (int i = 0; i < range->count; i++) {
            struct point summit = {range->summits[i].x + copy * repeat, range->summits[i].y};
            if (fabsf(summit.x) < scene->right + 1.5f * summit.y)
                raise_summit(&relief, summit, hash_cell(i, copy, range->seed));
        }
    }
    fill_between_ribs(&relief);
    weather(&relief);
    for (int row = 0; row < relief.rows; row++) {
        paint_row(&relief, row, -1);
        paint_row(&relief, row, 1);
    }
    g_free(relief.depths);
}

void mountains_paint(const struct landscape *scene)
{
    static const struct point far[] = {
        {0.125f, 0.185f}, {0.21f, 0.145f}, {0.29f, 0.14f},  {0.37f, 0.18f}, {0.66f, 0.22f},
        {0.97f, 0.2f},    {1.2f, 0.17f},   {1.62f, 0.21f},  {1.95f, 0.19f}, {-0.56f, 0.22f},
        {-0.68f, 0.19f},  {-1.1f, 0.21f},  {-1.27f, 0.18f}, {-1.7f, 0.22f}, {-2.05f, 0.2f}};
    static const struct point near[] = {
        {-0.14f, 0.385f}, {-0.225f, 0.31f}, {-0.04f, 0.255f}, {-0.37f, 0.28f}, {-0.47f, 0.21f},
        {0.5f, 0.245f},   {0.41f, 0.175f},  {0.8f, 0.29f},    {0.9f, 0.22f},   {1.1f, 0.15f},
        {1.4f, 0.27f},    {1.52f, 0.21f},   {1.8f, 0.23f},    {-0.86f, 0.27f}, {-0.76f, 0.2f},
        {-0.98f, 0.21f},  {-1.45f, 0.3f},   {-1.58f, 0.23f},  {-1.9f, 0.2f}};
    paint_range(scene, &(struct range){far, G_N_ELEMENTS(far), 0.6f, 0.15f, 1});
    paint_range(scene, &(struct range){near, G_N_ELEMENTS(near), 0, 0.215f, 11});
}
