/* HEIC and AVIF, through libheif. libvips's loader would drop their code points, refuse some
 * brands, and take an embedded preview for the picture. */
#include <libheif/heif.h>

#include "files/helpers/picture_loader.h"

#define NAME "HEIC or AVIF"
enum { MOST_MEGABYTES = 100, OLDEST_FOR_NEW_PHONES = 0x01130000 /* 1.19 */ };

struct heif_picture {
    struct picture picture;
    struct heif_context *context;
    struct heif_image_handle *handle;
    struct heif_image *decoded;
    int bands, bits;
};

static void *fail(struct heif_error failure, GError **error)
{
    bool cut_off = failure.subcode == heif_suberror_End_of_data;
    if (cut_off || heif_get_version_number() >= OLDEST_FOR_NEW_PHONES)
        return picture_fail_with_cause(error, NAME, failure.message);
    return picture_fail(error,
                        "libheif %s can't read this file (%s), and is too old for some phones' "
                        "photos; install libheif1 from "
                        "bookworm-backports, use Debian 13, or save the photo as a JPEG",
                        heif_get_version(), failure.message);
}

static void close_picture(struct picture *picture)
{
    struct heif_picture *self = (struct heif_picture *)picture;
    g_clear_pointer(&self->decoded, heif_image_release);
    g_clear_pointer(&self->handle, heif_image_handle_release);
    heif_context_free(self->context);
    g_free(self);
}

static bool read_header(struct heif_picture *self, const struct picture_file *file, GError **error)
{
    struct heif_error failure =
        heif_context_read_from_memory_without_copy(self->context, file->bytes, file->length, NULL);
    if (!failure.code)
        failure = heif_context_get_primary_image_handle(self->context, &self->handle);
    if (failure.code)
        return fail(failure, error);
    self->picture = (struct picture){&HEIF_LOADER, heif_image_handle_get_width(self->handle),
                                     heif_image_handle_get_height(self->handle), .pages = 1};
    self->bands = heif_image_handle_has_alpha_channel(self->handle) ? 4 : 3;
    self->bits = heif_image_handle_get_luma_bits_per_pixel(self->handle);
    /* libheif holds several copies, so alpha and deep colour cost that much more memory. */
    int most = MOST_MEGAPIXELS_WHOLE * 3 / (self->bands * (self->bits > 8 ? 2 : 1));
    return picture_is_within_megapixels(
        &self->picture, most, most < MOST_MEGAPIXELS_WHOLE ? "deep or transparent " NAME : NAME,
        error);
}

/* Before any size is worked out: libheif 1.15's header misses a turn that is listed first. */
static bool read_pixels(struct heif_picture *self, GError **error)
{
    static const enum heif_chroma CHROMAS[2][2] = {
        {heif_chroma_interleaved_RGB, heif_chroma_interleaved_RGBA},
        {heif_chroma_interleaved_RRGGBB_LE, heif_chroma_interleaved_RRGGBBAA_LE}};
    struct heif_error failure = heif_decode_image(self->handle, &self->decoded, heif_colorspace_RGB,
                                                  CHROMAS[self->bits > 8][self->bands > 3], NULL);
    if (failure.code)
        return fail(failure, error);
    self->picture.width = heif_image_get_width(self->decoded, heif_channel_interleaved);
    self->picture.height = heif_image_get_height(self->decoded, heif_channel_interleaved);
    return true;
}

static bool is_heif(const struct picture_file *file)
{
    static const char *const BRANDS[] = {"mif1", "mif2", "heic", "heix", "avif", "avis"};
    bool found = false;
    for (size_t i = 0; i < G_N_ELEMENTS(BRANDS); i++)
        found |=
            heif_has_compatible_brand(file->bytes, (int)MIN(file->length, 1024), BRANDS[i]) == 1;
    return found;
}

static struct picture *open_picture(const struct picture_file *file, GError **error)
{
    if (!is_heif(file) || !picture_is_within_megabytes(file, MOST_MEGABYTES, NAME, error))
        return NULL;
    struct heif_picture *self = g_new0(struct heif_picture, 1);
    self->context = heif_context_alloc();
    if (read_header(self, file, error) && (!file->will_load || read_pixels(self, error)))
        return &self->picture;
    close_picture(&self->picture);
    return NULL;
}

/* Over libheif's own pixels, whose rows it moves together, and whose deep samples it widens. */
static VipsImage *wrap_pixels(struct heif_picture *self)
{
    int stride, width = (int)self->picture.width, height = (int)self->picture.height;
    uint8_t *pixels = heif_image_get_plane(self->decoded, heif_channel_interleaved, &stride);
    int bits = heif_image_get_bits_per_pixel_range(self->decoded, heif_channel_interleaved);
    bool deep = self->bits > 8;
    size_t row = (size_t)width * self->bands << deep;
    for (int y = 1; y < height; y++)
        memmove(pixels + y * row, pixels + (size_t)y * stride, row);
    for (uint16_t *sample = (uint16_t *)pixels;
         deep && sample < (uint16_t *)(pixels + height * row); sample++)
        *sample =
            GUINT16_FROM_LE(*sample) << (16 - bits) | GUINT16_FROM_LE(*sample) >> (2 * bits - 16);
    VipsImage *image = vips_image_new_from_memory(pixels, height * row, width, height, self->bands,
                                                  deep ? VIPS_FORMAT_USHORT : VIPS_FORMAT_UCHAR);
    if (image)
        image->Type = deep ? VIPS_INTERPRETATION_RGB16 : VIPS_INTERPRETATION_sRGB;
    return image;
}

/* Gives the image its ICC profile, if it has one, and else returns its code points. */
static struct code_points read_colour(const struct heif_picture *self, VipsImage *image)
{
    size_t size = heif_image_handle_get_raw_color_profile_size(self->handle);
    g_autofree void *profile = g_malloc(size);
    if (size > 0 && !heif_image_handle_get_raw_color_profile(self->handle, profile).code) {
        vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, profile, size);
        return code_points_of_profile(image);
    }
    struct heif_color_profile_nclx *nclx = NULL;
    if (heif_image_handle_get_nclx_color_profile(self->handle, &nclx).code &&
        heif_image_get_nclx_color_profile(self->decoded, &nclx).code)
        return (struct code_points){0};
    struct code_points points = {nclx->color_primaries, nclx->transfer_characteristics};
    heif_nclx_color_profile_free(nclx);
    return points;
}

static VipsImage *load(struct picture *picture, struct picture_size size, GError **error)
{
    struct heif_picture *self = (struct heif_picture *)picture;
    g_autoptr(Image) whole = wrap_pixels(self),
                     shrunk = whole ? picture_shrink(whole, read_colour(self, whole), size) : NULL;
    return (shrunk ? vips_image_copy_memory(shrunk) : NULL) ?: picture_fail_in_vips(error, NULL);
}

const struct picture_loader HEIF_LOADER = {open_picture, load, close_picture};
