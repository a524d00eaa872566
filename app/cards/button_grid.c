#include "app/cards/button_grid.h"

/* In fingertips, each of which is at least a twelfth of the screen's shorter side. */
static const double GAP = 0.36, LABEL_STRIP = 1.15;
static const double PLAIN_HEIGHT = 1.45, WIDEST_PLAIN = 7, NARROWEST_PLAIN = 3.6;
static const double WIDEST_THUMBNAIL = 6.5, NARROWEST_THUMBNAIL = 2.3;
/* A thumbnail's height, in widths. It is flatter where there is more width than height to fill. */
static const double USUAL_SHAPE = 0.75, FLATTEST_SHAPE = 0.58;

static int rows_of(const struct button_grid *grid)
{
    return (grid->per_page + grid->columns - 1) / grid->columns;
}

/* Gives its cells their size. Returns how roomy they are: under 1 is too small. */
static double fit_cells(struct button_grid *grid, struct size room, bool thumbnails, int finger)
{
    int width = (room.width + grid->gap) / grid->columns - grid->gap;
    int height = (room.height + grid->gap) / rows_of(grid) - grid->gap;
    if (!thumbnails) {
        grid->cell =
            (struct size){MIN(width, WIDEST_PLAIN * finger), MIN(height, PLAIN_HEIGHT * finger)};
        double across = grid->cell.width / (NARROWEST_PLAIN * finger),
               down = (double)grid->cell.height / finger;
        return MIN(across, down);
    }
    int strip = LABEL_STRIP * finger;
    width = MIN(MIN(width, WIDEST_THUMBNAIL * finger), (height - strip) / FLATTEST_SHAPE);
    grid->thumbnail_height = MIN(USUAL_SHAPE * width, height - strip);
    grid->cell = (struct size){width, grid->thumbnail_height + strip};
    return grid->thumbnail_height / (USUAL_SHAPE * NARROWEST_THUMBNAIL * finger);
}

/* Without a page count if even one button doesn't fit. */
static struct button_grid fewest_pages(struct size room, int count, bool thumbnails, int finger)
{
    struct button_grid best = {0};
    for (int most = MIN(count, MOST_BUTTONS_SHOWN); most > 0 && !best.pages; most--) {
        int pages = (count + most - 1) / most;
        double best_score = 0;
        for (int columns = 1; columns <= most; columns++) {
            struct button_grid grid = {
                .gap = GAP * finger, columns, (count + pages - 1) / pages, pages};
            double roominess =
                columns <= grid.per_page ? fit_cells(&grid, room, thumbnails, finger) : 0;
            /* A ragged last row is worth a little size to avoid. */
            double score = roominess * (grid.per_page % columns ? 0.9 : 1);
            if (roominess >= 1 && score > best_score) {
                best = grid;
                best_score = score;
            }
        }
    }
    return best;
}

struct button_grid button_grid_plan(struct size room, int count, bool thumbnails, int finger)
{
    struct button_grid grid = fewest_pages(room, count, thumbnails, finger);
    if (!grid.pages)
        grid = fewest_pages(room, count, false, finger);
    if (!grid.pages)
        grid = (struct button_grid){{MAX(room.width, finger), finger}, .columns = 1, 1, count};
    return grid;
}

struct size button_grid_size(const struct button_grid *grid)
{
    return (struct size){grid->columns * (grid->cell.width + grid->gap) - grid->gap,
                         rows_of(grid) * (grid->cell.height + grid->gap) - grid->gap};
}

struct box button_grid_box(const struct button_grid *grid, int index, int on_page, bool centred)
{
    int row = index / grid->columns, pitch = grid->cell.width + grid->gap;
    int lacking = centred ? MAX((row + 1) * grid->columns - on_page, 0) : 0;
    return box_moved(size_box(grid->cell), index % grid->columns * pitch + lacking * pitch / 2,
                     row * (grid->cell.height + grid->gap));
}
