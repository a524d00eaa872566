#pragma once

#include <stdint.h>

enum picture_fit {
    PICTURE_COVER,     /* exactly width by height, cropped */
    PICTURE_CONTAIN,   /* exactly width by height, whole, with the ground around it */
    PICTURE_OWN_SHAPE, /* whole, as large as fits; one thinner than 1 to 8 is padded to that */
    PICTURE_BACKDROP,  /* as CONTAIN, but on a blurred copy of itself unless it is transparent */
    PICTURE_THUMBNAIL, /* the same, but up to a quarter may be cropped instead */
    PICTURE_CUT_OUT,   /* without its empty margins, as large as fits, and with its transparency */
};

struct picture_request {
    int width, height;
    enum picture_fit fit;
    uint32_t ground; /* 0xRRGGBB; shows through transparency, unless that hides the picture */
};
