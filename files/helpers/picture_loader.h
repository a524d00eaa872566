/* One open picture file, whichever library reads it. Errors don't name the file. */
#pragma once

#include <stdbool.h>
#include <vips/vips.h>

#include "files/helpers/code_points.h"
#include "files/protocol.h"

typedef VipsImage Image; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, g_object_unref)

struct picture_size {
    int width, height;
};

/* Embedded first in each loader's own. */
struct picture {
    const struct picture_loader *loader;
    double width, height; /* as it is stored */
    bool on_its_side;
    int pages;
    bool is_drawing;  /* and so sharp at any size */
    bool needs_trial; /* its header doesn't show that it is whole, or what it will cost */
    char *remark;     /* what of it can't be shown as it was meant; else NULL */
};

struct picture_file {
    const char *path;
    int fd;
    const uint8_t *bytes; /* mapped, and so read only where they are used */
    size_t length;
    int page;       /* of a PDF, from 1; 0 is its first too */
    bool will_load; /* else only if the picture says that it needs a trial */
};

struct picture_loader {
    /* Reads the header. NULL without an error if the file is not of its formats. */
    struct picture *(*open)(const struct picture_file *file, GError **error);
    /* In sRGB at this size, with any alpha, and not yet turned upright. Once for a picture. */
    VipsImage *(*load)(struct picture *picture, struct picture_size size, GError **error);
    void (*close)(struct picture *picture);
};

extern const struct picture_loader VIPS_LOADER, PDF_LOADER, HEIF_LOADER, SVG_LOADER;

/* What the loaders share, in picture_loader.c. */

#define TOO_THIN_TO_COVER "too long and thin to cover the tile; use \"fit = contain\""
/* Every ICC profile has this one. libvips passes over a profile that lacks the intent. */
#define PICTURE_INTENT VIPS_INTENT_PERCEPTUAL
enum { MOST_MEGAPIXELS = 250, MOST_MEGAPIXELS_WHOLE = 55 };

G_GNUC_PRINTF(2, 3) void *picture_fail(GError **error, const char *format, ...);
/* By the library's own words for the cause: as damaged, or as of a kind that it can't read. */
void *picture_fail_with_cause(GError **error, const char *format_name, const char *cause);
/* The same with libvips's, or without a format as a failure of ours. */
void *picture_fail_in_vips(GError **error, const char *format_name);
bool picture_is_within_megabytes(const struct picture_file *file, int most, const char *format_name,
                                 GError **error);
bool picture_is_within_megapixels(const struct picture *picture, int most, const char *kind,
                                  GError **error);
/* Whether libvips can convert the image's colours by its ICC profile. */
bool picture_has_usable_profile(VipsImage *image);
/* For load(), from a whole image. Code points that need converting come before its profile. */
VipsImage *picture_shrink(VipsImage *image, struct code_points points, struct picture_size size);
