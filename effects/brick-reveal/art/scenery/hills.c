/* Wooded spurs that reach into the far end of the lake, with mist lying between them. */
#include "effects/brick-reveal/art/scenery/landscape.h"

struct spur {
    float left_height, right_height; /* well away from the valley */
    float valley, floor;             /* where it is lowest, from the sun, and its height there */
    float tree_height, mist;
    rgb shade, sunlit;
};

static const struct spur spurs[] = {
    {0.1f, 0.125f, -0.03f, 0.05f, 0.006f, 0.75f, RGB(0x54509a), RGB(0xc8626c)},
    {0.06f, 0.1f, -0.14f, 0.018f, 0.011f, 0.6f, RGB(0x303874), RGB(0x8c4468)},
    {0.06f, 0.036f, 0.04f, -0.004f, 0.017f, 0.1f, RGB(0x121e40), RGB(0x502e54)},
};

static float crest_height(const struct landscape *scene, const struct spur *spur, float x,
                          uint32_t seed)
{
    float out = x - scene->sun.x - spur->valley;
    float rise = smoothstep(-0.05f, out < 0 ? 0.6f : 0.36f, fabsf(out));
    return lerp(spur->floor, out < 0 ? spur->left_height : spur->right_height, rise) +
           rough_noise(x * 4.5f, 0.3f, 3, seed) * (0.012f + 0.03f * rise);
}

static rgb spur_color(const struct landscape *scene, const struct spur *spur, struct point at)
{
    return rgb_mix(spur->shade, spur->sunlit, sun_nearness(scene, at, 0.15f));
}

static void paint_ground(const struct landscape *scene, const struct spur *spur, uint32_t seed)
{
    for (int x = 0; x < scene->canvas.width; x++) {
        struct point crest = scene_place(scene, x, 0);
        crest.y = crest_height(scene, spur, crest.x, seed);
        float top = scene_pixel(scene, crest).y;
        for (int y = MAX((int)top, 0); y < scene->horizon; y++)
            pixel_blend(&canvas_row(&scene->canvas, y)[x],
                        spur_color(scene, spur, scene_place(scene, x, y)), clamp01(y + 1 - top));
    }
}

/* In as many tiers as there are pixels to show. */
static void paint_far_pine(const struct landscape *scene, struct point foot, float height,
                           rgb color)
{
    int tiers = CLAMP((int)(height * scene->unit / 4.5f), 1, 6);
    scene_line(scene, foot, (struct point){foot.x, foot.y + height},
               height * (tiers > 2 ? 0.13f : 0.22f), height * 0.01f, color);
    for (int i = 0; tiers > 2 && i < 2 * tiers; i++) {
        float up = 0.2f + 0.7f * i / (2 * tiers), reach = height * 0.3f * (1.05f - up);
        struct point root = {foot.x, foot.y + height * up};
        scene_line(scene, root,
                   (struct point){root.x + (i % 2 ? reach : -reach), root.y - reach * 0.75f},
                   reach * 0.36f, height * 0.008f, color);
    }
}

static void paint_woods(const struct landscape *scene, const struct spur *spur, uint32_t seed)
{
    float size = spur->tree_height;
    for (int row = 0; row < 6; row++) {
        int across = (int)(scene->right / (size * 0.24f)) + 2;
        for (int i = -across; i <= across; i++) {
            uint32_t dice = hash_cell(i, row, seed);
            struct point foot = {(i + roll(&dice, -0.6f, 0.6f)) * size * 0.24f, 0};
            foot.y = crest_height(scene, spur, foot.x, seed) -
                     size * (row * 0.6f + roll(&dice, 0, 0.5f));
            float height = size * roll(&dice, 0.6f, 1.25f) * (1 + noise(foot.x * 30, row, seed));
            rgb color = spur_color(scene, spur, foot) * (1 + roll(&dice, -0.04f, 0.04f) * row);
            if (foot.y > -size * 0.6f)
                paint_far_pine(scene, foot, height, color);
        }
    }
}

static void paint_mist(const struct landscape *scene, const struct spur *spur, uint32_t seed)
{
    float depth = MAX(spur->left_height, spur->right_height) * 0.75f;
    for (int y = MAX(scene->horizon - (int)(depth * 1.5f * scene->unit), 0); y < scene->horizon;
         y++) {
        for (int x = 0; x < scene->canvas.width; x++) {
            struct point at = scene_place(scene, x, y);
            float thickness =
                smoothstep(depth * (1 + 0.7f * noise(at.x * 6, at.y * 45, seed)), 0, at.y);
            rgb color =
                rgb_mix((rgb)RGB(0x9488d0), (rgb)RGB(0xff9c74), sun_nearness(scene, at, 0.2f));
            pixel_blend(&canvas_row(&scene->canvas, y)[x], color, thickness * spur->mist);
        }
    }
}

void hills_paint(const struct landscape *scene)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(spurs); i++) {
        paint_ground(scene, &spurs[i], 50 + 5 * i);
        paint_woods(scene, &spurs[i], 50 + 5 * i);
        paint_mist(scene, &spurs[i], 70 + i);
    }
}
