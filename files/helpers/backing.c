#include "files/helpers/backing.h"

#include <math.h>

#include "files/helpers/picture_loader.h"

enum { WHITE = 0xffffff, BLACK = 0x101014 };
/* Colours that are nearer than this, of 255, can't be told apart from across a room. */
enum { LEAST_LUMA_GAP = 32, LEAST_CHANNEL_GAP = 80 };
/* The share of a picture that must vanish. Of a logo it may be just the name beside an emblem,
 * unless the logo is so solid that it brings its own background. */
static const double OF_PICTURE = 0.95, OF_LOGO = 0.3, SOLID = 0.7;
/* Of the plate's height. */
static const double PADDING = 0.16, RADIUS = 0.12;

static double luma(double red, double green, double blue)
{
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

static bool vanishes(const VipsPel *pixel, uint32_t ground)
{
    int red = pixel[0] - (int)(ground >> 16), green = pixel[1] - (int)(ground >> 8 & 255),
        blue = pixel[2] - (int)(ground & 255);
    return fabs(luma(red, green, blue)) < LEAST_LUMA_GAP &&
           MAX(abs(red), MAX(abs(green), abs(blue))) < LEAST_CHANNEL_GAP;
}

uint32_t backing_choose(VipsImage *image, uint32_t ground, bool is_logo)
{
    uint32_t other = luma(ground >> 16, ground >> 8 & 255, ground & 255) < 128 ? WHITE : BLACK;
    const VipsPel *pixels = vips_image_get_data(image);
    double opaque = 0, on_ground = 0, on_other = 0;
    for (size_t i = 0; pixels && i < VIPS_IMAGE_SIZEOF_IMAGE(image); i += 4) {
        opaque += pixels[i + 3];
        on_ground += pixels[i + 3] * vanishes(&pixels[i], ground);
        on_other += pixels[i + 3] * vanishes(&pixels[i], other);
    }
    bool solid = opaque > SOLID * 255 * image->Xsize * image->Ysize;
    return on_ground > (is_logo && !solid ? OF_LOGO : OF_PICTURE) * opaque &&
                   on_other < on_ground / 2
               ? other
               : ground;
}

VipsArrayDouble *backing_as_array(uint32_t color)
{
    return vips_array_double_newv(3, (double)(color >> 16), (double)(color >> 8 & 255),
                                  (double)(color & 255));
}

static VipsImage *rounded_mask(int width, int height)
{
    g_autofree uint8_t *mask = g_new(uint8_t, (size_t)width * height);
    double radius = RADIUS * height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            double beyond = hypot(fmax(radius - MIN(x, width - 1 - x) - 0.5, 0),
                                  fmax(radius - MIN(y, height - 1 - y) - 0.5, 0));
            mask[y * width + x] = (uint8_t)(255 * CLAMP(radius + 0.5 - beyond, 0, 1));
        }
    }
    return vips_image_new_from_memory_copy(mask, (size_t)width * height, width, height, 1,
                                           VIPS_FORMAT_UCHAR);
}

bool backing_add_plate(VipsImage *image, VipsImage **plated, uint32_t color, int width, int height)
{
    int gaps = 2 * (int)(PADDING * MIN(width, height));
    double scale =
        MIN((double)(width - gaps) / image->Xsize, (double)(height - gaps) / image->Ysize);
    VipsArrayDouble *ground = backing_as_array(color);
    g_autoptr(Image) flat = NULL, small = NULL, padded = NULL;
    bool done = !vips_flatten(image, &flat, "background", ground, NULL) &&
                !vips_resize(flat, &small, scale, NULL) &&
                !vips_gravity(small, &padded, VIPS_COMPASS_DIRECTION_CENTRE, small->Xsize + gaps,
                              small->Ysize + gaps, "extend", VIPS_EXTEND_BACKGROUND, "background",
                              ground, NULL);
    vips_area_unref(VIPS_AREA(ground));
    g_autoptr(Image) mask = done ? rounded_mask(padded->Xsize, padded->Ysize) : NULL;
    return mask && !vips_bandjoin2(padded, mask, plated, NULL);
}
