/* Picture files that are made by libvips's savers, and read back as a card reads them. */
#pragma once

#include <vips/vips.h>

#include "files/pictures.h"
#include "tests/support/pictures.h"

enum { GROUND = 0x204060 };

/* In reading order. Printable, so that they survive CMYK. */
extern const uint32_t QUARTERS[4];

/* The result takes the place of the image it was made from. */
#define APPLY(operation, image, ...)                                                               \
    do {                                                                                           \
        VipsImage *made;                                                                           \
        assert_int_equal(operation(image, &made, ##__VA_ARGS__, NULL), 0);                         \
        g_object_unref(image);                                                                     \
        (image) = made;                                                                            \
    } while (0)

VipsImage *quartered(int width, int height, bool last_is_clear);
/* Takes the image. `name` may end in a saver's [options]. */
const char *save(struct album *album, VipsImage *image, const char *name);
GString *bytes_of(const char *path);
cairo_surface_t *load(const char *path, int width, int height, enum picture_fit fit);
/* Of a picture whose shape is 3 to 2. */
void assert_quarters(const char *path, const uint32_t expected[4]);
void assert_refused(const char *path, const char *cause);
/* What `check` warns of in a good picture, or NULL. Free it. */
char *remark_on(const char *path);
