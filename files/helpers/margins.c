#include "files/helpers/margins.h"

enum { CLEAR_BELOW = 16, WHITE_FROM = 240 };
/* A logo on white keeps this much of it all round, as a share of its shorter side. */
static const double WHITE_KEPT = 0.15;

static bool is_clear(const VipsPel *pixel, int bands)
{
    return bands > 3 && pixel[3] < CLEAR_BELOW;
}

static bool is_white(const VipsPel *pixel)
{
    return MIN(pixel[0], MIN(pixel[1], pixel[2])) >= WHITE_FROM;
}

/* All of a blank image. */
static VipsRect find_content(VipsImage *image)
{
    const VipsPel *pixel = vips_image_get_data(image);
    int width = image->Xsize, height = image->Ysize, bands = image->Bands;
    bool clear = false;
    for (int i = 0; pixel && !clear && i < width * height; i++)
        clear = is_clear(pixel + i * bands, bands);
    VipsRect content = {0}, whole = {0, 0, width, height};
    for (int i = 0; pixel && i < width * height; i++, pixel += bands)
        if (clear ? !is_clear(pixel, bands) : !is_white(pixel))
            vips_rect_unionrect(&content, &(VipsRect){i % width, i / width, 1, 1}, &content);
    if (vips_rect_isempty(&content))
        content = whole;
    vips_rect_marginadjust(&content,
                           clear ? 0 : 1 + (int)(WHITE_KEPT * MIN(content.width, content.height)));
    vips_rect_intersectrect(&content, &whole, &content);
    return content;
}

VipsImage *margins_remove(VipsImage *image, struct picture_size frame)
{
    g_autoptr(Image) srgb = NULL, cropped = NULL, fitted = NULL;
    if (vips_colourspace(image, &srgb, VIPS_INTERPRETATION_sRGB, NULL))
        return NULL;
    VipsRect content = find_content(srgb);
    return vips_crop(srgb, &cropped, content.left, content.top, content.width, content.height,
                     NULL) ||
                   vips_thumbnail_image(cropped, &fitted, frame.width, "height", frame.height,
                                        "no_rotate", true, NULL)
               ? NULL
               : vips_image_copy_memory(fitted);
}
