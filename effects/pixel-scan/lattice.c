#include "effects/pixel-scan/lattice.h"

#include "effects/hash.h"

static const float CELLS_PER_HALF_WIDTH[LATTICE_COUNT] = {27, 38, 43};
/* Coarse squares are kept to solid strokes, where they cannot blur a letter's shape. */
static const float LEAST_COVERAGE[LATTICE_COUNT] = {0.34f, 0.14f, 0.05f};
static const float SMALLEST_PITCH = 4;
static const float SQUARE_HALF_SIZE = 0.38f; /* of the pitch */
static const float SMALLEST_SQUARE = 0.55f;  /* of that: gaps keep a lit stroke a spray */
static const float SCATTER = 2.2f;           /* of the band's width */
static const float JITTER = 0.07f;           /* of the pitch */

/* A headline of more than this is a page of small type. */
enum { PAGE_OF_CELLS = 30000 };
enum { WANT_BARE = 12, WANT_COVERED = 1 };
enum {
    SEED_MOMENT = 1,
    SEED_CHANCE,
    SEED_JITTER_X,
    SEED_JITTER_Y,
    SEED_SIZE,
    SEEDS_PER_LATTICE = 8
};

/* The type, and how much each of its pixels still wants a square. */
struct ink_map {
    const uint32_t *pixels;
    uint8_t *want;
    struct box bounds;
};

struct ink {
    float coverage;
    struct point centre;
};

/* A whole cell is weighed, not only its centre, so that no thin stroke slips between cells. */
static struct ink weigh_ink(const struct ink_map *map, float pitch, int column, int row)
{
    struct box cell = {ceilf(column * pitch - 0.5f), ceilf(row * pitch - 0.5f),
                       ceilf((column + 1) * pitch - 0.5f), ceilf((row + 1) * pitch - 0.5f)};
    cell = box_intersection(cell, map->bounds);
    int64_t ink = 0, sum = 0, sum_x = 0, sum_y = 0;
    for (int y = cell.top; y < cell.bottom; y++) {
        for (int x = cell.left; x < cell.right; x++) {
            int at = y * map->bounds.right + x;
            int alpha = map->pixels[at] >> 24, weight = alpha * map->want[at];
            ink += alpha;
            sum += weight;
            sum_x += weight * x;
            sum_y += weight * y;
        }
    }
    if (ink == 0)
        return (struct ink){0};
    return (struct ink){ink / (255 * pitch * pitch),
                        {(float)sum_x / sum + 0.5f, (float)sum_y / sum + 0.5f}};
}

/* Later squares are drawn to the ink that earlier ones left bare, and so trace whole strokes. */
static void cover_ink(struct ink_map *map, struct point centre, float half_size)
{
    struct box square = box_intersection(box_around(centre, half_size), map->bounds);
    for (int y = square.top; y < square.bottom; y++)
        memset(map->want + y * map->bounds.right + square.left, WANT_COVERED,
               square.right - square.left);
}

/* `at` runs from 0 to 1 across the type. The axes are leant so that on a wide word, too, the
 * band is a band and not a haze over its whole length. */
static float position_along(enum scan_mode mode, struct point at, float aspect)
{
    float upright = CLAMP(1 / aspect, 0.2f, 1);
    switch (mode) {
    case SCAN_LEFT_TO_RIGHT:
        return at.x;
    case SCAN_TOP_DOWN:
        return at.y;
    case SCAN_RADIAL:
        return hypotf(at.x - 0.5f, (at.y - 0.5f) * upright);
    case SCAN_DIAGONAL:
        break;
    }
    return at.x - at.y * sqrtf(upright);
}

static void add_cells(struct lattices *lattices, int which, struct ink_map *map,
                      struct point origin, enum scan_mode mode)
{
    struct lattice *lattice = &lattices->each[which];
    float width = map->bounds.right, height = map->bounds.bottom;
    float pitch = lattice->pitch;
    uint32_t seed = which * SEEDS_PER_LATTICE;
    lattice->columns = ceilf(width / pitch);
    lattice->rows = ceilf(height / pitch);
    lattice->first_cell = lattices->cells->len;

    for (int index = 0; index < lattice->columns * lattice->rows; index++) {
        int column = index % lattice->columns, row = index / lattice->columns;
        struct ink ink = weigh_ink(map, pitch, column, row);
        bool has_square = ink.coverage >= LEAST_COVERAGE[which];
        /* The finest lattice also says where the type is solid, so it needs every speck. */
        if (which == FINEST_LATTICE ? ink.coverage == 0 : !has_square)
            continue;
        float jitter_x = (2 * hash_unit(index, 0, seed + SEED_JITTER_X) - 1) * JITTER * pitch;
        float jitter_y = (2 * hash_unit(index, 0, seed + SEED_JITTER_Y) - 1) * JITTER * pitch;
        float largest = lerp(SMALLEST_SQUARE, 1, hash_unit(index, 0, seed + SEED_SIZE));
        float fullness = CLAMP(sqrtf(ink.coverage) * 1.1f, SMALLEST_SQUARE, largest);
        struct point at = {ink.centre.x / width, ink.centre.y / height};
        struct scan_cell cell = {
            .index = index,
            .centre = {origin.x + ink.centre.x + jitter_x, origin.y + ink.centre.y + jitter_y},
            .half_size = has_square ? SQUARE_HALF_SIZE * pitch * fullness : 0,
            .moment = position_along(mode, at, width / height),
            .chance = hash_unit(index, 0, seed + SEED_CHANCE),
        };
        g_array_append_val(lattices->cells, cell);
        if (has_square)
            cover_ink(map, ink.centre, cell.half_size);
    }
    lattice->cell_count = lattices->cells->len - lattice->first_cell;
}

static void find_moment_range(struct lattices *lattices)
{
    lattices->first_moment = lattices->last_moment = 0;
    for (unsigned i = 0; i < lattices->cells->len; i++) {
        float moment = g_array_index(lattices->cells, struct scan_cell, i).moment;
        lattices->first_moment = i ? fminf(lattices->first_moment, moment) : moment;
        lattices->last_moment = i ? fmaxf(lattices->last_moment, moment) : moment;
    }
}

/* Stretches positions to span the ink from 0 to 1, and scatters them into a spray. */
static void scatter_moments(struct lattices *lattices)
{
    find_moment_range(lattices);
    float span = fmaxf(lattices->last_moment - lattices->first_moment, 1e-3f);
    for (unsigned i = 0; i < lattices->cells->len; i++) {
        struct scan_cell *cell = &g_array_index(lattices->cells, struct scan_cell, i);
        cell->moment = (cell->moment - lattices->first_moment) / span +
                       hash_unit(i, 0, SEED_MOMENT) * SCATTER * BAND_WIDTH;
    }
    find_moment_range(lattices);
}

void lattices_init(struct lattices *lattices, cairo_surface_t *type, struct point origin,
                   float half_width, enum scan_mode mode, bool finest_only)
{
    int width = cairo_image_surface_get_width(type), height = cairo_image_surface_get_height(type);
    uint8_t *want = g_malloc_n(width, height);
    memset(want, WANT_BARE, (size_t)width * height);
    struct ink_map map = {
        (const uint32_t *)cairo_image_surface_get_data(type), want, {0, 0, width, height}};

    lattices->cells = g_array_new(false, false, sizeof(struct scan_cell));
    half_width = fmaxf(half_width, SMALLEST_PITCH * CELLS_PER_HALF_WIDTH[FINEST_LATTICE]);
    float finest_pitch = half_width / CELLS_PER_HALF_WIDTH[FINEST_LATTICE];
    finest_only |= (float)width * height > PAGE_OF_CELLS * finest_pitch * finest_pitch;
    for (int which = 0; which < LATTICE_COUNT; which++) {
        lattices->each[which] = (struct lattice){.pitch = half_width / CELLS_PER_HALF_WIDTH[which]};
        if (!finest_only || which == FINEST_LATTICE)
            add_cells(lattices, which, &map, origin, mode);
    }
    g_free(want);
    scatter_moments(lattices);
}

void lattices_finish(struct lattices *lattices)
{
    g_array_unref(lattices->cells);
}
