#include "files/helpers/code_points.h"

#include <lcms2.h>
#include <math.h>

enum { PRIMARIES_BT2020 = 9, TRANSFER_LINEAR = 8, TRANSFER_PQ = 16, TRANSFER_HLG = 18 };
/* H.273 has no number for Adobe RGB, so this one lies beyond its range. */
enum { ADOBE_RGB = 256 };
/* In nits, by ITU-R BT.2408. */
static const double REFERENCE_WHITE = 203, HLG_PEAK = 1000, PQ_PEAK = 10000;
static const float KNEE = 0.8f; /* of reference white: HDR below it is kept as it is */
enum { SRGB_STEPS = 1 << 13 };

/* From linear light to sRGB's. Others count as sRGB's own. */
static const struct gamut {
    int primaries;
    float matrix[3][3];
} GAMUTS[] = {
    {5, {{1.0440f, -0.0440f, 0}, {0, 1, 0}, {0, 0.0118f, 0.9882f}}},
    {6, {{0.9395f, 0.0502f, 0.0103f}, {0.0178f, 0.9658f, 0.0164f}, {-0.0016f, -0.0044f, 1.0060f}}},
    {PRIMARIES_BT2020,
     {{1.6605f, -0.5876f, -0.0728f}, {-0.1246f, 1.1329f, -0.0083f}, {-0.0182f, -0.1006f, 1.1187f}}},
    {11,
     {{1.1575f, -0.1550f, -0.0026f}, {-0.0415f, 1.0456f, -0.0041f}, {-0.0181f, -0.0786f, 1.0966f}}},
    {12, {{1.2249f, -0.2249f, 0}, {-0.0421f, 1.0421f, 0}, {-0.0196f, -0.0786f, 1.0983f}}},
    {ADOBE_RGB, {{1.3984f, -0.3984f, 0}, {0, 1, 0}, {0, -0.0429f, 1.0429f}}},
    {0, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}},
};

static const struct gamut *gamut_of(struct code_points points)
{
    const struct gamut *gamut = GAMUTS;
    while (gamut->primaries && gamut->primaries != points.primaries)
        gamut++;
    return gamut;
}

static bool is_hdr(struct code_points points)
{
    return points.transfer == TRANSFER_PQ || points.transfer == TRANSFER_HLG;
}

/* Neither libvips nor Debian 12's PNG libraries pass this chunk on. */
struct code_points code_points_of_png(const uint8_t *bytes, size_t length)
{
    enum { SIGNATURE = 8, FRAMING = 12 };
    for (uint64_t at = SIGNATURE;
         at + FRAMING <= length && memcmp(bytes + at + 4, "IDAT", 4) != 0;) {
        if (memcmp(bytes + at + 4, "cICP", 4) == 0)
            return (struct code_points){bytes[at + 8], bytes[at + 9]};
        uint32_t size;
        memcpy(&size, bytes + at, sizeof size);
        at += (uint64_t)GUINT32_FROM_BE(size) + FRAMING;
    }
    return (struct code_points){0};
}

struct code_points code_points_of_profile(VipsImage *image)
{
    const void *bytes;
    size_t length;
    cmsHPROFILE profile = vips_image_get_typeof(image, VIPS_META_ICC_NAME) &&
                                  !vips_image_get_blob(image, VIPS_META_ICC_NAME, &bytes, &length)
                              ? cmsOpenProfileFromMem(bytes, length)
                              : NULL;
    if (!profile)
        return (struct code_points){0};
    uint8_t tag[12] = {0};
    char name[128] = "";
    cmsReadRawTag(profile, cmsSigcicpTag, tag, sizeof tag);
    cmsGetProfileInfoASCII(profile, cmsInfoDescription, "en", "US", name, sizeof name);
    cmsCloseProfile(profile);
    struct code_points points = {tag[8], tag[9]};
    /* Profiles from before that tag say it only in their names. */
    if (!points.transfer && strstr(name, "2100"))
        points = (struct code_points){PRIMARIES_BT2020, strstr(name, "PQ")    ? TRANSFER_PQ
                                                        : strstr(name, "HLG") ? TRANSFER_HLG
                                                                              : 0};
    return is_hdr(points) ? points : (struct code_points){0};
}

/* Cameras embed no profile for it, but mark it as the DCF standard says. */
struct code_points code_points_of_exif(VipsImage *image)
{
    static const char FIELD[] = "exif-ifd4-InteroperabilityIndex";
    const char *index = "";
    if (vips_image_get_typeof(image, FIELD) && !vips_image_get_typeof(image, VIPS_META_ICC_NAME))
        vips_image_get_string(image, FIELD, &index);
    return g_str_has_prefix(index, "R03") ? (struct code_points){ADOBE_RGB, ADOBE_RGB}
                                          : (struct code_points){0};
}

bool code_points_need_converting(struct code_points points, VipsImage *image)
{
    VipsBandFormat format = vips_image_get_format(image);
    return (gamut_of(points)->primaries || is_hdr(points) || points.transfer == TRANSFER_LINEAR) &&
           vips_image_get_bands(image) >= 3 &&
           (format == VIPS_FORMAT_UCHAR || format == VIPS_FORMAT_USHORT);
}

/* Reference white is 1, but for HLG, which is still the scene's light. */
static double to_linear(int transfer, double signal)
{
    if (transfer == TRANSFER_PQ) {
        double power = pow(signal, 1 / 78.84375);
        return pow(fmax(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power),
                   1 / 0.1593017578125) *
               PQ_PEAK / REFERENCE_WHITE;
    }
    if (transfer == TRANSFER_HLG)
        return signal <= 0.5 ? signal * signal / 3
                             : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    if (transfer == ADOBE_RGB)
        return pow(signal, 563 / 256.0);
    /* The curves of video are shown as sRGB's, as browsers show them. */
    return transfer == TRANSFER_LINEAR ? signal
           : signal <= 0.04045         ? signal / 12.92
                                       : pow((signal + 0.055) / 1.055, 2.4);
}

struct conversion {
    struct code_points points;
    const struct gamut *gamut;
    float linear[1 << 16];
    uint8_t srgb[SRGB_STEPS + 1];
};

static void convert_pixel(const struct conversion *conversion, const float coded[3], uint8_t *out)
{
    float gain = 1, light[3], most = 0;
    if (conversion->points.transfer == TRANSFER_HLG)
        gain = HLG_PEAK / REFERENCE_WHITE *
               powf(0.2627f * coded[0] + 0.6780f * coded[1] + 0.0593f * coded[2], 0.2f);
    for (int i = 0; i < 3; i++) {
        const float *row = conversion->gamut->matrix[i];
        light[i] = gain * (row[0] * coded[0] + row[1] * coded[1] + row[2] * coded[2]);
        most = MAX(most, light[i]);
    }
    /* All three by one factor, which keeps the hue. */
    float over = most - KNEE, scale = is_hdr(conversion->points) && over > 0
                                          ? (KNEE + (1 - KNEE) * over / (over + 1 - KNEE)) / most
                                          : 1;
    for (int i = 0; i < 3; i++)
        out[i] = conversion->srgb[lrintf(CLAMP(light[i] * scale, 0, 1) * SRGB_STEPS)];
}

VipsImage *code_points_convert(struct code_points points, VipsImage *image)
{
    size_t size;
    void *samples = vips_image_write_to_memory(image, &size);
    if (!samples)
        return NULL;
    bool deep = vips_image_get_format(image) == VIPS_FORMAT_USHORT;
    struct conversion *conversion = g_new(struct conversion, 1);
    conversion->points = points;
    conversion->gamut = gamut_of(points);
    for (int i = 0, largest = deep ? G_MAXUINT16 : G_MAXUINT8; i <= largest; i++)
        conversion->linear[i] = (float)to_linear(points.transfer, (double)i / largest);
    for (int i = 0; i <= SRGB_STEPS; i++) {
        double light = (double)i / SRGB_STEPS;
        conversion->srgb[i] = lround(
            255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055));
    }
    int bands = vips_image_get_bands(image);
    size_t count = size >> deep;
    uint8_t *bytes = samples;
    /* In place: no pixel is written further on than where it was read. */
    for (size_t at = 0; at < count; at += bands) {
        float coded[3];
        for (int i = 0; i < 3; i++)
            coded[i] = conversion->linear[deep ? ((uint16_t *)samples)[at + i] : bytes[at + i]];
        for (int i = 3; deep && i < bands; i++)
            bytes[at + i] = ((uint16_t *)samples)[at + i] >> 8;
        convert_pixel(conversion, coded, bytes + at);
    }
    VipsImage *converted =
        vips_image_new_from_memory_copy(bytes, count, vips_image_get_width(image),
                                        vips_image_get_height(image), bands, VIPS_FORMAT_UCHAR);
    if (converted) {
        converted->Type = VIPS_INTERPRETATION_sRGB;
        vips_image_set_int(converted, VIPS_META_ORIENTATION, vips_image_get_orientation(image));
    }
    g_free(conversion);
    g_free(samples);
    return converted;
}
