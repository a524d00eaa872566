/* A cartoon: the picture is smoothed within its edges, filled in a few flat colours, and inked. */
#include "effects/brick-reveal/art/ink.h"
#include "effects/brick-reveal/art/palette.h"
#include "effects/brick-reveal/art/styles.h"

enum { MOST_CELLS_ACROSS = 560, COLORS = 20 };

/* How far colour spreads, as a share of the shorter side, and the change that stops it. */
static const float spread = 0.018f, barrier = 0.16f;

/* How much of one cell's colour runs into the next one to the right, and below. */
struct flow {
    float right, down;
};

static void blur(struct grid *grid)
{
    for (int pass = 0; pass < 2; pass++) {
        int lines = pass ? grid->columns : grid->rows, length = pass ? grid->rows : grid->columns;
        int step = pass ? grid->columns : 1, line_step = pass ? 1 : grid->columns;
        for (int line = 0; line < lines; line++) {
            rgb *cell = &grid->colors[line * line_step], before = *cell;
            for (int i = 0; i < length - 1; i++, cell += step) {
                rgb own = *cell;
                *cell = own * 0.6f + (before + cell[step]) * 0.2f;
                before = own;
            }
        }
    }
}

static float flow_between(rgb a, rgb b, float reach)
{
    return expf(-(1 / reach + sqrtf(rgb_difference(a, b)) / barrier) * (float)M_SQRT2);
}

static void run_colors(struct grid *grid, const struct flow *flows)
{
    rgb *colors = grid->colors;
    int stride = grid->columns, count = stride * grid->rows;
    for (int i = 1; i < count; i++)
        colors[i] = rgb_mix(colors[i], colors[i - 1], flows[i - 1].right);
    for (int i = count - 2; i >= 0; i--)
        colors[i] = rgb_mix(colors[i], colors[i + 1], flows[i].right);
    for (int i = stride; i < count; i++)
        colors[i] = rgb_mix(colors[i], colors[i - stride], flows[i - stride].down);
    for (int i = count - stride - 1; i >= 0; i--)
        colors[i] = rgb_mix(colors[i], colors[i + stride], flows[i].down);
}

/* Gastal and Oliveira's recursive domain transform. */
static void flatten(struct grid *grid)
{
    int stride = grid->columns, count = stride * grid->rows;
    float reach = spread * MIN(grid->columns, grid->rows);
    struct flow *flows = g_new0(struct flow, count);
    for (int i = 0; i < count; i++) {
        if ((i + 1) % stride)
            flows[i].right = flow_between(grid->colors[i], grid->colors[i + 1], reach);
        if (i + stride < count)
            flows[i].down = flow_between(grid->colors[i], grid->colors[i + stride], reach);
    }
    for (int round = 0; round < 3; round++) {
        run_colors(grid, flows);
        for (int i = 0; i < count; i++)
            flows[i] =
                (struct flow){flows[i].right * flows[i].right, flows[i].down * flows[i].down};
    }
    g_free(flows);
}

struct fills {
    struct grid grid;
    struct palette palette;
    rgb paints[PALETTE_LIMIT];
    uint8_t *matches;
};

/* Where fills meet, the pixel goes to the nearest of its four cells' colours, and blends with the
 * runner-up within a pixel of their border: as smooth as the picture, however coarse the grid. */
static rgb border_color(const struct fills *fills, const int cells[4], struct point within)
{
    const rgb *colors = fills->grid.colors, *choices = fills->palette.colors;
    rgb above = rgb_mix(colors[cells[0]], colors[cells[1]], within.x);
    rgb below = rgb_mix(colors[cells[2]], colors[cells[3]], within.x);
    rgb color = rgb_mix(above, below, within.y);
    int best = -1, second = -1;
    float least = INFINITY, next_least = INFINITY;
    for (int i = 0; i < 4; i++) {
        int match = fills->matches[cells[i]];
        float difference = rgb_difference(color, choices[match]);
        if (difference < least) {
            second = best, next_least = least;
            best = match, least = difference;
        } else if (match != best && difference < next_least) {
            second = match, next_least = difference;
        }
    }
    rgb across =
        rgb_mix(colors[cells[1]] - colors[cells[0]], colors[cells[3]] - colors[cells[2]], within.y);
    float lead = next_least - least;
    struct point slope = {rgb_difference(color + across, choices[second]) -
                              rgb_difference(color + across, choices[best]),
                          rgb_difference(color + below - above, choices[second]) -
                              rgb_difference(color + below - above, choices[best])};
    float pixels =
        lead * fills->grid.pitch / (point_distance(slope, (struct point){lead, lead}) + 1e-9f);
    return rgb_mix(fills->paints[second], fills->paints[best], clamp01(0.5f + pixels / 1.2f));
}

static void fill_row(const struct fills *fills, const struct canvas *canvas, int y)
{
    const struct grid *grid = &fills->grid;
    const uint8_t *matches = fills->matches;
    /* Counted from one cell outside, so that truncating rounds down. */
    float per_pitch = 1.f / grid->pitch, down = (y + 0.5f - grid->top) * per_pitch + 0.5f;
    int above = grid_index(grid, 0, (int)down - 1), below = grid_index(grid, 0, (int)down);
    uint32_t *pixels = canvas_row(canvas, y);
    for (int x = 0; x < canvas->width; x++) {
        float across = (x + 0.5f - grid->left) * per_pitch + 0.5f;
        int left = MAX((int)across - 1, 0), right = MIN((int)across, grid->columns - 1);
        int cells[4] = {above + left, above + right, below + left, below + right};
        int match = matches[cells[0]];
        bool flat =
            match == matches[cells[1]] && match == matches[cells[2]] && match == matches[cells[3]];
        struct point within = {across - (int)across, down - (int)down};
        pixels[x] = rgb_pack(flat ? fills->paints[match] : border_color(fills, cells, within));
    }
}

cairo_surface_t *toon_make(cairo_surface_t *plain)
{
    struct canvas picture = canvas_of(plain), canvas = canvas_create(picture.width, picture.height);
    struct fills fills;
    grid_init(&fills.grid, &picture, 1 + MIN(picture.width, picture.height) / MOST_CELLS_ACROSS);
    flatten(&fills.grid);
    blur(&fills.grid);
    palette_choose(&fills.palette, &fills.grid, COLORS);
    for (int i = 0; i < fills.palette.count; i++)
        fills.paints[i] = rgb_saturate(fills.palette.colors[i], 1.18f) * 1.02f + 0.02f;
    fills.matches = palette_match(&fills.palette, &fills.grid);
    for (int y = 0; y < canvas.height; y++)
        fill_row(&fills, &canvas, y);
    g_free(fills.matches);
    ink_draw(&canvas, &fills.grid);
    grid_finish(&fills.grid);
    return canvas_finish(&canvas);
}
