#include "effects/pixel-scan/spray.h"

static const float LEAN = 0.18f; /* of the pitch */
static const float HALO = 0.2f;  /* likewise */
static const float UNLIT = 0.03f;

/* Between the accents, paler: #d9ccff for the default pair. */
static struct color faint_color(struct color accent, struct color accent2)
{
    struct color middle = color_lerp(accent, accent2, 0.5f);
    float most = MAX(MAX(middle.red, middle.green), MAX(middle.blue, 1e-3f));
    struct color bright = {middle.red / most, middle.green / most, middle.blue / most};
    return color_lerp(bright, (struct color){1, 1, 1}, 0.36f);
}

void spray_init(struct spray *spray, const struct lattices *lattices,
                const struct scan_settings *settings)
{
    const struct lattice *finest = &lattices->each[FINEST_LATTICE];
    *spray = (struct spray){
        .squares = g_array_new(false, false, sizeof(struct square)),
        .solidity = g_malloc0_n(finest->columns, finest->rows),
        .accents = {settings->accent, settings->accent2},
        .faint = faint_color(settings->accent, settings->accent2),
    };
}

void spray_finish(struct spray *spray)
{
    g_array_unref(spray->squares);
    g_free(spray->solidity);
}

struct cell_light {
    float light, solidity;
    struct point lean; /* in pitches */
};

/* The brightest pool at a cell, or NULL, and its light there. */
struct pooled {
    const struct pool *pool;
    float light;
};

static void find_pools(const struct lighting *lighting, const struct scan_cell *cells, int count,
                       struct pooled pooled[BATCH_SIZE])
{
    struct batch batch = {.bounds = {INT_MAX, INT_MAX, INT_MIN, INT_MIN}};
    for (int i = 0; i < BATCH_SIZE; i++) {
        struct point centre = cells[MIN(i, count - 1)].centre;
        struct box *bounds = &batch.bounds;
        int x = batch.x[i] = centre.x, y = batch.y[i] = centre.y;
        *bounds = (struct box){MIN(bounds->left, x - 1), MIN(bounds->top, y - 1),
                               MAX(bounds->right, x + 1), MAX(bounds->bottom, y + 1)};
        pooled[i] = (struct pooled){0};
    }
    for (const struct pool *pool = lighting->pools; pool < lighting->pools + POOL_COUNT; pool++) {
        if (!pool_light(pool, lighting->wobble, &batch))
            continue;
        for (int i = 0; i < BATCH_SIZE; i++)
            if (batch.light[i] > pooled[i].light)
                pooled[i] = (struct pooled){pool, batch.light[i]};
    }
}

static struct cell_light light_cell(const struct scan_cell *cell, int index,
                                    const struct lighting *lighting, struct pooled pooled)
{
    float passed = (lighting->band - cell->moment) / BAND_WIDTH, ahead = lighting->light_ahead;
    /* A changed line stands in squares from its first frame, so that it is never blank. */
    if (lighting->rescan_moments && passed > 2) {
        passed = (lighting->rescan_band - lighting->rescan_moments[index]) / BAND_WIDTH;
        ahead = 1;
    }
    float band = smoothstep(2, 0, fabsf(passed));
    if (passed < 0)
        band = MAX(band, ahead * lerp(0.6f, 1, cell->chance));

    const struct pool *brightest = pooled.pool;
    struct cell_light lit = {band, smoothstep(-0.1f, 1.1f, passed), {0, 0}};
    if (!brightest)
        return lit;

    /* Each cell gives way at a light of its own, so that the pool's edge is a spray too. */
    float pool = clamp01((pooled.light - 0.3f * cell->chance) / 0.7f);
    lit.light = MAX(band, pool);
    lit.solidity *= smoothstep(0.85f, 0.3f, pool);
    struct point towards = {brightest->position.x - cell->centre.x,
                            brightest->position.y - cell->centre.y};
    float distance = point_distance(towards, (struct point){0, 0}) + cell->half_size + 1;
    float lean = LEAN * pool * brightest->strength / distance;
    lit.lean = (struct point){towards.x * lean, towards.y * lean};
    return lit;
}

static uint8_t to_byte(float value)
{
    return lrintf(value * 255);
}

/* Light shows as size and colour. A square is always opaque, since a faint one over
 * dark type or a dark ground would look grey. */
static struct square shape_square(const struct spray *spray, const struct scan_cell *cell,
                                  float pitch, struct cell_light lit, const float shimmer[2])
{
    float own_phase = cell->chance * 97;
    float drift = sinf(shimmer[0] + own_phase) + 0.4f * sinf(shimmer[1] + 1.7f * own_phase);
    struct color accent =
        color_lerp(spray->accents[0], spray->accents[1], smoothstep(-0.7f, 0.7f, drift));
    struct color color = color_lerp(spray->faint, accent, smoothstep(0, 0.45f, lit.light));
    struct color edge =
        color_lerp(color, (struct color){1, 1, 1}, 0.42f * smoothstep(0.6f, 1, lit.light));
    return (struct square){
        .centre = {cell->centre.x + lit.lean.x * pitch, cell->centre.y + lit.lean.y * pitch},
        .half_size = cell->half_size * lit.light * (2 - lit.light),
        .halo = HALO * pitch * lit.light + 1,
        .color = {to_byte(color.red), to_byte(color.green), to_byte(color.blue)},
        .edge_color = {to_byte(edge.red), to_byte(edge.green), to_byte(edge.blue)},
        .halo_opacity = to_byte(0.16f * lit.light),
    };
}

struct box spray_update(struct spray *spray, const struct lattices *lattices,
                        const struct lighting *lighting)
{
    struct box changed = spray->lit;
    spray->lit = (struct box){0};
    g_array_set_size(spray->squares, 0);

    for (int which = 0; which < LATTICE_COUNT; which++) {
        const struct lattice *lattice = &lattices->each[which];
        struct pooled pooled[BATCH_SIZE];
        for (int i = 0; i < lattice->cell_count; i++) {
            const struct scan_cell *cell =
                &g_array_index(lattices->cells, struct scan_cell, lattice->first_cell + i);
            if (i % BATCH_SIZE == 0)
                find_pools(lighting, cell, lattice->cell_count - i, pooled);
            struct cell_light lit =
                light_cell(cell, lattice->first_cell + i, lighting, pooled[i % BATCH_SIZE]);
            if (which == FINEST_LATTICE && spray->solidity[cell->index] != to_byte(lit.solidity)) {
                spray->solidity[cell->index] = to_byte(lit.solidity);
                changed = box_union(changed, box_around(cell->centre, 1.1f * lattice->pitch + 1));
            }
            if (lit.light <= UNLIT || cell->half_size == 0)
                continue;
            struct square square =
                shape_square(spray, cell, lattice->pitch, lit, lighting->shimmer);
            g_array_append_val(spray->squares, square);
            spray->lit =
                box_union(spray->lit, box_around(square.centre, square.half_size + square.halo));
        }
    }
    return box_union(changed, spray->lit);
}
