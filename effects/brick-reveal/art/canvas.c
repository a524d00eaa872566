#include "effects/brick-reveal/art/canvas.h"

struct canvas canvas_of(cairo_surface_t *surface)
{
    cairo_surface_flush(surface);
    return (struct canvas){
        .surface = surface,
        .pixels = (uint32_t *)cairo_image_surface_get_data(surface),
        .width = cairo_image_surface_get_width(surface),
        .height = cairo_image_surface_get_height(surface),
        .stride = cairo_image_surface_get_stride(surface) / 4,
    };
}

struct canvas canvas_create(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_status_t status = cairo_surface_status(surface);
    if (status != CAIRO_STATUS_SUCCESS)
        g_error("no picture of %dx%d: %s", width, height, cairo_status_to_string(status));
    return canvas_of(surface);
}

cairo_surface_t *canvas_finish(const struct canvas *canvas)
{
    cairo_surface_mark_dirty(canvas->surface);
    return canvas->surface;
}

static rgb mean_color(const struct canvas *picture, struct box box)
{
    rgb sum = {0};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            sum += rgb_unpack(canvas_row(picture, y)[x]);
    return sum / (float)((box.right - box.left) * (box.bottom - box.top));
}

void grid_init(struct grid *grid, const struct canvas *picture, int pitch)
{
    grid->pitch = pitch;
    grid->columns = (picture->width + pitch - 1) / pitch;
    grid->rows = (picture->height + pitch - 1) / pitch;
    grid->left = (picture->width - grid->columns * pitch) / 2;
    grid->top = (picture->height - grid->rows * pitch) / 2;
    grid->colors = g_aligned_alloc((gsize)grid->columns * grid->rows, sizeof(rgb), sizeof(rgb));
    for (int row = 0; row < grid->rows; row++) {
        for (int column = 0; column < grid->columns; column++) {
            int x = grid->left + column * pitch, y = grid->top + row * pitch;
            struct box cell = canvas_clip(picture, (struct box){x, y, x + pitch, y + pitch});
            grid->colors[row * grid->columns + column] = mean_color(picture, cell);
        }
    }
}

void grid_finish(struct grid *grid)
{
    g_aligned_free(grid->colors);
}

/* Mean shift. It sets out on the side away from the neighbours, which lets a thin stroke win. */
static rgb telling_color(const struct grid *grid, const struct canvas *picture, int column, int row)
{
    enum { ACROSS = 6, SAMPLES = ACROSS * ACROSS };
    rgb samples[SAMPLES], around = {0};
    for (int i = 0; i < SAMPLES; i++) {
        int x = grid->left + (column * ACROSS + i % ACROSS) * grid->pitch / ACROSS;
        int y = grid->top + (row * ACROSS + i / ACROSS) * grid->pitch / ACROSS;
        int side = (grid->pitch + ACROSS - 1) / ACROSS;
        x = CLAMP(x, 0, picture->width - 1);
        y = CLAMP(y, 0, picture->height - 1);
        samples[i] =
            mean_color(picture, canvas_clip(picture, (struct box){x, y, x + side, y + side}));
    }
    for (int i = 0; i < 9; i++)
        around += grid->colors[grid_index(grid, column + i % 3 - 1, row + i / 3 - 1)] / 9;
    rgb color = rgb_mix(around, grid->colors[grid_index(grid, column, row)], 1.9f);
    for (int round = 0; round < 3; round++) {
        rgb sum = {0};
        float total = 0;
        for (int i = 0; i < SAMPLES; i++) {
            float distance = rgb_difference(color, samples[i]) + 0.012f;
            float weight = 1 / (distance * distance * distance);
            sum += samples[i] * weight;
            total += weight;
        }
        color = sum / total;
    }
    return color;
}

void grid_init_mosaic(struct grid *grid, const struct canvas *picture, int cells)
{
    grid_init(grid, picture, MAX(3, (MIN(picture->width, picture->height) + cells / 2) / cells));
    rgb *colors = g_aligned_alloc((gsize)grid->columns * grid->rows, sizeof(rgb), sizeof(rgb));
    for (int i = 0; i < grid->columns * grid->rows; i++)
        colors[i] = telling_color(grid, picture, i % grid->columns, i / grid->columns);
    g_aligned_free(grid->colors);
    grid->colors = colors;
}
