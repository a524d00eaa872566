/* What goes behind a transparent picture that would vanish on its ground, as a white logo does on
 * white. Images are 8-bit sRGB, and colours 0xRRGGBB. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <vips/vips.h>

/* `ground`, or else black or white. The image has alpha. */
uint32_t backing_choose(VipsImage *image, uint32_t ground);
/* Sets the image, a little smaller, on a rounded plate that is no larger than width by height. */
bool backing_add_plate(VipsImage *image, VipsImage **plated, uint32_t color, int width, int height);
/* For libvips's "background". Unref it. */
VipsArrayDouble *backing_as_array(uint32_t color);
