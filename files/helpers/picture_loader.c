#include "files/helpers/picture_loader.h"

#include <math.h>

void *picture_fail(GError **error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error,
                      g_error_new_valist(FILES_ERROR, FILES_ERROR_FAILED, format, arguments));
    va_end(arguments);
    return NULL;
}

void *picture_fail_with_cause(GError **error, const char *format_name, const char *cause)
{
    static const char *const VERDICTS[][2] = {
        {"encrypted", "needs a password; save a copy without one"},
        {"input/output error|no such device", "can't be read from its disk"},
        {"unsupported|not supported|not implemented|not configured|can ?not handle",
         "is of a kind that is not supported; save it again as a JPEG or a PNG"},
        {"", "is damaged or only partly copied"},
    };
    size_t verdict = 0;
    while (!g_regex_match_simple(VERDICTS[verdict][0], cause, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        verdict++;
    return picture_fail(error, "this %s file %s%s%s%s", format_name, VERDICTS[verdict][1],
                        *cause ? " (" : "", cause, *cause ? ")" : "");
}

void *picture_fail_in_vips(GError **error, const char *format_name)
{
    /* A loader's probing leaves failed seeks in front of the cause. */
    g_auto(GStrv) lines = g_strsplit(vips_error_buffer(), "\n", -1);
    char **line = lines;
    while (*line && line[1] && *line[1] && strstr(*line, "bad seek"))
        line++;
    const char *cause = *line ? g_strchomp(*line) : "";
    return format_name ? picture_fail_with_cause(error, format_name, cause)
                       : picture_fail(error, "%s", cause);
}

bool picture_is_within_megabytes(const struct picture_file *file, int most, const char *format_name,
                                 GError **error)
{
    double megabytes = (double)file->length / 1e6;
    return megabytes <= most ||
           picture_fail(error, "%.0f MB is over the limit of %d MB for %s files", ceil(megabytes),
                        most, format_name);
}

bool picture_is_within_megapixels(const struct picture *picture, int most, const char *kind,
                                  GError **error)
{
    return picture->width * picture->height <= most * 1e6 ||
           picture_fail(
               error,
               "%.0fx%.0f is over the limit of %d megapixels for %s files; save a smaller copy",
               picture->width, picture->height, most, kind);
}

/* Tools leave a colour profile on a picture that they have made grey, and the reverse. */
bool picture_has_usable_profile(VipsImage *image)
{
    const void *profile;
    size_t length;
    return vips_image_get_typeof(image, VIPS_META_ICC_NAME) &&
           !vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &length) && length > 20 &&
           vips_icc_is_compatible_profile(image, profile, length) &&
           (memcmp((const char *)profile + 16, "GRAY", 4) == 0) ==
               (vips_image_get_bands(image) < 3);
}

static VipsImage *thumbnail_of(VipsImage *image, struct picture_size size)
{
    VipsImage *shrunk = NULL;
    /* Without a profile it counts as sRGB already, and an export would shift its colours. */
    vips_thumbnail_image(image, &shrunk, size.width, "height", size.height, "size", VIPS_SIZE_FORCE,
                         "no_rotate", true, "intent", PICTURE_INTENT, "export_profile",
                         picture_has_usable_profile(image) ? "srgb" : NULL, NULL);
    return shrunk;
}

/* libvips's thumbnail ignores the profile of CMYK, and garbles CMYK that has alpha. */
static VipsImage *convert_inks(VipsImage *image)
{
    g_autoptr(Image) held = vips_image_copy_memory(image), inks = NULL, alpha = NULL, bytes = NULL,
                     srgb = NULL;
    VipsImage *joined = NULL;
    if (!held || vips_extract_band(held, &inks, 0, "n", 4, NULL) ||
        vips_icc_transform(inks, &srgb, "srgb", "embedded", picture_has_usable_profile(inks),
                           "input_profile", "cmyk", "intent", PICTURE_INTENT, "depth", 8, NULL))
        return NULL;
    if (held->Bands == 4)
        return g_steal_pointer(&srgb);
    if (!vips_extract_band(held, &alpha, 4, NULL) &&
        !vips_cast_uchar(alpha, &bytes, "shift", true, NULL))
        vips_bandjoin2(srgb, bytes, &joined, NULL);
    return joined;
}

/* In its own format. Clear pixels must not lend their colour to an edge. */
static VipsImage *resize(VipsImage *image, struct picture_size size)
{
    double across = (double)size.width / image->Xsize, down = (double)size.height / image->Ysize;
    double opaque = image->BandFmt == VIPS_FORMAT_USHORT ? G_MAXUINT16 : G_MAXUINT8;
    g_autoptr(Image) weighted = NULL, small = NULL, plain = NULL;
    VipsImage *resized = NULL;
    if (!vips_image_hasalpha(image))
        vips_resize(image, &resized, across, "vscale", down, NULL);
    else if (!vips_premultiply(image, &weighted, "max_alpha", opaque, NULL) &&
             !vips_resize(weighted, &small, across, "vscale", down, NULL) &&
             !vips_unpremultiply(small, &plain, "max_alpha", opaque, NULL))
        vips_cast(plain, &resized, image->BandFmt, NULL);
    return resized;
}

VipsImage *picture_shrink(VipsImage *image, struct code_points points, struct picture_size size)
{
    bool has_inks = vips_image_guess_interpretation(image) == VIPS_INTERPRETATION_CMYK;
    if (!has_inks && !code_points_need_converting(points, image))
        return thumbnail_of(image, size);
    /* A thumbnail has 8 bits, which are too few for HDR until its tones are mapped. */
    g_autoptr(Image) shrunk = resize(image, size);
    if (!shrunk)
        return NULL;
    return has_inks ? convert_inks(shrunk) : code_points_convert(points, shrunk);
}
