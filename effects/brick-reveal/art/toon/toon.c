/* A cartoon: the picture is smoothed within its edges, filled in a few flat colours, and inked. */
#include "effects/brick-reveal/art/styles.h"
#include "effects/brick-reveal/art/toon/fills.h"
#include "effects/brick-reveal/art/toon/ink.h"

enum { MOST_CELLS_ACROSS = 560, MOST_CELLS = 600000 };

/* How far colour spreads, as a share of the shorter side, and the change that stops it. */
static const float spread = 0.01f, barrier = 0.03f;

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

static float flow_between(rgb a, rgb b, float reach, float stop)
{
    return expf(-(1 / reach + sqrtf(rgb_difference(a, b)) / stop) * (float)M_SQRT2);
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
static void flatten(struct grid *grid, float stop, float share)
{
    int stride = grid->columns, count = stride * grid->rows;
    float reach = share * spread * MIN(grid->columns, grid->rows);
    struct flow *flows = g_new0(struct flow, count);
    for (int i = 0; i < count; i++) {
        if ((i + 1) % stride)
            flows[i].right = flow_between(grid->colors[i], grid->colors[i + 1], reach, stop);
        if (i + stride < count)
            flows[i].down = flow_between(grid->colors[i], grid->colors[i + stride], reach, stop);
    }
    for (int round = 0; round < 2; round++) {
        run_colors(grid, flows);
        for (int i = 0; i < count; i++)
            flows[i] =
                (struct flow){flows[i].right * flows[i].right, flows[i].down * flows[i].down};
    }
    g_free(flows);
}

static int pitch_for(const struct canvas *picture)
{
    return 1 + MAX(MIN(picture->width, picture->height) / MOST_CELLS_ACROSS,
                   (int)sqrtf((float)picture->width * picture->height / MOST_CELLS));
}

cairo_surface_t *toon_make(cairo_surface_t *plain)
{
    struct canvas picture = canvas_of(plain), canvas = canvas_create(picture.width, picture.height);
    struct grid grid;
    grid_init(&grid, &picture, pitch_for(&picture));
    /* A short, bold round takes out grain and texture, which would stop the long ones. */
    flatten(&grid, barrier * 2, 0.22f);
    flatten(&grid, barrier, 0.7f);
    flatten(&grid, barrier * 0.45f, 2.5f);
    blur(&grid);
    fills_draw(&canvas, &grid);
    struct lettering lettering;
    lettering_init(&lettering, &picture);
    lettering_restore(&lettering, &canvas);
    ink_draw(&canvas, &grid, &lettering);
    lettering_finish(&lettering);
    grid_finish(&grid);
    return canvas_finish(&canvas);
}
