/* A wall of cubes that stand out by different amounts, seen from above and to the right. */
#include "effects/brick-reveal/art/palette.h"
#include "effects/brick-reveal/art/stamp.h"
#include "effects/brick-reveal/art/styles.h"
#include "effects/hash.h"

enum { BLOCKS_ACROSS = 36, COLORS = 18, LEVELS = 4 };

/* How far a cube's face moves, down and to the left, for each level that it stands out. */
static const float level_shift = 0.27f;

struct wall {
    struct grid grid;
    struct palette palette;
    uint8_t *matches, *levels;
    int shift;
    struct canvas canvas;
};

static struct shading shade_face(struct point at)
{
    float lit_edge = smoothstep(0.08f, 0.02f, MIN(at.x, at.y));
    float dark_edge = smoothstep(0.93f, 0.99f, MAX(at.x, at.y));
    return (struct shading){.diffuse = 1.02f - 0.05f * at.y - 0.16f * dark_edge,
                            .gloss = 0.08f * lit_edge};
}

/* One level of a cube: its face, and the strips of its top and side that lead back. */
static struct shading shade_cube(struct point at, G_GNUC_UNUSED int variant)
{
    float back = MAX(MAX(-at.y, at.x - 1), 0);
    if (back > level_shift || at.x < back || at.y > 1 - back)
        return (struct shading){.through = 1};
    if (back == 0)
        return shade_face(at);
    if (-at.y > at.x - 1)
        return (struct shading){.diffuse = 1.2f, .gloss = 0.2f};
    return (struct shading){.diffuse = 0.6f};
}

static struct shading shade_shadow(struct point at, G_GNUC_UNUSED int variant)
{
    float across = smoothstep(0.2f, 0.6f, at.x) * smoothstep(1.6f, 1.2f, at.x);
    float down = smoothstep(-0.1f, 0.3f, at.y) * smoothstep(1.3f, 0.8f, at.y);
    return (struct shading){.through = 1 - 0.3f * across * down};
}

/* Dark things tend to be the near ones, so they stand out most. Chance breaks up the flats. */
static uint8_t *choose_levels(const struct wall *wall)
{
    const struct grid *grid = &wall->grid;
    const struct palette *palette = &wall->palette;
    int darker_than[PALETTE_LIMIT] = {0};
    for (int i = 0; i < palette->count; i++)
        for (int other = 0; other < palette->count; other++)
            darker_than[i] += rgb_luma(palette->colors[i]) < rgb_luma(palette->colors[other]);
    uint8_t *levels = g_malloc((gsize)grid->columns * grid->rows);
    for (int i = 0; i < grid->columns * grid->rows; i++)
        levels[i] = (uint8_t)(darker_than[wall->matches[i]] * (LEVELS - 1) / palette->count +
                              (hash_unit(i % grid->columns, i / grid->columns, 5) < 0.42f));
    return levels;
}

static int level_at(const struct wall *wall, int column, int row)
{
    return wall->levels[grid_index(&wall->grid, column, row)];
}

/* From the bottom left, since each cube's face hides the top and side of those before it. The
 * wall goes on past the picture's edges, which the shift would leave bare. */
static void press_level(const struct wall *wall, const struct stamp *stamp, int level)
{
    const struct grid *grid = &wall->grid;
    int shift = level * wall->shift - (LEVELS - 1) * wall->shift / 2;
    for (int row = grid->rows; row >= -1; row--) {
        for (int column = -1; column <= grid->columns; column++) {
            if (level_at(wall, column, row) < level)
                continue;
            rgb color = wall->palette.colors[wall->matches[grid_index(grid, column, row)]];
            color = rgb_saturate(color, 1.15f) * (0.9f + 0.05f * hash_unit(column, row, 6)) + 0.05f;
            stamp_press(stamp, &wall->canvas, grid->left + column * grid->pitch - shift,
                        grid->top + row * grid->pitch + shift, color);
        }
    }
}

cairo_surface_t *blocks_make(cairo_surface_t *plain)
{
    struct canvas picture = canvas_of(plain);
    struct wall wall = {.canvas = canvas_create(picture.width, picture.height)};
    struct grid *grid = &wall.grid;
    grid_init(grid, &picture, grid_pitch_for(&picture, BLOCKS_ACROSS));
    grid_sharpen(grid, 0.8f);
    palette_choose(&wall.palette, grid, COLORS);
    wall.matches = palette_match(&wall.palette, grid);
    wall.levels = choose_levels(&wall);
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
    g_free(wall.matches);
    grid_finish(grid);
    return canvas_finish(&wall.canvas);
}
