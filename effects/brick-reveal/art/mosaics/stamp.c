#include "effects/brick-reveal/art/mosaics/stamp.h"

/* Samples spread a little wider than the pixel, so that no line is thin enough to shimmer. */
static struct shading shade_pixel(int x, int y, int pitch, shader *shade, int variant)
{
    const float spread = 1.25f;
    int across = pitch < 16 ? 6 : pitch < 48 ? 4 : 2, count = across * across;
    struct shading mean = {0};
    for (int row = 0; row < across; row++) {
        for (int column = 0; column < across; column++) {
            struct point at = {(x + 0.5f + ((column + 0.5f) / across - 0.5f) * spread) / pitch,
                               (y + 0.5f + ((row + 0.5f) / across - 0.5f) * spread) / pitch};
            struct shading sample = shade(at, variant);
            mean.through += sample.through;
            mean.diffuse += sample.diffuse;
            mean.gloss += sample.gloss;
        }
    }
    return (struct shading){mean.through / count, mean.diffuse / count, mean.gloss / count};
}

void stamp_init(struct stamp *stamp, int pitch, float margin, shader *shade, int variant)
{
    stamp->margin = (int)ceilf(margin * pitch);
    stamp->size = pitch + 2 * stamp->margin;
    stamp->pixels = g_new(struct shading, (gsize)stamp->size * stamp->size);
    for (int y = 0; y < stamp->size; y++)
        for (int x = 0; x < stamp->size; x++)
            stamp->pixels[y * stamp->size + x] =
                shade_pixel(x - stamp->margin, y - stamp->margin, pitch, shade, variant);
}

void stamp_finish(struct stamp *stamp)
{
    g_free(stamp->pixels);
}

/* Light that bounces about in a shadow comes out purer, so shade deepens a colour and never greys
 * it. */
static rgb shaded(rgb below, rgb color, const struct shading *shading)
{
    rgb lit = below * shading->through + color * shading->diffuse;
    float shade = MAX(1 - shading->through - shading->diffuse, 0);
    return rgb_saturate(lit, 1 + shade) + (1 - color) * shading->gloss;
}

void stamp_press(const struct stamp *stamp, const struct canvas *canvas, int x, int y, rgb color)
{
    int left = x - stamp->margin, top = y - stamp->margin;
    struct box box =
        canvas_clip(canvas, (struct box){left, top, left + stamp->size, top + stamp->size});
    for (int row = box.top; row < box.bottom; row++) {
        uint32_t *pixels = canvas_row(canvas, row);
        const struct shading *shading = &stamp->pixels[(row - top) * stamp->size + box.left - left];
        for (int column = box.left; column < box.right; column++, shading++)
            if (shading->through < 1)
                pixels[column] = rgb_pack(shaded(rgb_unpack(pixels[column]), color, shading));
    }
}
