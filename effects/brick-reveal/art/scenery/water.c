/* The lake: all that is above it, mirrored in ripples that grow as they come near. */
#include "effects/brick-reveal/art/scenery/scene.h"

static rgb mirrored(const struct scene *scene, float x, float height)
{
    float y = CLAMP(scene->horizon - 1 - height * scene->unit, 0, scene->horizon - 1);
    int column = CLAMP((int)x, 0, scene->canvas.width - 1), row = (int)y;
    return rgb_mix(rgb_unpack(canvas_row(&scene->canvas, row)[column]),
                   rgb_unpack(canvas_row(&scene->canvas, MIN(row + 1, scene->horizon - 1))[column]),
                   y - row);
}

static rgb water_color(const struct scene *scene, int x, int y)
{
    struct point at = scene_place(scene, x, y);
    float near = -at.y, distance = 1 / (near + 0.13f), along = logf(distance);
    float swell = noise(at.x * distance * 3, along * 26, 80);
    float ripple = noise(at.x * distance * 9 + swell, along * 70 + swell * 1.2f, 81);
    float breeze = smoothstep(0.12f, 0.45f, noise(at.x * distance * 0.35f + 3.3f, along * 7, 82));
    float tilt = swell * 0.6f + ripple * (0.6f + breeze);

    float height = near * 1.08f + tilt * (0.004f + near * 0.13f), smear = 0.002f + near * 0.018f;
    float column = x + 0.5f + swell * near * 0.04f * scene->unit;
    rgb color = (mirrored(scene, column, height - smear) + mirrored(scene, column, height) +
                 mirrored(scene, column, height + smear)) /
                3;
    /* Seen more steeply, water mirrors less and shows its own depth. */
    float steep = smoothstep(-0.1f, 0.5f, near * 0.38f / MAX(-scene->bottom, 0.38f) + tilt * 0.07f);
    color = rgb_mix(color * (rgb){0.93f, 0.93f, 0.97f}, (rgb)RGB(0x14244e), steep * 0.62f);
    color = rgb_mix(color, (rgb)RGB(0xa888bc), breeze * (0.2f + ripple * 0.25f) * (1 - steep));

    float aside = (at.x - scene->sun.x) / (0.026f + near * 0.16f) + swell * 0.9f;
    float path = 1 / (1 + aside * aside) * smoothstep(-scene->bottom * 1.5f, 0.1f, near);
    color += (rgb){0.34f, 0.17f, 0.02f} * path * smoothstep(0, 0.02f, near);
    float glint =
        smoothstep(0, 0.22f, ripple + path * 0.75f - 0.62f) * smoothstep(0.05f, 0.4f, path);
    return rgb_mix(color, rgb_mix((rgb)RGB(0xff9c58), (rgb)RGB(0xfff2c0), glint * path),
                   glint * smoothstep(0, 0.012f, near));
}

void water_paint(const struct scene *scene)
{
    for (int y = scene->horizon; y < scene->canvas.height; y++)
        for (int x = 0; x < scene->canvas.width; x++)
            canvas_row(&scene->canvas, y)[x] = rgb_pack(water_color(scene, x, y));
}
