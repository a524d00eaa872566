#include "files/helpers/backdrop.h"

#include "files/helpers/picture_loader.h"

/* It is blurred at a small size, where that costs nothing, and then enlarged. */
enum { SMALL_SIDE = 120 };
static const double BLUR = 4, BRIGHTNESS = 0.55;

bool backdrop_add(VipsImage *picture, VipsImage **framed, int width, int height)
{
    double scale = (double)MAX(width, height) / SMALL_SIDE;
    g_autoptr(Image) small = NULL, blurred = NULL, dimmed = NULL, held = NULL, large = NULL,
                     cut = NULL;
    int left = (width - vips_image_get_width(picture)) / 2;
    int top = (height - vips_image_get_height(picture)) / 2;
    /* A texel to spare on each side, since enlarging smears the outermost. */
    return !vips_thumbnail_image(picture, &small, (int)(width / scale) + 3, "height",
                                 (int)(height / scale) + 3, "crop", VIPS_INTERESTING_CENTRE,
                                 "no_rotate", true, NULL) &&
           !vips_gaussblur(small, &blurred, BLUR, "min_ampl", 0.02, "precision",
                           VIPS_PRECISION_FLOAT, NULL) &&
           !vips_linear1(blurred, &dimmed, BRIGHTNESS, 0.5, "uchar", true, NULL) &&
           (held = vips_image_copy_memory(dimmed)) &&
           !vips_resize(held, &large, scale, "kernel", VIPS_KERNEL_LINEAR, NULL) &&
           !vips_gravity(large, &cut, VIPS_COMPASS_DIRECTION_CENTRE, width, height, "extend",
                         VIPS_EXTEND_COPY, NULL) &&
           !vips_insert(cut, picture, framed, left, top, NULL);
}
