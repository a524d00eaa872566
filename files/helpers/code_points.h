/* Colour spaces that are given by the numbers of ITU-T H.273, as HDR and wide-gamut pictures are.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <vips/vips.h>

/* All zero if a file has none. */
struct code_points {
    int primaries, transfer;
};

/* Of a PNG's cICP chunk. */
struct code_points code_points_of_png(const uint8_t *bytes, size_t length);
/* Of the image's ICC profile if that is for HDR, whose tones no profile maps well. */
struct code_points code_points_of_profile(VipsImage *image);
/* Of a camera's JPEG in Adobe RGB. */
struct code_points code_points_of_exif(VipsImage *image);

bool code_points_need_converting(struct code_points points, VipsImage *image);
/* To 8-bit sRGB. HDR's reference white comes out near white, with its highlights above that. */
VipsImage *code_points_convert(struct code_points points, VipsImage *image);
