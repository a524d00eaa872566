/* A mosaic of studded bricks: neighbouring cells of one colour become one longer piece. */
#include "effects/brick-reveal/art/mosaics/mosaic.h"
#include "effects/brick-reveal/art/mosaics/stamp.h"
#include "effects/brick-reveal/art/styles.h"
#include "effects/hash.h"

enum { STUDS_ACROSS = 36, COLORS = 36, LAID = 255 };

/* The sides of a cell on which its brick ends. */
enum { END_LEFT = 1, END_TOP = 2, END_RIGHT = 4, END_BOTTOM = 8, END_VARIANTS = 16 };

/* In cells. A real stud is 4.8 mm wide on a pitch of 8 mm. */
static const float stud_radius = 0.3f, gap = 0.018f, bevel = 0.05f, corner = 0.07f;
static const struct point to_light = {-0.6f, -0.8f};
static const struct point stud_foot = {0.51f, 0.53f}, stud_top = {0.49f, 0.465f};

struct piece {
    int columns, rows;
};

static float facing_light(struct point at, struct point centre)
{
    return ((at.x - centre.x) * to_light.x + (at.y - centre.y) * to_light.y) /
           (point_distance(at, centre) + 1e-6f);
}

static struct shading shade_plate(struct point at, int ends)
{
    float x = ends & (at.x < 0.5f ? END_LEFT : END_RIGHT) ? fabsf(at.x - 0.5f) : 0;
    float y = ends & (at.y < 0.5f ? END_TOP : END_BOTTOM) ? fabsf(at.y - 0.5f) : 0;
    float flat = 0.5f - gap - corner;
    struct point out = {copysignf(MAX(x - flat, 0), at.x - 0.5f),
                        copysignf(MAX(y - flat, 0), at.y - 0.5f)};
    float inside = corner - point_distance(out, (struct point){0});
    if (inside < 0)
        return (struct shading){.diffuse = 0.45f};
    float light = facing_light(out, (struct point){0}) * smoothstep(bevel * 1.4f, 0.01f, inside);
    return (struct shading){.diffuse = 1 + MIN(light, 0) * 0.34f, .gloss = MAX(light, 0) * 0.24f};
}

static struct shading shade_stud_top(struct point at)
{
    float radius = point_distance(at, stud_top) / stud_radius, facing = facing_light(at, stud_top);
    float rim = smoothstep(0.72f, 0.92f, radius), lit = MAX(facing, 0), unlit = MAX(-facing, 0);
    /* The dimple that the mould leaves. */
    float dimple = smoothstep(0.16f, 0.02f, fabsf(radius - 0.2f)) * facing;
    return (struct shading){
        .diffuse = 1.03f + 0.03f * facing * radius - 0.16f * rim * unlit - 0.04f * dimple,
        .gloss = 0.035f + rim * (0.2f * lit + 0.42f * lit * lit * lit * lit + 0.04f),
    };
}

static struct shading shade_brick(struct point at, int ends)
{
    if (point_distance(at, stud_top) < stud_radius)
        return shade_stud_top(at);
    float from_foot = point_distance(at, stud_foot) - stud_radius;
    if (from_foot < 0) {
        float turn = (at.x - stud_foot.x) / stud_radius;
        return (struct shading){.diffuse = 0.66f - 0.2f * turn,
                                .gloss = 0.12f * smoothstep(0.3f, 0, fabsf(turn + 0.6f))};
    }
    struct point shadow = {stud_foot.x - to_light.x * 0.085f, stud_foot.y - to_light.y * 0.085f};
    float light = (1 - 0.3f * smoothstep(0.07f, -0.06f, point_distance(at, shadow) - stud_radius)) *
                  (1 - 0.12f * smoothstep(0.06f, 0, from_foot));
    struct shading plate = shade_plate(at, ends);
    return (struct shading){.diffuse = plate.diffuse * light, .gloss = plate.gloss};
}

static bool piece_fits(const struct mosaic *mosaic, int column, int row, struct piece piece)
{
    const struct grid *grid = &mosaic->grid;
    if (column + piece.columns > grid->columns || row + piece.rows > grid->rows)
        return false;
    const uint8_t *first = &mosaic->matches[grid_index(grid, column, row)];
    for (int y = 0; y < piece.rows; y++)
        for (int x = 0; x < piece.columns; x++)
            if (first[y * grid->columns + x] != *first)
                return false;
    return true;
}

/* The largest that fits, but now and then not, so that the joints don't line up. */
static struct piece choose_piece(const struct mosaic *mosaic, int column, int row)
{
    static const struct piece pieces[] = {{4, 2}, {2, 4}, {3, 2}, {2, 3}, {2, 2},
                                          {4, 1}, {3, 1}, {2, 1}, {1, 3}, {1, 2}};
    for (unsigned i = 0; i < G_N_ELEMENTS(pieces); i++)
        if (hash_unit(column, row, i) < 0.7f && piece_fits(mosaic, column, row, pieces[i]))
            return pieces[i];
    return (struct piece){1, 1};
}

static void lay_piece(struct mosaic *mosaic, const struct stamp *stamps, int column, int row)
{
    const struct grid *grid = &mosaic->grid;
    struct piece piece = choose_piece(mosaic, column, row);
    rgb color = mosaic_color(mosaic, column, row);
    /* No plastic is quite black or white, and no two pieces catch the light alike. */
    color = rgb_saturate(color, 1.22f) * (0.95f + 0.04f * hash_unit(column, row, 99)) + 0.035f;
    for (int y = 0; y < piece.rows; y++) {
        for (int x = 0; x < piece.columns; x++) {
            int ends = (x == 0) * END_LEFT | (x == piece.columns - 1) * END_RIGHT |
                       (y == 0) * END_TOP | (y == piece.rows - 1) * END_BOTTOM;
            stamp_press(&stamps[ends], &mosaic->canvas, grid->left + (column + x) * grid->pitch,
                        grid->top + (row + y) * grid->pitch, color);
            mosaic->matches[grid_index(grid, column + x, row + y)] = LAID;
        }
    }
}

cairo_surface_t *bricks_make(cairo_surface_t *plain)
{
    struct mosaic mosaic;
    mosaic_init(&mosaic, plain, STUDS_ACROSS, COLORS);
    const struct grid *grid = &mosaic.grid;
    struct stamp stamps[END_VARIANTS];
    for (int ends = 0; ends < END_VARIANTS; ends++)
        stamp_init(&stamps[ends], grid->pitch, 0, shade_brick, ends);

    for (int i = 0; i < grid->columns * grid->rows; i++)
        if (mosaic.matches[i] != LAID)
            lay_piece(&mosaic, stamps, i % grid->columns, i / grid->columns);

    for (int ends = 0; ends < END_VARIANTS; ends++)
        stamp_finish(&stamps[ends]);
    return mosaic_finish(&mosaic);
}
