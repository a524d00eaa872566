/* The lake: all that is above it, mirrored in ripples that grow as they come near. */
#include "effects/brick-reveal/art/scenery/landscape.h"

static rgb mirrored(const struct landscape *scene, float x, float height)
{
    float y = CLAMP(scene->horizon - 1 - height * scene->unit, 0, scene->horizon - 1);
    int column = CLAMP((int)x, 0, scene->canvas.width - 1), row = (int)y;
    return rgb_mix(rgb_unpack(canvas_row(&scene->canvas, row)[column]),
                   rgb_unpack(canvas_row(&scene->canvas, MIN(row + 1, scene->horizon - 1))[column]),
                   y - row);
}

static rgb water_color(const struct landscape *scene, int x, int y)
{
    struct point at = scene_place(scene, x, y);
    float near = -at.y, distance = 1 / (near + 0.13f), along = logf(distance);
    float swell = noise(at.x * distance * 3, along * 26, 80);
    float ripple = noise(at.x * distance * 11 + swell, along * 92 + swell * 0.8f, 81);
    float breeze = smoothstep(0.12f, 0.45f, noise(at.x * distance * 0.35f + 3.3f, along * 7, 82));
    float tilt = swell * 0.6f + ripple * (0.6f + breeze);

    float height = near * 1.22f + tilt * (0.004f + near * 0.1f), smear = 0.002f + near * 0.013f;
    float column = x + 0.5f + swell * near * 0.022f * scene->unit;
    rgb color = (mirrored(scene, column, height - smear) + mirrored(scene, column, height) +
                 mirrored(scene, column, height + smear)) /
                3;
    /* Seen more steeply, water mirrors less and shows its own depth. */
    float steep = smoothstep(-0.1f, 0.5f, near * 0.38f / MAX(-scene->bottom, 0.38f) + tilt * 0.07f);
    color = rgb_mix(color * 0.95f, color * (rgb){0.62f, 0.4f, 0.52f} + (rgb)RGB(0x000c28), steep);
    color += (1 - color) * (rgb){0.05f, 0.11f, 0.2f} * smoothstep(0.02f, 0.09f, near) *
             (1 - color[0]) * 1.5f;
    color *= 1 + ripple * 0.14f * steep;
    color = rgb_mix(color, (rgb)RGB(0xb888c0),
                    breeze * (0.2f + ripple * 0.25f) * (1 - steep) * (1.1f - color[0]));

    /* Along the far shore the air ruffles it, and it takes the sky's colour. */
    float ruffled = near > 0.016f
                        ? 0
                        : smoothstep(0.016f, 0.005f, near) * smoothstep(0, 0.005f, near) *
                              clamp01(0.36f + 1.5f * noise(at.x * 8, near * 190 + 0.5f, 83));
    color = rgb_mix(color,
                    rgb_mix((rgb)RGB(0x8880c0), (rgb)RGB(0xffb080), sun_nearness(scene, at, 0.25f)),
                    ruffled * 0.4f);

    float aside = (at.x - scene->sun.x) / (0.026f + near * 0.16f) + swell * 0.9f;
    float path = 1 / (1 + aside * aside) * smoothstep(-scene->bottom * 1.5f, 0.1f, near);
    color += (rgb){0.34f, 0.2f, 0.0f} * path * smoothstep(0, 0.02f, near);
    float glint =
        smoothstep(0, 0.3f, ripple + path * 0.75f - 0.62f) * smoothstep(0.05f, 0.4f, path);
    rgb sparkle = rgb_mix((rgb){1, 0.35f, 0.1f}, (rgb){1, 0.92f, 0.66f}, glint * path);
    return color + (1 - color) * sparkle * glint * smoothstep(0, 0.012f, near);
}

void water_paint(const struct landscape *scene)
{
    for (int y = scene->horizon; y < scene->canvas.height; y++)
        for (int x = 0; x < scene->canvas.width; x++)
            canvas_row(&scene->canvas, y)[x] = rgb_pack(water_color(scene, x, y));
}
