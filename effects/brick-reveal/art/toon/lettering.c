#include "effects/brick-reveal/art/toon/lettering.h"

#include "effects/brick-reveal/art/toon/fills.h"

/* Mean changes of colour from one pixel to the next, times the pixels in a square's side. */
static const float too_fine_to_fill = 1.2f, too_fine_to_ink = 1.1f;

/* Gives the mean change from pixel to pixel, and the share of pixels that have none. */
static float change_in(const struct canvas *picture, struct box box, float *flatness)
{
    float change = 0, flat = 0,
          area = MAX((box.right - box.left - 1) * (box.bottom - box.top - 1), 1);
    for (int y = box.top; y < box.bottom - 1; y++) {
        const uint32_t *row = canvas_row(picture, y), *below = canvas_row(picture, y + 1);
        for (int x = box.left; x < box.right - 1; x++) {
            rgb own = rgb_unpack(row[x]);
            float step = sqrtf(rgb_difference(own, rgb_unpack(row[x + 1])) +
                               rgb_difference(own, rgb_unpack(below[x])));
            change += step;
            flat += step < 0.003f;
        }
    }
    *flatness = flat / area;
    return change / area;
}

/* Foliage has many edges too, but no flat ground. A JPEG's rings close to its letters, so look
 * above and below the line, and at the picture as a whole. */
static void discount_texture(struct lettering *lettering, const float *flatnesses)
{
    int count = lettering->columns * lettering->rows;
    float overall = 0;
    for (int i = 0; i < count; i++)
        overall += flatnesses[i] / count;
    for (int i = 0; i < count; i++) {
        float flatness = overall;
        for (int near = i - 2 * lettering->columns; near <= i + 2 * lettering->columns;
             near += lettering->columns)
            if (near >= 0 && near < count)
                flatness = MAX(flatness, flatnesses[near] * 0.6f);
        lettering->densities[i] *= smoothstep(0.3f, 0.45f, flatness);
    }
}

void lettering_init(struct lettering *lettering, const struct canvas *picture)
{
    int step = MAX(MIN(picture->width, picture->height) / 54, 12);
    *lettering = (struct lettering){picture, step, (picture->width + step - 1) / step,
                                    (picture->height + step - 1) / step, NULL};
    lettering->densities = g_new0(float, (gsize)lettering->columns * lettering->rows);
    float *flatnesses = g_new0(float, (gsize)lettering->columns * lettering->rows);
    for (int i = 0; i < lettering->columns * lettering->rows; i++) {
        int left = i % lettering->columns * step, top = i / lettering->columns * step;
        struct box box =
            canvas_clip(picture, (struct box){left, top, left + step + 1, top + step + 1});
        lettering->densities[i] = change_in(picture, box, &flatnesses[i]) * step;
    }
    discount_texture(lettering, flatnesses);
    g_free(flatnesses);
}

void lettering_finish(struct lettering *lettering)
{
    g_free(lettering->densities);
}

/* Along a line of text, so that the letters of one word fare alike. */
float lettering_fineness(const struct lettering *lettering, struct point at)
{
    enum { REACH = 3 };
    int column = (int)at.x / lettering->step,
        row = CLAMP((int)at.y / lettering->step, 0, lettering->rows - 1);
    float sum = 0, squares = 0;
    for (int x = MAX(column - REACH, 0); x <= MIN(column + REACH, lettering->columns - 1); x++) {
        for (int y = MAX(row - 1, 0); y <= MIN(row + 1, lettering->rows - 1); y++) {
            float density = lettering->densities[y * lettering->columns + x];
            sum += density;
            squares += density * density;
        }
    }
    return squares / (sum + 1) / too_fine_to_ink;
}

void lettering_restore(const struct lettering *lettering, const struct canvas *canvas)
{
    float step = lettering->step;
    for (int i = 0; i < lettering->columns * lettering->rows; i++) {
        if (lettering->densities[i] < too_fine_to_fill)
            continue;
        int column = i % lettering->columns, row = i / lettering->columns;
        struct point centre = {(column + 0.5f) * step, (row + 0.5f) * step};
        struct box box = canvas_clip(canvas, box_around(centre, step * 1.5f));
        for (int y = box.top; y < box.bottom; y++) {
            for (int x = box.left; x < box.right; x++) {
                float out = MAX(fabsf(x - centre.x), fabsf(y - centre.y));
                rgb color = poster_paint(rgb_unpack(canvas_row(lettering->picture, y)[x]));
                uint32_t *pixel = &canvas_row(canvas, y)[x];
                /* The ground between the letters keeps its fill, or a patch would show. */
                if (rgb_difference(color, rgb_unpack(*pixel)) > 0.02f * 0.02f)
                    pixel_blend(pixel, color, smoothstep(1.5f * step, step, out));
            }
        }
    }
}
