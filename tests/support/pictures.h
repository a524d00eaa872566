/* For tests of pictures: a temporary folder with a record of what was found in it, and pixels. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cairo.h>
#include <cmocka.h>

#include "effects/findings.h"

struct album {
    struct findings findings;
    const char *key; /* that every finding must be about */
    int warnings, errors;
    GString *causes;
    char *folder;
    GStringChunk *paths;
};

int album_setup(void **state);
int album_teardown(void **state);
#define album_test(test) cmocka_unit_test_setup_teardown(test, album_setup, album_teardown)

/* The album owns the paths that these return. */
const char *album_path(struct album *album, const char *name);
const char *album_write(struct album *album, const char *name, const char *bytes, gssize length);
/* Leaves the file as an interrupted copy would. */
void album_halve(const char *path);

/* The path of an installed font. Free it. */
char *font_file_of(const char *family);

/* As 0xRRGGBB. */
uint32_t picture_pixel(cairo_surface_t *picture, int x, int y);
/* In the channel that differs most. */
int pixel_distance(uint32_t a, uint32_t b);
