#include "files/helpers/decode.h"

#include <errno.h>
#include <math.h>
#include <unistd.h>
#include <vips/vips.h>
#if VIPS_MAJOR_VERSION == 8 && VIPS_MINOR_VERSION < 15
#include <vips/vector.h>
#define VECTORS_ARE_COMPILED_AT_RUN_TIME
#endif

#include "files/helpers/backdrop.h"
#include "files/helpers/backing.h"
#include "files/helpers/helper.h"
#include "files/helpers/margins.h"
#include "files/names.h"

/* Cropping this share of a picture looks better than a thin strip of backdrop beside it. */
static const double SLIVER = 0.02, THUMBNAIL_SLIVER = 0.26;
/* A thinner picture is padded to this shape, so that the cells of its tile can still be seen. */
enum { THINNEST_SHAPE = 8 };
/* A logo is read this many times larger than it is shown, to be sharp without its margins. */
enum { LOGO_ENLARGEMENT = 4 };

static const struct picture_request TRIAL = {.width = 64, .height = 64, .fit = PICTURE_OWN_SHAPE};

/* Every image of one decode, so that one call frees them however it ends. */
struct work {
    VipsImage *shrunk, *srgb, *flat, *framed, *held, *upright;
};

bool decode_start(void)
{
    /* From its home libvips would load every module, and with them ImageMagick. */
    g_setenv("VIPSHOME", "/nonexistent", true);
    if (VIPS_INIT("vitrine"))
        return false;
    vips_cache_set_max(0);
    vips_concurrency_set(1);
#ifdef VECTORS_ARE_COMPILED_AT_RUN_TIME
    /* That takes executable memory, which the service's sandbox forbids, or a temporary file. */
    vips_vector_set_enabled(false);
#endif
    return true;
}

void decode_stop(void)
{
    vips_shutdown();
}

static struct picture_size scaled_size(const struct picture *picture, struct picture_size frame,
                                       enum picture_fit fit)
{
    double width = picture->width, height = picture->height;
    double across = frame.width / width, down = frame.height / height;
    double sliver = fit == PICTURE_BACKDROP    ? SLIVER
                    : fit == PICTURE_THUMBNAIL ? THUMBNAIL_SLIVER
                                               : 0;
    bool crops = fit == PICTURE_COVER || MIN(across, down) > (1 - sliver) * MAX(across, down);
    double scale = crops ? MAX(across, down) : MIN(across, down);
    return (struct picture_size){(int)CLAMP(round(width * scale), 1, G_MAXINT),
                                 (int)CLAMP(round(height * scale), 1, G_MAXINT)};
}

/* Many pictures have an alpha band and make no use of it, or only along their edges. */
static bool is_transparent(VipsImage *image)
{
    g_autoptr(Image) alpha = NULL;
    double mean = 255;
    return vips_image_hasalpha(image) && !vips_extract_band(image, &alpha, 3, NULL) &&
           !vips_avg(alpha, &mean, NULL) && mean < 252;
}

static bool put_in_frame(struct work *work, struct picture_size scaled, struct picture_size frame,
                         const struct picture_request *request)
{
    bool cut_out = request->fit == PICTURE_CUT_OUT, transparent = is_transparent(work->srgb);
    uint32_t color = transparent ? backing_choose(work->srgb, request->ground) : request->ground;
    if (cut_out)
        return color == request->ground
                   ? !vips_copy(work->srgb, &work->framed, NULL)
                   : backing_add_plate(work->srgb, &work->framed, color, frame.width, frame.height);
    bool has_gaps = (request->fit == PICTURE_BACKDROP || request->fit == PICTURE_THUMBNAIL) &&
                    (scaled.width < frame.width || scaled.height < frame.height);
    VipsArrayDouble *ground = backing_as_array(color);
    bool done = !(vips_image_hasalpha(work->srgb)
                      ? vips_flatten(work->srgb, &work->flat, "background", ground, NULL)
                      : vips_copy(work->srgb, &work->flat, NULL)) &&
                (has_gaps && !transparent
                     ? backdrop_add(work->flat, &work->framed, frame.width, frame.height)
                     : !vips_gravity(work->flat, &work->framed, VIPS_COMPASS_DIRECTION_CENTRE,
                                     frame.width, frame.height, "extend", VIPS_EXTEND_BACKGROUND,
                                     "background", ground, NULL));
    vips_area_unref(VIPS_AREA(ground));
    return done;
}

/* Turned last, since that needs the picture in memory, and by then it is no more than the frame. */
static bool develop(struct work *work, struct picture_size scaled, struct picture_size frame,
                    const struct picture_request *request)
{
    return !vips_colourspace(work->shrunk, &work->srgb, VIPS_INTERPRETATION_sRGB, NULL) &&
           put_in_frame(work, scaled, frame, request) &&
           (work->held = vips_image_copy_memory(work->framed)) &&
           !vips_autorot(work->held, &work->upright, NULL);
}

static uint32_t premultiplied(const VipsPel *pixel)
{
    uint32_t packed = pixel[3];
    for (int band = 0; band < 3; band++)
        packed = packed << 8 | (pixel[band] * pixel[3] + 127) / 255;
    return packed;
}

static int copy_region(VipsRegion *region, VipsRect *area, void *pixels)
{
    int bands = vips_image_get_bands(region->im), width = vips_image_get_width(region->im);
    for (int y = area->top; y < area->top + area->height; y++) {
        const VipsPel *from = VIPS_REGION_ADDR(region, area->left, y);
        uint32_t *to = (uint32_t *)pixels + y * width;
        for (int x = area->left; x < area->left + area->width; x++, from += bands)
            to[x] = bands > 3 ? premultiplied(from)
                              : 0xff000000u | (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]);
    }
    return 0;
}

static GVariant *reply_with(VipsImage *image, const char *remark)
{
    int width = vips_image_get_width(image), height = vips_image_get_height(image);
    size_t size = (size_t)width * height * 4;
    g_autoptr(GBytes) pixels = g_bytes_new_take(g_malloc(size), size);
    return vips_sink_disc(image, copy_region, (void *)g_bytes_get_data(pixels, NULL))
               ? NULL
               : g_variant_new("(ii@ays)", width, height,
                               g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, pixels, true),
                               remark);
}

/* As load(), but without its margins, and as large as that fits the frame. */
static VipsImage *load_logo(struct picture *picture, struct picture_size frame, GError **error)
{
    int side = LOGO_ENLARGEMENT * MAX(frame.width, frame.height);
    if (!picture->is_drawing)
        side = MIN(side, (int)MAX(picture->width, picture->height));
    struct picture_size large =
        scaled_size(picture, (struct picture_size){side, side}, PICTURE_CONTAIN);
    g_autoptr(Image) loaded = picture->loader->load(picture, large, error);
    return loaded ? margins_remove(loaded, frame) ?: picture_fail_in_vips(error, NULL) : NULL;
}

static GVariant *decode(struct picture *picture, const struct picture_request *request,
                        GError **error)
{
    struct picture_size frame = {picture->on_its_side ? request->height : request->width,
                                 picture->on_its_side ? request->width : request->height};
    struct picture_size scaled = scaled_size(picture, frame, request->fit);
    if ((double)scaled.width * scaled.height > MOST_MEGAPIXELS * 1e6)
        return picture_fail(error, TOO_THIN_TO_COVER);
    int least = MAX(scaled.width, scaled.height) / THINNEST_SHAPE;
    if (request->fit == PICTURE_OWN_SHAPE)
        frame = (struct picture_size){CLAMP(least, scaled.width, frame.width),
                                      CLAMP(least, scaled.height, frame.height)};
    struct work work = {.shrunk = request->fit == PICTURE_CUT_OUT
                                      ? load_logo(picture, frame, error)
                                      : picture->loader->load(picture, scaled, error)};
    GVariant *reply = work.shrunk && develop(&work, scaled, frame, request)
                          ? reply_with(work.upright, picture->remark ?: "")
                          : NULL;
    if (work.shrunk && !reply)
        picture_fail_in_vips(error, NULL);
    VipsImage **images[] = {&work.upright, &work.held, &work.framed,
                            &work.flat,    &work.srgb, &work.shrunk};
    for (size_t i = 0; i < G_N_ELEMENTS(images); i++)
        g_clear_object(images[i]);
    return reply;
}

static GVariant *check(struct picture *picture, bool whole, GError **error)
{
    bool tries = whole || picture->needs_trial;
    g_autoptr(GVariant) pixels = tries ? decode(picture, &TRIAL, error) : NULL;
    return tries && !pixels
               ? NULL
               : g_variant_new(VERDICT_TYPE, (guint32)picture->pages, picture->remark ?: "");
}

/* Maps the file that `file->fd` has open. Keep `mapped` until the picture is closed. */
static struct picture *open_picture(struct picture_file *file, bool raster_only,
                                    GMappedFile **mapped, GError **error)
{
    static const struct picture_loader *const LOADERS[] = {&VIPS_LOADER, &HEIF_LOADER, &PDF_LOADER,
                                                           &SVG_LOADER};
    *mapped = g_mapped_file_new_from_fd(file->fd, false, NULL);
    if (!*mapped)
        return picture_fail(error, "%s", g_strerror(errno));
    file->bytes = (const uint8_t *)g_mapped_file_get_contents(*mapped);
    file->length = g_mapped_file_get_length(*mapped);
    vips_error_clear();
    struct picture *picture = NULL;
    for (size_t i = 0; i < (raster_only ? 2 : G_N_ELEMENTS(LOADERS)) && !picture && !*error; i++)
        picture = LOADERS[i]->open(file, error);
    if (!picture && !*error)
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_NOT_A_PICTURE,
                            "not a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF, SVG or PDF file, or "
                            "only partly copied; export it as a PDF or a PNG");
    return picture;
}

GVariant *decode_file(const char *path, const struct picture_request *request, bool whole,
                      GError **error)
{
    struct picture_file file = {.will_load = request || whole};
    g_autofree char *plain =
        access(path, F_OK) == 0 ? g_strdup(path) : name_without_page(path, &file.page);
    file.path = plain;
    file.fd = helper_open(plain, error);
    if (file.fd < 0)
        return NULL;
    g_autoptr(GMappedFile) mapped = NULL;
    struct picture *picture = open_picture(&file, false, &mapped, error);
    GVariant *reply = NULL;
    if (picture) {
        reply = request ? decode(picture, request, error) : check(picture, whole, error);
        picture->loader->close(picture);
    }
    close(file.fd);
    return reply;
}

VipsImage *decode_raster(int fd, int longest_side, struct picture_size *own_size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) mapped = NULL;
    struct picture *picture =
        open_picture(&(struct picture_file){.fd = fd, .will_load = true}, true, &mapped, &error);
    if (!picture)
        return NULL;
    *own_size =
        (struct picture_size){(int)(picture->on_its_side ? picture->height : picture->width),
                              (int)(picture->on_its_side ? picture->width : picture->height)};
    int side = MIN(longest_side, MAX(own_size->width, own_size->height));
    g_autoptr(Image) shrunk = picture->loader->load(
        picture, scaled_size(picture, (struct picture_size){side, side}, PICTURE_CONTAIN), &error),
                     srgb = NULL;
    picture->loader->close(picture);
    VipsImage *upright = NULL;
    if (shrunk && !vips_colourspace(shrunk, &srgb, VIPS_INTERPRETATION_sRGB, NULL))
        vips_autorot(srgb, &upright, NULL);
    return upright;
}
