/* The near shore, against the light: a bank at each lower corner, and the pines on them. */
#include "effects/brick-reveal/art/scenery/landscape.h"

static const rgb needles[] = {RGB(0x070c1a), RGB(0x0e1c2c), RGB(0x2c3440), RGB(0xa85c48)};

static const rgb stone[] = {RGB(0x0a1030), RGB(0x22244c), RGB(0x584068), RGB(0xc87868)};

struct pine {
    struct point foot;
    float height, girth, lean, bare; /* all but the first as shares of its height */
    float to_sun;
};

static void paint_bough(const struct landscape *scene, struct point at, float reach, float droop,
                        float light, uint32_t *dice)
{
    float length = fabsf(reach), tuft = 0.005f + length * 0.2f;
    int steps = 3 + (int)(length / 0.0035f);
    for (int i = 0; i < steps; i++) {
        float along = (float)i / steps;
        struct point next = {at.x + reach / steps,
                             at.y - length / steps * (droop - along * along * 0.9f)};
        for (int needle = 0; needle < 2; needle++) {
            float hang =
                tuft * (1.1f - along * 0.8f) * roll(dice, 0.4f, 1.1f) * (needle ? -0.35f : 1);
            struct point tip = {at.x + copysignf(tuft, reach) * roll(dice, 0, 0.55f), at.y - hang};
            rgb color = RAMP(needles, roll(dice, 0, 0.3f) + needle * light * along);
            scene_line(scene, at, tip, 0.0009f + tuft * 0.07f, 0.0003f, color);
        }
        scene_line(scene, at, next, 0.0011f, 0.0008f, RAMP(needles, 0.2f + light * along));
        at = next;
    }
}

static void paint_pine(const struct landscape *scene, const struct pine *pine, uint32_t dice)
{
    struct point top = {pine->foot.x + pine->lean * pine->height, pine->foot.y + pine->height};
    scene_line(scene, pine->foot, top, pine->height * 0.011f, 0.0005f, needles[0]);
    for (float down = 0.025f; down < 1 - pine->bare;) {
        for (int side = -1; side <= 1; side++) {
            float reach = (side ? side : roll(&dice, -0.6f, 0.6f)) * pine->height * pine->girth *
                          powf(down, 0.85f);
            reach *= roll(&dice, 0.55f, 1.15f);
            struct point at = point_lerp(top, pine->foot, down + roll(&dice, -0.008f, 0.008f));
            float droop = lerp(-0.5f, 0.85f, sqrtf(down)) + roll(&dice, -0.15f, 0.15f);
            float light =
                reach * pine->to_sun > 0 ? roll(&dice, 0.3f, 0.9f) * (1 - 0.5f * down) : 0.15f;
            paint_bough(scene, at, reach, droop, light, &dice);
        }
        down +=
            roll(&dice, 0.7f, 1.3f) * (0.006f + 0.015f * down * sqrtf(pine->height)) / pine->height;
    }
}

struct bank {
    float side, length, height;
};

static struct point bank_crest(const struct landscape *scene, const struct bank *bank, float along)
{
    float x = bank->side * (scene->right - along * bank->length);
    return (struct point){x, scene->bottom - 0.01f +
                                 bank->height * smoothstep(1.15f, -0.2f, along) +
                                 0.014f * rough_noise(x * 14, 0.4f, 3, 90)};
}

static void paint_bank(const struct landscape *scene, const struct bank *bank, uint32_t dice)
{
    for (int x = 0; x < scene->canvas.width; x++) {
        float along = (scene->right - bank->side * scene_place(scene, x, 0).x) / bank->length;
        float top = scene_pixel(scene, bank_crest(scene, bank, along)).y;
        for (int y = MAX((int)top, 0); y < scene->canvas.height; y++)
            pixel_blend(&canvas_row(&scene->canvas, y)[x], needles[0], clamp01(y + 1 - top));
    }
    for (int i = 0; i < bank->length * 1500; i++) {
        struct point root = bank_crest(scene, bank, roll(&dice, 0, 1.1f));
        float sunk = roll(&dice, 0, 1), height = roll(&dice, 0.006f, 0.022f);
        root.y -= sunk * sunk * bank->height * 0.8f;
        struct point tip = {root.x + height * roll(&dice, -0.4f, 0.5f), root.y + height};
        scene_line(scene, root, tip, 0.001f, 0.0003f,
                   RAMP(needles, roll(&dice, 0, 0.8f) * (1 - 0.6f * sunk)));
    }
}

/* The lowest of a few cutting planes decides each pixel, which gives it facets. Below its foot
 * is its reflection. */
static void paint_boulder(const struct landscape *scene, struct point foot, float size,
                          uint32_t dice)
{
    enum { FACETS = 9 };
    struct point tilts[FACETS];
    float heights[FACETS];
    for (int i = 0; i < FACETS; i++) {
        float angle = (i + roll(&dice, 0, 1)) * 3.9f / FACETS - 0.4f,
              steepness = i % 2 ? 1.5f : 0.7f;
        tilts[i] = (struct point){cosf(angle) * steepness, sinf(angle) * steepness * 1.5f};
        heights[i] = (i % 2 ? 1.35f : 0.85f) * roll(&dice, 0.85f, 1.1f);
    }
    float to_sun = foot.x < scene->sun.x ? 1 : -1;
    struct box box = canvas_clip(&scene->canvas,
                                 box_around(scene_pixel(scene, foot), 1.4f * size * scene->unit));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            struct point at = scene_place(scene, x, y);
            float grit = noise(at.x * 170, at.y * 170, 95), across = (at.x - foot.x) / size;
            float up = (at.y - foot.y) / size - 0.08f * across * across, least = INFINITY,
                  light = 0;
            across += up < 0 ? 0.07f * sinf(at.y * 900) : 0;
            for (int i = 0; i < FACETS; i++) {
                float height =
                    heights[i] - tilts[i].x * across - tilts[i].y * fabsf(up) + grit * 0.04f;
                light = lerp(light, 0.22f * tilts[i].y + 0.26f * tilts[i].x * to_sun,
                             smoothstep(0.03f, -0.03f, height - least));
                least = MIN(least, height);
            }
            float cover = clamp01(least * size * scene->unit / 2);
            if (up < 0)
                pixel_blend(&canvas_row(&scene->canvas, y)[x], stone[0],
                            cover * (0.92f + up * 0.55f));
            else
                pixel_blend(
                    &canvas_row(&scene->canvas, y)[x],
                    RAMP(stone, (0.2f + light + grit * 0.1f) * smoothstep(-0.15f, 0.4f, up)),
                    cover);
        }
    }
}

static void paint_boulders(const struct landscape *scene, const struct bank *bank, uint32_t dice)
{
    for (int i = 0; i < 5; i++) {
        struct point foot = bank_crest(scene, bank, 0.95f - i * 0.07f + roll(&dice, -0.03f, 0.03f));
        foot.x -= bank->side * roll(&dice, 0.01f, 0.05f);
        foot.y = scene->bottom + bank->height * (0.62f - 0.11f * i) * roll(&dice, 0.8f, 1.1f);
        paint_boulder(scene, foot, roll(&dice, 0.6f, 1.2f) * (0.016f + 0.007f * i),
                      hash_cell(i, 0, dice));
    }
}

static void paint_stand(const struct landscape *scene, const struct bank *bank, float tallest,
                        uint32_t dice)
{
    static const float heights[] = {0.6f, 1, 0.42f, 0.3f, 0.66f, 0.36f, 0.2f};
    int count = (int)(bank->length * 12);
    for (int i = 0; i < count; i++) {
        float along = (i + roll(&dice, 0, 0.5f)) / count * 0.62f;
        struct pine pine = {bank_crest(scene, bank, along), .to_sun = -bank->side};
        pine.foot.y -= 0.01f;
        pine.height =
            tallest * heights[(i + (bank->side > 0)) % G_N_ELEMENTS(heights)] * (1 - 0.6f * along);
        pine.girth = roll(&dice, 0.2f, 0.28f) + 0.08f * smoothstep(0.4f, 0.1f, pine.height);
        pine.lean = roll(&dice, -0.025f, 0.025f);
        pine.bare = roll(&dice, 0.02f, 0.12f);
        paint_pine(scene, &pine, hash_cell(i, 0, dice));
    }
}

void shore_paint(const struct landscape *scene)
{
    struct bank left = {-1, 0.3f + scene->right * 0.4f, MIN(-scene->bottom * 0.34f, 0.16f)};
    struct bank right = {1, scene->right * 0.46f, MIN(-scene->bottom * 0.17f, 0.07f)};

    paint_boulders(scene, &left, 600);
    paint_stand(scene, &left, 0.24f - scene->bottom * 0.9f, 1000);
    paint_bank(scene, &left, 2000);
    paint_stand(scene, &right, 0.2f * MIN(scene->right, 2) - scene->bottom * 0.4f, 30000);
    paint_bank(scene, &right, 40000);
}
