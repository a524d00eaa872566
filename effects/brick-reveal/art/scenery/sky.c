/* The sunset: banks of cloud lit from below, underpainted small and then brushed over. */
#include "effects/brick-reveal/art/scenery/landscape.h"

static const float most_cells_per_unit = 540, sun_radius = 0.048f;

/* x in units, y in shares of the sky's height. */
struct bank {
    float x, y, half_length, half_height, tilt;
    float least_sky; /* under a lower sky it would crowd the peak */
};

static const struct bank banks[] = {
    {0.32f, 0.69f, 0.27f, 0.06f, 0.2f, 0},      {-0.36f, 0.86f, 0.27f, 0.045f, -0.12f, 0},
    {0.06f, 0.87f, 0.2f, 0.03f, 0.25f, 0},      {0.42f, 0.48f, 0.22f, 0.02f, 0.07f, 0},
    {0.1f, 0.44f, 0.16f, 0.011f, 0.02f, 0},     {-0.46f, 0.6f, 0.18f, 0.018f, -0.05f, 0},
    {0.85f, 0.74f, 0.36f, 0.06f, 0.1f, 0},      {-0.95f, 0.68f, 0.4f, 0.06f, -0.08f, 0},
    {0.9f, 0.5f, 0.3f, 0.022f, 0.03f, 0},       {-1.55f, 0.82f, 0.4f, 0.06f, -0.05f, 0},
    {1.5f, 0.62f, 0.4f, 0.05f, 0.04f, 0},       {-1.5f, 0.5f, 0.4f, 0.025f, -0.02f, 0},
    {-0.2f, 0.6f, 0.24f, 0.04f, -0.08f, 0.75f}, {0.3f, 0.33f, 0.2f, 0.012f, 0.04f, 0.9f},
};
static const float banks_repeat = 3.8f;

struct sky {
    const struct landscape *scene;
    float step; /* pixels to a cell */
    int columns, rows;
    float *cloud;
    uint32_t *colors;
};

static rgb clear_sky(const struct landscape *scene, struct point at)
{
    static const rgb sunward[] = {RGB(0xf86a3c), RGB(0xff8440), RGB(0xffa04e), RGB(0xffc07c),
                                  RGB(0xfabc9c), RGB(0xa08cc4), RGB(0x4660b0), RGB(0x24408c)};
    static const rgb away[] = {RGB(0xf4785e), RGB(0xfa8c64), RGB(0xfca47c), RGB(0xfab89c),
                               RGB(0xd096b0), RGB(0x7c78bc), RGB(0x3a54a4), RGB(0x1e347c)};
    float height = at.y / lerp(scene->top, 0.62f, smoothstep(scene->top, 0, at.y));
    rgb color = rgb_mix(RAMP(away, height), RAMP(sunward, height), sun_nearness(scene, at, 0.5f));
    float across = at.x - scene->sun.x, up = at.y - scene->sun.y,
          away_by = point_distance(at, scene->sun) + 1e-4f;
    float rays =
        noise(across / away_by * 5, up / away_by * 5, 7) * smoothstep(0.04f, 0.16f, away_by);
    color += (rgb){0.12f, 0.2f, 0.17f} * rays * sun_nearness(scene, at, 0.22f);
    return rgb_mix(color, (rgb)RGB(0xffd468), sun_nearness(scene, at, 0.085f));
}

static float cloud_at(const struct landscape *scene, struct point at)
{
    float cover = 0, stretch = sqrtf(scene->top * 0.62f);
    for (unsigned i = 0; i < G_N_ELEMENTS(banks); i++) {
        const struct bank *bank = &banks[i];
        if (scene->top < bank->least_sky)
            continue;
        float x = at.x - bank->x;
        x -= banks_repeat * (int)(x / banks_repeat + copysignf(0.5f, x));
        float y = (at.y - bank->y * scene->top - x * bank->tilt) / (bank->half_height * stretch);
        x /= bank->half_length;
        y *= y < 0 ? 0.9f : 0.55f;
        cover = MAX(cover, 1 / (1 + (x * x + y * y) * (x * x + y * y)));
    }
    /* A ceiling seen in perspective: the shapes flatten towards the horizon. */
    float distance = 1 / (at.y * 0.62f / stretch + 0.16f);
    float x = (at.x - 0.1f) * sqrtf(distance) * 6, y = distance * 11 + at.x * 1.6f;
    float swirl = noise(x * 0.7f, y * 0.7f, 20);
    float body = cover * 0.9f - 0.33f +
                 rough_noise(x + swirl, y + swirl * 0.5f, 4, 10) * (0.45f + 0.4f * cover);
    if (body < -0.5f)
        return body;
    /* Heaps along the banks, which break away from their edges as flocks of small puffs. */
    float puffs = rough_noise(x * 4.5f + y * 1.2f, y * 4.6f + swirl * 2, 2, 15);
    float flock = smoothstep(-0.45f, -0.05f, body) * smoothstep(0.45f, 0.62f, at.y / scene->top);
    return MAX(body + 0.17f * puffs, flock * (0.3f + puffs * 0.42f) - 0.27f);
}

static struct point cell_place(const struct sky *sky, int column, int row)
{
    return scene_place(sky->scene, column * sky->step, row * sky->step);
}

static int cell_index(const struct sky *sky, float column, float row)
{
    return CLAMP((int)row, 0, sky->rows - 1) * sky->columns +
           CLAMP((int)column, 0, sky->columns - 1);
}

/* How much sunlight is left after the cloud that lies towards the sun. */
static float light_at(const struct sky *sky, int column, int row, struct point at)
{
    struct point to_sun = {(sky->scene->sun.x - at.x) * 0.7f, at.y};
    float stride =
        0.0035f * sky->scene->unit / sky->step / point_distance(to_sun, (struct point){0});
    float depth = 0;
    for (int i = 1; i <= 6; i++) {
        float reach = stride * i * (0.7f + 0.15f * i);
        float cloud = sky->cloud[cell_index(sky, column + 0.5f + to_sun.x * reach,
                                            row + 0.5f + to_sun.y * reach)];
        depth += MAX(cloud, 0);
    }
    float own = sky->cloud[row * sky->columns + column];
    float near = sky->cloud[cell_index(sky, column + 0.5f + to_sun.x * stride * 1.5f,
                                       row + 0.5f + to_sun.y * stride * 1.5f)];
    return 1 / (1 + depth * depth * 0.45f) + (own - near) * 0.55f;
}

static rgb underpaint(const struct sky *sky, int column, int row)
{
    static const rgb low[] = {RGB(0x9c5a82), RGB(0xd86c74), RGB(0xff9460), RGB(0xffc574),
                              RGB(0xfff0b8)};
    static const rgb high[] = {RGB(0x403a7c), RGB(0x67488c), RGB(0xb05c90), RGB(0xf07e88),
                               RGB(0xffac90)};
    struct point at = cell_place(sky, column, row);
    rgb color = clear_sky(sky->scene, at);
    float cloud = sky->cloud[row * sky->columns + column];
    if (cloud < -0.15f)
        return color;
    float light = light_at(sky, column, row, at) * 0.86f;
    float warmth = smoothstep(0.1f, 0.75f, sun_nearness(sky->scene, at, 0.3f));
    rgb lit = rgb_mix(RAMP(high, light), RAMP(low, light), warmth);
    /* Thin cloud far from the sun has only the afterglow. */
    float thin = smoothstep(0, lerp(0.42f, 0.26f, warmth), cloud);
    return rgb_mix(color, lit, 0.2f * smoothstep(-0.15f, 0.1f, cloud) + 0.76f * thin);
}

static rgb sky_color(const struct sky *sky, float x, float y)
{
    float column = x / sky->step, row = y / sky->step;
    const uint32_t *cell = &sky->colors[(int)row * sky->columns + (int)column];
    float across = column - (int)column;
    return rgb_mix(
        rgb_mix(rgb_unpack(cell[0]), rgb_unpack(cell[1]), across),
        rgb_mix(rgb_unpack(cell[sky->columns]), rgb_unpack(cell[sky->columns + 1]), across),
        row - (int)row);
}

/* Covers the sky in dabs of one size, each the colour below it. Each size keeps to its own detail.
 */
static void brush_over(const struct sky *sky, float size, float least_contrast, float most_contrast,
                       uint32_t dice)
{
    const struct landscape *scene = sky->scene;
    float length = size * scene->unit;
    int count = (int)(scene->canvas.width * scene->horizon / (length * length) * 2.2f);
    for (int i = 0; i < count; i++) {
        struct dab dab = {.seed = dice, .opacity = 0.8f};
        dab.centre.x = roll(&dice, 0, scene->canvas.width - 1);
        dab.centre.y = roll(&dice, 0, scene->horizon - 1);
        struct point at = scene_place(scene, dab.centre.x, dab.centre.y);
        float slope = -0.5f * at.y / scene->top * (at.x + 0.1f) / (0.4f + fabsf(at.x)) +
                      roll(&dice, -0.2f, 0.2f);
        dab.direction =
            (struct point){1 / sqrtf(1 + slope * slope), slope / sqrtf(1 + slope * slope)};
        dab.half_length = length * roll(&dice, 0.6f, 1.4f);
        dab.half_width = length * roll(&dice, 0.16f, 0.3f);
        dab.color = sky_color(sky, dab.centre.x, dab.centre.y);
        float contrast = 0;
        for (int end = -1; end <= 1; end += 2) {
            int cell =
                cell_index(sky, (dab.centre.x + end * length * 0.7f) / sky->step,
                           (dab.centre.y + end * length * (0.7f * slope + 0.2f)) / sky->step);
            contrast += rgb_difference(dab.color, rgb_unpack(sky->colors[cell]));
        }
        if (contrast > most_contrast * most_contrast || contrast < least_contrast * least_contrast)
            continue;
        dab.color += (rgb){0.026f, 0.02f, 0.01f} * roll(&dice, -1, 1);
        brush_dab(&scene->canvas, &dab);
    }
}

static void paint_sun(const struct landscape *scene)
{
    struct box box = canvas_clip(
        &scene->canvas, box_around(scene_pixel(scene, scene->sun), 2 * sun_radius * scene->unit));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            float out = point_distance(scene_place(scene, x, y), scene->sun) / sun_radius;
            float halo = smoothstep(2, 0.6f, out);
            rgb color =
                rgb_mix((rgb)RGB(0xffe890), (rgb)RGB(0xfffdf0), smoothstep(1.15f, 0.6f, out));
            pixel_blend(&canvas_row(&scene->canvas, y)[x], color,
                        MAX(smoothstep(1.035f, 0.965f, out), 0.5f * halo * halo));
        }
    }
}

static void paint_stars(const struct sky *sky)
{
    const struct landscape *scene = sky->scene;
    uint32_t dice = 500;
    for (int i = 0; i < scene->right * scene->top * 220; i++) {
        float x = roll(&dice, 0, scene->canvas.width - 1), down = roll(&dice, 0, 1);
        struct point star = {x, down * down * 0.24f * scene->horizon};
        float radius = roll(&dice, 0.0006f, 0.0013f) * scene->unit;
        rgb color = rgb_mix(sky_color(sky, star.x, star.y), (rgb)RGB(0xf0ecff),
                            roll(&dice, 0.25f, 0.8f) * (1 - 0.7f * down));
        if (sky->cloud[cell_index(sky, star.x / sky->step, star.y / sky->step)] < -0.1f)
            brush_line(&scene->canvas, star, star, radius, radius, color);
    }
}

void sky_paint(const struct landscape *scene)
{
    struct sky sky = {.scene = scene, .step = MAX(1, scene->unit / most_cells_per_unit)};
    sky.columns = (int)(scene->canvas.width / sky.step) + 2;
    sky.rows = (int)(scene->horizon / sky.step) + 2;
    int count = sky.columns * sky.rows;
    sky.cloud = g_new0(float, count);
    sky.colors = g_new0(uint32_t, count);
    for (int i = 0; i < count; i++) {
        struct point at = cell_place(&sky, i % sky.columns, i / sky.columns);
        sky.cloud[i] = at.y > 0.1f ? cloud_at(scene, at) - smoothstep(0.22f, 0.1f, at.y) : -1;
    }
    for (int i = 0; i < count; i++)
        sky.colors[i] = rgb_pack(underpaint(&sky, i % sky.columns, i / sky.columns));
    for (int y = 0; y < scene->horizon; y++)
        for (int x = 0; x < scene->canvas.width; x++)
            canvas_row(&scene->canvas, y)[x] = rgb_pack(sky_color(&sky, x, y));

    brush_over(&sky, 0.04f, 0, 0.07f, 1 << 24);
    brush_over(&sky, 0.009f, 0.02f, 0.2f, 2 << 24);
    paint_sun(scene);
    paint_stars(&sky);

    g_free(sky.colors);
    g_free(sky.cloud);
}
