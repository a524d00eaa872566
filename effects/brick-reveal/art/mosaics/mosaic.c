#include "effects/brick-reveal/art/mosaics/mosaic.h"

void mosaic_init(struct mosaic *mosaic, cairo_surface_t *plain, int cells_across, int colors)
{
    struct canvas picture = canvas_of(plain);
    mosaic->canvas = canvas_create(picture.width, picture.height);
    grid_init_mosaic(&mosaic->grid, &picture, cells_across);
    palette_choose(&mosaic->palette, &mosaic->grid, colors);
    mosaic->matches = palette_match(&mosaic->palette, &mosaic->grid);
}

cairo_surface_t *mosaic_finish(struct mosaic *mosaic)
{
    g_free(mosaic->matches);
    grid_finish(&mosaic->grid);
    return canvas_finish(&mosaic->canvas);
}

rgb mosaic_color(const struct mosaic *mosaic, int column, int row)
{
    return mosaic->palette.colors[mosaic->matches[grid_index(&mosaic->grid, column, row)]];
}
