#include "effects/brick-reveal/art/lake.h"

#include "effects/brick-reveal/art/scenery/landscape.h"

/* A tall picture comes a little closer, and spends the rest of its height on sky and water.
 * A mere strip is cropped, which bounds the number of trees. */
static struct landscape compose(int width, int height)
{
    float unit = height > width ? width * powf((float)height / width, 0.35f) : height;
    struct landscape scene = {
        .canvas = canvas_create(width, height),
        .unit = MAX(unit, MAX(width / 16.f, height / 4.f)),
        .horizon =
            (int)ceilf(height * (0.61f - 0.05f * smoothstep(1, 1.8f, (float)height / width))),
    };
    scene.right = width / scene.unit / 2;
    scene.top = scene.horizon / scene.unit;
    scene.bottom = (scene.horizon - height) / scene.unit;
    scene.sun = (struct point){MIN(0.235f, scene.right * 0.68f), 0.185f};
    return scene;
}

/* The glare that spills over whatever stands before the sun, and the grain. */
static void varnish(const struct landscape *scene)
{
    for (int y = 0; y < scene->canvas.height; y++) {
        uint32_t *pixels = canvas_row(&scene->canvas, y);
        for (int x = 0; x < scene->canvas.width; x++) {
            rgb color = rgb_unpack(pixels[x]);
            float glare = sun_nearness(scene, scene_place(scene, x, y), 0.036f);
            color += (1 - color) * (rgb){1, 0.6f, 0.2f} * glare;
            pixels[x] = rgb_pack(color + (hash_unit(x, y, 3) - 0.5f) * 0.022f);
        }
    }
}

cairo_surface_t *lake_paint(int width, int height)
{
    struct landscape scene = compose(width, height);
    sky_paint(&scene);
    mountains_paint(&scene);
    hills_paint(&scene);
    cabin_paint(&scene);
    water_paint(&scene);
    canoe_paint(&scene);
    birds_paint(&scene);
    shore_paint(&scene);
    varnish(&scene);
    return canvas_finish(&scene.canvas);
}
