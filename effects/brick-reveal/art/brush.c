#include "effects/brick-reveal/art/brush.h"

#include "effects/hash.h"

enum { BRISTLES = 6 };

void brush_line(const struct canvas *canvas, struct point from, struct point to, float from_radius,
                float to_radius, rgb color)
{
    struct box box = canvas_clip(
        canvas, box_union(box_around(from, from_radius + 0.5f), box_around(to, to_radius + 0.5f)));
    struct point run = {to.x - from.x, to.y - from.y};
    float per_length = 1 / (run.x * run.x + run.y * run.y + 1e-6f);
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *pixels = canvas_row(canvas, y);
        for (int x = box.left; x < box.right; x++) {
            struct point at = {x + 0.5f, y + 0.5f};
            float along = clamp01(((at.x - from.x) * run.x + (at.y - from.y) * run.y) * per_length);
            float radius = lerp(from_radius, to_radius, along);
            float inside =
                MAX(radius, 0.5f) + 0.6f - point_distance(at, point_lerp(from, to, along));
            /* What is thinner than a pixel grows fainter instead. */
            if (inside > 0)
                pixel_blend(&pixels[x], color, clamp01(inside / 1.2f) * clamp01(2 * radius));
        }
    }
}

void brush_dab(const struct canvas *canvas, const struct dab *dab)
{
    struct point centre = dab->centre, way = dab->direction;
    float reach_x = point_distance((struct point){way.x * dab->half_length, 0},
                                   (struct point){0, way.y * dab->half_width});
    float reach_y = point_distance((struct point){way.y * dab->half_length, 0},
                                   (struct point){0, way.x * dab->half_width});
    struct box box = canvas_clip(
        canvas, (struct box){(int)(centre.x - reach_x), (int)(centre.y - reach_y),
                             (int)(centre.x + reach_x + 1), (int)(centre.y + reach_y + 1)});
    float loads[BRISTLES + 2];
    for (int i = 0; i < BRISTLES + 2; i++)
        loads[i] = dab->opacity * (0.55f + 0.45f * hash_unit(i, 0, dab->seed));
    float per_length = 1 / dab->half_length, per_width = 1 / dab->half_width;
    float crispness = CLAMP(dab->half_width * 0.6f, 1, 4);
    for (int y = box.top; y < box.bottom; y++) {
        uint32_t *pixels = canvas_row(canvas, y);
        for (int x = box.left; x < box.right; x++) {
            float right = x + 0.5f - centre.x, down = y + 0.5f - centre.y;
            float along = (right * way.x + down * way.y) * per_length;
            float across = (down * way.x - right * way.y) * per_width;
            float inside = 1 - along * along - fabsf(across);
            if (inside <= 0)
                continue;
            float place = (across + 1) * (BRISTLES / 2.f);
            int bristle = (int)place;
            float load = lerp(loads[bristle], loads[bristle + 1], place - bristle);
            pixel_blend(&pixels[x], dab->color, clamp01(inside * crispness) * load);
        }
    }
}
