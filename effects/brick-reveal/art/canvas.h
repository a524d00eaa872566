/* Pixels as the painter and the styles handle them. */
#pragma once

#include <cairo.h>
#include <glib.h>
#include <stdint.h>

#include "effects/geometry.h"

/* sRGB from 0 to 1, as a vector so that a pixel's arithmetic is one instruction. */
typedef float rgb __attribute__((vector_size(16)));
typedef int32_t rgb_bits __attribute__((vector_size(16)));

/* clang-format off */
#define RGB(hex) {((hex) >> 16) / 255.f, ((hex) >> 8 & 255) / 255.f, (255 & (hex)) / 255.f}
/* clang-format on */

static inline rgb rgb_unpack(uint32_t pixel)
{
    rgb_bits bits = (rgb_bits){0xff0000, 0xff00, 0xff} & (int32_t)pixel;
    return __builtin_convertvector(bits, rgb) * (rgb){1.f / 0xff0000, 1.f / 0xff00, 1.f / 0xff};
}

static inline uint32_t rgb_pack(rgb color)
{
    rgb_bits bits = __builtin_convertvector(color * 255 + 0.5f, rgb_bits);
    bits = ((bits & (bits > 0)) | (bits > 255)) & 255;
    return 0xff000000u | (uint32_t)(bits[0] << 16 | bits[1] << 8 | bits[2]);
}

static inline rgb rgb_mix(rgb from, rgb to, float amount)
{
    return from + (to - from) * amount;
}

static inline float rgb_sum(rgb color)
{
    return color[0] + color[1] + color[2];
}

static inline float rgb_luma(rgb color)
{
    return rgb_sum(color * (rgb){0.3f, 0.59f, 0.11f});
}

static inline rgb rgb_saturate(rgb color, float factor)
{
    return color + (color - rgb_luma(color)) * (factor - 1);
}

/* The square of how different two colours look. */
static inline float rgb_difference(rgb a, rgb b)
{
    return rgb_sum((a - b) * (a - b) * (rgb){0.33f, 0.45f, 0.22f});
}

/* A view of a CAIRO_FORMAT_RGB24 surface. */
struct canvas {
    cairo_surface_t *surface;
    uint32_t *pixels;
    int width, height, stride;
};

struct canvas canvas_of(cairo_surface_t *surface);
struct canvas canvas_create(int width, int height);
/* Ends the painting, and gives the surface to the caller. */
cairo_surface_t *canvas_finish(const struct canvas *canvas);

static inline uint32_t *canvas_row(const struct canvas *canvas, int y)
{
    return canvas->pixels + (ptrdiff_t)y * canvas->stride;
}

static inline struct box canvas_clip(const struct canvas *canvas, struct box box)
{
    return box_intersection(box, (struct box){0, 0, canvas->width, canvas->height});
}

static inline void pixel_blend(uint32_t *pixel, rgb color, float opacity)
{
    *pixel = rgb_pack(rgb_mix(rgb_unpack(*pixel), color, opacity));
}

/* A picture in square cells of whole pixels, centred: those at its edges may be cut. */
struct grid {
    int pitch, left, top, columns, rows;
    rgb *colors; /* each cell's mean */
};

void grid_init(struct grid *grid, const struct canvas *picture, int pitch);
void grid_finish(struct grid *grid);
/* About so many cells across the shorter side, each in the colour that most stands for it: a cell
 * across an edge takes one side's, not a blend that is nowhere in the picture. */
void grid_init_mosaic(struct grid *grid, const struct canvas *picture, int cells);

/* Beyond the edge, the nearest cell's. */
static inline int grid_index(const struct grid *grid, int column, int row)
{
    return CLAMP(row, 0, grid->rows - 1) * grid->columns + CLAMP(column, 0, grid->columns - 1);
}
