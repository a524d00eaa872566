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

int grid_pitch_for(const struct canvas *picture, int cells)
{
    return MAX(3, (MIN(picture->width, picture->height) + cells / 2) / cells);
}

/* Stays within the neighbours' range, so that an edge gains no halo. */
static rgb sharpened(const struct grid *grid, int column, int row, float amount)
{
    rgb own = grid->colors[grid_index(grid, column, row)], mean = {0}, low = own, high = own;
    for (int i = 0; i < 9; i++) {
        rgb near = grid->colors[grid_index(grid, column + i % 3 - 1, row + i / 3 - 1)];
        mean += near / 9;
        for (int channel = 0; channel < 3; channel++) {
            low[channel] = MIN(low[channel], near[channel]);
            high[channel] = MAX(high[channel], near[channel]);
        }
    }
    rgb away = own - mean;
    for (int channel = 0; channel < 3; channel++) {
        float room = (away[channel] > 0 ? high : low)[channel] - own[channel];
        amount = MIN(amount, (fabsf(room) + 0.004f) / (fabsf(away[channel]) + 1e-6f));
    }
    return own + away * amount;
}

void grid_sharpen(struct grid *grid, float amount)
{
    rgb *colors = g_aligned_alloc((gsize)grid->columns * grid->rows, sizeof(rgb), sizeof(rgb));
    for (int i = 0; i < grid->columns * grid->rows; i++)
        colors[i] = sharpened(grid, i % grid->columns, i / grid->columns, amount);
    g_aligned_free(grid->colors);
    grid->colors = colors;
}
