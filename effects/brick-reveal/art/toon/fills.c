#include "effects/brick-reveal/art/toon/fills.h"

#include "effects/brick-reveal/art/palette.h"

enum { COLORS = 26, VOTE_REACH = 2 };

/* A fill's share of the picture times its squared contrast, below which it is only mottle. */
static const float least_presence = 2.6e-6f;
/* The squared difference in colour that outweighs the votes of all a cell's neighbours. */
static const float worth_of_votes = 0.02f;

struct fills {
    const struct grid *grid;
    struct palette palette;
    uint8_t *matches;
    uint32_t *paints;
};

/* A colour's claim on each of the four cells around a corner, in reading order. */
struct contender {
    int match;
    uint32_t paint;
    float claims[4];
};

/* Gathers the cells of one fill, and counts how many of each other colour lie around it. */
static int flood(const struct fills *fills, int start, bool *seen, int *cells, int *shores)
{
    const struct grid *grid = fills->grid;
    int count = 0;
    cells[count++] = start;
    seen[start] = true;
    for (int next = 0; next < count; next++) {
        int cell = cells[next], x = cell % grid->columns, y = cell / grid->columns;
        int around[] = {grid_index(grid, x - 1, y), grid_index(grid, x + 1, y),
                        grid_index(grid, x, y - 1), grid_index(grid, x, y + 1)};
        for (int i = 0; i < 4; i++) {
            if (fills->matches[around[i]] != fills->matches[start]) {
                shores[fills->matches[around[i]]]++;
            } else if (!seen[around[i]]) {
                seen[around[i]] = true;
                cells[count++] = around[i];
            }
        }
    }
    return count;
}

typedef void fill_visitor(struct fills *fills, const int *cells, int count, const int *shores);

static void visit_fills(struct fills *fills, fill_visitor *visit)
{
    int count = fills->grid->columns * fills->grid->rows;
    bool *seen = g_new0(bool, count);
    int *cells = g_new(int, count);
    for (int start = 0; start < count; start++) {
        if (!seen[start]) {
            int shores[PALETTE_LIMIT] = {0};
            visit(fills, cells, flood(fills, start, seen, cells, shores), shores);
        }
    }
    g_free(cells);
    g_free(seen);
}

/* A small fill that hardly differs from its surroundings joins them. An eye differs, and stays. */
static void sink_if_faint(struct fills *fills, const int *cells, int count, const int *shores)
{
    int side = MIN(fills->grid->columns, fills->grid->rows), own = fills->matches[cells[0]],
        sea = own;
    for (int i = 0; i < fills->palette.count; i++)
        sea = shores[i] > shores[sea] ? i : sea;
    float presence = count * rgb_difference(fills->palette.colors[own], fills->palette.colors[sea]);
    for (int i = 0; presence < least_presence * side * side && i < count; i++)
        fills->matches[cells[i]] = (uint8_t)sea;
}

/* Its own mean and not the palette's colour, or a pale cheek would be the grey of the wall. */
static void mix_paint(struct fills *fills, const int *cells, int count,
                      G_GNUC_UNUSED const int *shores)
{
    rgb first = fills->grid->colors[cells[0]], sum = {0};
    for (int i = 0; i < count; i++)
        sum += fills->grid->colors[cells[i]] - first;
    uint32_t paint = rgb_pack(poster_paint(first + sum / (float)count));
    for (int i = 0; i < count; i++)
        fills->paints[cells[i]] = paint;
}

/* Between like colours the neighbours decide, which rounds the shapes. Between unlike ones the
 * picture does, which keeps real edges where they are. */
static float claim_of(const struct fills *fills, int match, int column, int row)
{
    static const int weights[2 * VOTE_REACH + 1] = {2, 3, 4, 3, 2};
    const struct grid *grid = fills->grid;
    int x = CLAMP(column - VOTE_REACH, 0, grid->columns - 1), votes = 0;
    int count = MIN(2 * VOTE_REACH + 1, grid->columns - x);
    for (int y = 0; y <= 2 * VOTE_REACH; y++) {
        const uint8_t *matches = &fills->matches[grid_index(grid, x, row + y - VOTE_REACH)];
        for (int i = 0; i < count; i++)
            votes += (matches[i] == match) * weights[i] * weights[y];
    }
    rgb color = grid->colors[grid_index(grid, column, row)];
    return votes / 196.f - rgb_difference(color, fills->palette.colors[match]) / worth_of_votes;
}

static int strongest_match(const struct fills *fills, int column, int row)
{
    const struct grid *grid = fills->grid;
    int own = fills->matches[row * grid->columns + column], best = own;
    int around[] = {grid_index(grid, column - 1, row), grid_index(grid, column + 1, row),
                    grid_index(grid, column, row - 1), grid_index(grid, column, row + 1)};
    uint64_t tried = UINT64_C(1) << own;
    float most = NAN;
    for (int i = 0; i < 4; i++) {
        int match = fills->matches[around[i]];
        if (tried >> match & 1)
            continue;
        tried |= UINT64_C(1) << match;
        most = isnan(most) ? claim_of(fills, own, column, row) : most;
        float claim = claim_of(fills, match, column, row);
        best = claim > most ? match : best;
        most = MAX(claim, most);
    }
    return best;
}

static void round_shapes(struct fills *fills)
{
    for (int row = 0; row < fills->grid->rows; row++)
        for (int column = 0; column < fills->grid->columns; column++)
            fills->matches[row * fills->grid->columns + column] =
                (uint8_t)strongest_match(fills, column, row);
}

static float claim_at(const float claims[4], struct point at)
{
    return lerp(lerp(claims[0], claims[1], at.x), lerp(claims[2], claims[3], at.x), at.y);
}

/* The strongest claim wins, blended with the next within a pixel of where the two are equal. */
static rgb border_color(int pitch, const struct contender *contenders, int count, struct point at)
{
    const struct contender *best = &contenders[0], *second = &contenders[1];
    for (int i = 1; i < count; i++) {
        float claim = claim_at(contenders[i].claims, at);
        if (claim > claim_at(best->claims, at)) {
            second = best;
            best = &contenders[i];
        } else if (claim > claim_at(second->claims, at)) {
            second = &contenders[i];
        }
    }
    float leads[4];
    for (int i = 0; i < 4; i++)
        leads[i] = best->claims[i] - second->claims[i];
    struct point slope = {lerp(leads[1] - leads[0], leads[3] - leads[2], at.y),
                          lerp(leads[2] - leads[0], leads[3] - leads[1], at.x)};
    float pixels = claim_at(leads, at) * pitch / (point_distance(slope, (struct point){0}) + 1e-6f);
    return rgb_mix(rgb_unpack(second->paint), rgb_unpack(best->paint),
                   clamp01(0.5f + pixels / 1.2f));
}

static int find_contenders(const struct fills *fills, int column, int row,
                           struct contender contenders[4])
{
    int count = 0;
    uint64_t found = 0;
    for (int i = 0; i < 4; i++) {
        int cell = grid_index(fills->grid, column + i % 2, row + i / 2),
            match = fills->matches[cell];
        if (!(found >> match & 1))
            contenders[count++] = (struct contender){.match = match, .paint = fills->paints[cell]};
        found |= UINT64_C(1) << match;
    }
    for (int i = 0; count > 1 && i < count * 4; i++)
        contenders[i / 4].claims[i % 4] =
            claim_of(fills, contenders[i / 4].match, column + i % 2, row + i / 2 % 2);
    return count;
}

/* The pixels from this cell's centre to that of the next one down and to the right. */
static void fill_between_cells(const struct fills *fills, const struct canvas *canvas, int column,
                               int row)
{
    struct contender contenders[4];
    int count = find_contenders(fills, column, row, contenders), pitch = fills->grid->pitch;
    int left = fills->grid->left + column * pitch + pitch / 2,
        top = fills->grid->top + row * pitch + pitch / 2;
    struct box box = canvas_clip(canvas, (struct box){left, top, left + pitch, top + pitch});

    float inset = pitch % 2 ? 0 : 0.5f;
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++) {
            struct point at = {(x - left + inset) / pitch, (y - top + inset) / pitch};
            canvas_row(canvas, y)[x] = count == 1
                                           ? contenders[0].paint
                                           : rgb_pack(border_color(pitch, contenders, count, at));
        }
    }
}

void fills_draw(const struct canvas *canvas, const struct grid *grid)
{
    struct fills fills = {.grid = grid};
    palette_choose(&fills.palette, grid, COLORS);

    fills.matches = palette_match(&fills.palette, grid);
    round_shapes(&fills);
    visit_fills(&fills, sink_if_faint);
    round_shapes(&fills);
    round_shapes(&fills);
    fills.paints = g_new(uint32_t, (gsize)grid->columns * grid->rows);
    visit_fills(&fills, mix_paint);
    for (int row = -1; row < grid->rows; row++)
        for (int column = -1; column < grid->columns; column++)
            fill_between_cells(&fills, canvas, column, row);
    g_free(fills.paints);
    g_free(fills.matches);
}
