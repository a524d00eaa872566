#include "files/helpers/backing.h"

#include <math.h>

#include "files/helpers/picture_loader.h"

enum { WHITE = 0xffffff, BLACK = 0x101014 };
/* Colours that are nearer than this, of 255, can't be told apart from across a room. */
enum { LEAST_LUMA_GAP = 56, LEAST_CHANNEL_GAP = 144 };
/* The share of strokes that may vanish. A picture that is mostly solid brings its own background,
 * whose rows may well be blank. */
static const double LOST_STROKES = 0.4, LOST_IF_SOLID = 0.95, SOLID = 0.7;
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

/* A stroke is a run of opaque pixels along a row. Counting those, not pixels, gives a chart's
 * labels and a logo's name their weight. */
static double share_lost(VipsImage *image, uint32_t ground, double *opaque_share)
{
    const VipsPel *pixel = vips_image_get_data(image);
    double opaque = 0, strokes = 0, lost = 0;
    for (int y = 0; pixel && y < image->Ysize; y++) {
        bool within = false, seen = false;
        for (int x = 0; x <= image->Xsize; pixel += 4 * (x++ < image->Xsize)) {
            bool inked = x < image->Xsize && pixel[3] >= 128;
            opaque += inked;
            strokes += within && !inked;
            lost += within && !inked && !seen;
            seen = inked && (seen || !vanishes(pixel, ground));
            within = inked;
        }
    }
    *opaque_share = opaque / image->Xsize / image->Ysize;
    return lost / MAX(strokes, 1);
}

uint32_t backing_choose(VipsImage *image, uint32_t ground)
{
    uint32_t other = luma(ground >> 16, ground >> 8 & 255, ground & 255) < 128 ? WHITE : BLACK;
    double opaque, lost = share_lost(image, ground, &opaque);
    return lost > (opaque > SOLID ? LOST_IF_SOLID : LOST_STROKES) &&
                   share_lost(image, other, &opaque) < lost / 2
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
    g_autoptr(Image) black = NULL;
    VipsImage *image =
        vips_black(&black, width, height, NULL) ? NULL : vips_image_copy_memory(black);
    double radius = RADIUS * height;
    for (int y = 0; image && y < height; y++) {
        for (int x = 0; x < width; x++) {
            double beyond = hypot(fmax(radius - MIN(x, width - 1 - x) - 0.5, 0),
                                  fmax(radius - MIN(y, height - 1 - y) - 0.5, 0));
            *VIPS_IMAGE_ADDR(image, x, y) = (uint8_t)(255 * CLAMP(radius + 0.5 - beyond, 0, 1));
        }
    }
    return image;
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
