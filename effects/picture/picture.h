/* The owner's pictures: a file, or a folder that gives its next picture each turn. */
#pragma once

#include <cairo.h>

#include "effects/color.h"
#include "effects/findings.h"

enum picture_fit {
    PICTURE_COVER,     /* exactly width by height, cropped */
    PICTURE_CONTAIN,   /* exactly width by height, whole, with the ground around it */
    PICTURE_OWN_SHAPE, /* whole, as large as fits within width by height */
};

struct picture_request {
    const char *path;
    unsigned turn;
    int width, height;
    enum picture_fit fit;
    struct color ground; /* shows through transparency */
};

/* Upright sRGB as CAIRO_FORMAT_RGB24. Bad pictures in a folder are warned of and passed over. */
cairo_surface_t *picture_load(const struct picture_request *request, struct findings *findings,
                              GError **error);

/* Reports, under the key "picture", what would keep these pictures off the screen. */
void picture_check(const char *path, struct findings *findings);
