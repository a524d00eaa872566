/* The small things that give the view its scale, and reward a closer look. */
#include "effects/brick-reveal/art/scenery/landscape.h"

/* In thousandths of a unit. */
struct pen_stroke {
    struct point from, to;
    float from_radius, to_radius;
    rgb color;
};

static void paint_strokes(const struct landscape *scene, struct point at,
                          const struct pen_stroke *strokes, int count)
{
    for (const struct pen_stroke *stroke = strokes; stroke < strokes + count; stroke++)
        scene_line(scene,
                   (struct point){at.x + stroke->from.x / 1000, at.y + stroke->from.y / 1000},
                   (struct point){at.x + stroke->to.x / 1000, at.y + stroke->to.y / 1000},
                   stroke->from_radius / 1000, stroke->to_radius / 1000, stroke->color);
}

void cabin_paint(const struct landscape *scene)
{
    static const struct pen_stroke cabin[] = {
        {{-6, 5}, {6, 5}, 4, 4, RGB(0x38243c)},
        {{-9, 2}, {-9, 10}, 1.2f, 1.2f, RGB(0x38243c)},
        {{9, 2}, {9, 10}, 1.2f, 1.2f, RGB(0x583044)},
        {{-5, 11}, {5, 11}, 3, 3, RGB(0x38243c)},
        {{0, 12}, {0, 15}, 3, 3, RGB(0x38243c)},
        {{-6, 14}, {-6, 19}, 1, 1, RGB(0x302c50)},
        {{0, 19}, {-13, 10}, 1, 0.8f, RGB(0x484878)},
        {{0, 19}, {13, 10}, 1, 0.8f, RGB(0x8c6080)},
        {{1, 5}, {1, 8}, 1.3f, 1.3f, RGB(0xffc060)},
        {{4.5f, 5}, {4.5f, 8}, 1.3f, 1.3f, RGB(0xffc060)},
        {{-5, 3}, {-5, 7}, 1, 1, RGB(0xc87040)},
        {{-12, 1}, {26, 1}, 0.7f, 0.6f, RGB(0x483450)},
    };
    paint_strokes(scene, (struct point){scene->sun.x - 0.29f, 0}, cabin, G_N_ELEMENTS(cabin));
}

static void paint_ripple(const struct landscape *scene, struct point at, float half_length,
                         float opacity, rgb color)
{
    brush_dab(&scene->canvas, &(struct dab){.centre = scene_pixel(scene, at),
                                            .direction = {1, 0},
                                            .half_length = half_length * scene->unit,
                                            .half_width = MAX(0.0019f * scene->unit, 1),
                                            .opacity = opacity,
                                            .color = color});
}

void canoe_paint(const struct landscape *scene)
{
    static const struct pen_stroke canoe[] = {
        {{-11, 4}, {-8, 12}, 3.4f, 2.7f, RGB(0x48203c)},
        {{-7, 15}, {-6.5f, 17}, 1.4f, 1.7f, RGB(0x2c1830)},
        {{-9.5f, 17.6f}, {-3.5f, 18}, 0.5f, 0.5f, RGB(0x2c1830)},
        {{-8, 13}, {-1, 13.5f}, 1.2f, 0.8f, RGB(0x48203c)},
        {{-8, 11}, {-3, 8}, 1.2f, 0.8f, RGB(0x48203c)},
        {{10, 4}, {14, 4}, 2.8f, 2.2f, RGB(0x48203c)},
        {{-20, 2}, {20, 2}, 2.6f, 2.6f, RGB(0x241830)},
        {{20, 2}, {28, 3.6f}, 2.6f, 1.9f, RGB(0x241830)},
        {{28, 3.6f}, {31, 6.5f}, 1.9f, 0.6f, RGB(0x241830)},
        {{-20, 2}, {-28, 3.6f}, 2.6f, 1.9f, RGB(0x241830)},
        {{-28, 3.6f}, {-31, 6.5f}, 1.9f, 0.6f, RGB(0x241830)},
        {{0, 15}, {-8, -1}, 0.5f, 0.8f, RGB(0x2c1830)},
    };
    struct point middle = {scene->sun.x - 0.09f, -0.208f};
    uint32_t dice = 800;
    for (int i = 0; i < 11; i++) {
        bool hull = i < 4;
        struct point at = {middle.x - (hull ? 0 : 0.009f) + roll(&dice, -0.003f, 0.003f),
                           middle.y - 0.0019f * i};
        paint_ripple(scene, at, hull ? 0.032f : 0.007f - 0.0003f * i, 0.8f - 0.04f * i,
                     (rgb)RGB(0x582c50));
    }
    for (int i = 0; i < 14; i++) {
        struct point at = {middle.x - 0.025f - 0.006f * i,
                           middle.y + (i % 2 ? 0.0005f : -0.0009f) * i};
        paint_ripple(scene, at, roll(&dice, 0.008f, 0.018f), 0.5f - 0.03f * i, (rgb)RGB(0xffd0a8));
    }
    paint_strokes(scene, middle, canoe, G_N_ELEMENTS(canoe));
}

void birds_paint(const struct landscape *scene)
{
    uint32_t dice = 700;
    for (int i = 0; i < 5; i++) {
        struct point body = {scene->sun.x - 0.11f + i * 0.021f, scene->sun.y + 0.125f - i * 0.007f};
        body.y += roll(&dice, -0.012f, 0.012f);
        float span = roll(&dice, 0.005f, 0.008f), beat = roll(&dice, -0.2f, 0.7f);
        for (int side = -1; side <= 1; side += 2) {
            struct point wrist = {body.x + side * span * 0.45f,
                                  body.y + span * (0.25f + beat * 0.4f)};
            struct point tip = {body.x + side * span, body.y + span * (beat + side * 0.12f)};
            scene_line(scene, body, wrist, 0.0009f, 0.0007f, (rgb)RGB(0x5a3458));
            scene_line(scene, wrist, tip, 0.0007f, 0.0003f, (rgb)RGB(0x5a3458));
        }
    }
}
