/* A wall of cubes that stand out by different amounts, seen from above and to the right. */
#include "effects/brick-reveal/art/mosaics/mosaic.h"
#include "effects/brick-reveal/art/mosaics/stamp.h"
#include "effects/brick-reveal/art/styles.h"
#include "effects/hash.h"

enum { BLOCKS_ACROSS = 32, COLORS = 22, LEVELS = 4 };

/* How far a cube's face moves, down and to the left, for each level that it stands out. */
static const float level_shift = 0.25f;
/* Of its cell. The gap shows every cube's top and side, even in a flat stretch of wall. */
static const float face = 0.88f;

struct wall {
    struct mosaic mosaic;
    uint8_t *levels;
    int shift;
};

static struct shading shade_face(struct point at)
{
    float lit_edge = smoothstep(0.09f, 0.02f, at.y);
    return (struct shading){.diffuse = 1.03f - 0.08f * at.y, .gloss = 0.16f * lit_edge};
}

/* One level of a cube: its face, and the strips of its top and side that lead back. */
static struct shading shade_cube(struct point at, G_GNUC_UNUSED int variant)
{
    float back = MAX(MAX(-at.y, at.x - face), 0);
    if (back > level_shift + 0.03f || at.x < back || at.y > face - back)
        return (struct shading){.through = 1};
    if (back == 0)
        return shade_face((struct point){at.x / face, at.y / face});
    if (-at.y > at.x - face)
        return (struct shading){.diffuse = 1.16f, .gloss = 0.13f};
    return (struct shading){.diffuse = 0.68f};
}

static struct shading shade_shadow(struct point at, G_GNUC_UNUSED int variant)
{
    float across = smoothstep(0.2f, 0.6f, at.x) * smoothstep(1.6f, 1.2f, at.x);
    float down = smoothstep(-0.1f, 0.3f, at.y) * smoothstep(1.3f, 0.8f, at.y);
    return (struct shading){.through = 1 - 0.26f * across * down};
}

/* Dark things tend to be the near ones, so they stand out most. */
static int level_of(const struct palette *palette, float luma)
{
    int lighter = 0;
    for (int i = 0; i < palette->count; i++)
        lighter += rgb_luma(palette->colors[i]) > luma;
    return MIN(lighter * (LEVELS - 1) / palette->count, LEVELS - 2);
}

/* A small light thing, such as the sun or a letter, stands above its ground instead of lying in a
 * pit. Elsewhere, chance breaks up the flats. */
static int choose_level(const struct wall *wall, int column, int row)
{
    enum { REACH = 3, SIDE = 2 * REACH + 1 };
    float own = rgb_luma(mosaic_color(&wall->mosaic, column, row)), ground = 0;
    int darker = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        float near = rgb_luma(
            mosaic_color(&wall->mosaic, column + i % SIDE - REACH, row + i / SIDE - REACH));
        if (near < own - 0.1f) {
            ground += near;
            darker++;
        }
    }
    if (darker > SIDE * SIDE * 0.68f)
        return level_of(&wall->mosaic.palette, ground / darker) + 1;
    return level_of(&wall->mosaic.palette, own) + (hash_unit(column, row, 5) < 0.06f);
}

static int level_at(const struct wall *wall, int column, int row)
{
    return wall->levels[grid_index(&wall->mosaic.grid, column, row)];
}

/* From the bottom left, since each cube's face hides the top and side of those before it. The
 * wall goes on past the picture's edges, which the shift would leave bare. */
static void press_level(const struct wall *wall, const struct stamp *stamp, int level)
{
    const struct grid *grid = &wall->mosaic.grid;
    int shift = level * wall->shift - (LEVELS - 1) * wall->shift / 2;
    for (int row = grid->rows; row >= -1; row--) {
        for (int column = -1; column <= grid->columns; column++) {
            if (level_at(wall, column, row) < level)
                continue;
            rgb color = mosaic_color(&wall->mosaic, column, row);
            color =
                rgb_saturate(color, 1.22f) * (0.94f + 0.05f * hash_unit(column, row, 6)) + 0.03f;
            stamp_press(stamp, &wall->mosaic.canvas, grid->left + column * grid->pitch - shift,
                        grid->top + row * grid->pitch + shift, color);
        }
    }
}

cairo_surface_t *blocks_make(cairo_surface_t *plain)
{
    struct wall wall;
    mosaic_init(&wall.mosaic, plain, BLOCKS_ACROSS, COLORS);
    const struct grid *grid = &wall.mosaic.grid;
    wall.levels = g_malloc0((gsize)grid->columns * grid->rows);
    for (int i = 0; i < grid->columns * grid->rows; i++)
        wall.levels[i] = (uint8_t)choose_level(&wall, i % grid->columns, i / grid->columns);
    wall.shift = (int)(level_shift * grid->pitch);

    struct stamp cube, shadow;
    stamp_init(&cube, grid->pitch, level_shift + 0.05f, shade_cube, 0);
    stamp_init(&shadow, grid->pitch, 0.6f, shade_shadow, 0);
    for (int level = 0; level < LEVELS; level++) {
        if (level > 0)
            press_level(&wall, &shadow, level);
        press_level(&wall, &cube, level);
    }

    stamp_finish(&shadow);
    stamp_finish(&cube);
    g_free(wall.levels);
    return mosaic_finish(&wall.mosaic);
}
