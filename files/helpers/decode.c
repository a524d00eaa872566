#include "files/helpers/decode.h"

#include <math.h>
#include <stdint.h>
#include <unistd.h>
#include <vips/vips.h>
#if VIPS_MAJOR_VERSION == 8 && VIPS_MINOR_VERSION < 15
#include <vips/vector.h>
#define VECTORS_ARE_COMPILED_AT_RUN_TIME
#endif

#include "files/helpers/backdrop.h"

enum { MOST_MEGAPIXELS = 250, MOST_MEGAPIXELS_WHOLE = 55, MOST_PAGES = 1000 };
/* Cropping this share of a picture looks better than a thin strip of backdrop beside it. */
static const double SLIVER = 0.02, THUMBNAIL_SLIVER = 0.26;
/* A thinner picture is padded to this shape, so that the cells of its tile can still be seen. */
enum { THINNEST_SHAPE = 8 };

struct format {
    const char *loader, *name;
    enum { STREAMED, DECODED_WHOLE, DRAWN, PAGED } way;
    int most_megabytes; /* where the whole file is held in memory */
};

static const struct format formats[] = {
    {"VipsForeignLoadJpeg", "JPEG", STREAMED, 0},
    {"VipsForeignLoadPng", "PNG", STREAMED, 0},
    {"VipsForeignLoadTiff", "TIFF", STREAMED, 0},
    {"VipsForeignLoadWebp", "WebP", DECODED_WHOLE, 100},
    {"VipsForeignLoadNsgif", "GIF", DECODED_WHOLE, 100},
    {"VipsForeignLoadHeif", "HEIC or AVIF", DECODED_WHOLE, 100},
    {"VipsForeignLoadSvg", "SVG", DRAWN, 20},
    {"VipsForeignLoadPdf", "PDF", PAGED, 0},
};

struct extent {
    int width, height;
};

/* The part of a file that libvips is shown. */
struct file_part {
    int fd;
    gint64 start, end, at;
};

/* Every image of one decode, so that one unref frees them however it ends. */
struct work {
    VipsSource *source;
    const struct format *format;
    char options[48]; /* for its loader */
    VipsImage *header, *trimmed, *shrunk, *srgb, *whole, *flat, *framed, *held, *upright;
};

bool decode_start(void)
{
    if (VIPS_INIT("vitrine"))
        return false;
    vips_cache_set_max(0);
    vips_concurrency_set(1);
#ifdef VECTORS_ARE_COMPILED_AT_RUN_TIME
    /* That takes executable memory, which the service's sandbox forbids, or a temporary file. */
    vips_vector_set_enabled(false);
#endif
    vips_operation_block_set("VipsForeignLoad", true);
    for (unsigned i = 0; i < G_N_ELEMENTS(formats); i++)
        vips_operation_block_set(formats[i].loader, false);
    return true;
}

void decode_stop(void)
{
    vips_shutdown();
}

static gint64 read_source(G_GNUC_UNUSED VipsSource *source, void *buffer, gint64 length,
                          struct file_part *part)
{
    gint64 count =
        pread(part->fd, buffer, (size_t)CLAMP(part->end - part->at, 0, length), part->at);
    part->at += MAX(count, 0);
    return count;
}

static gint64 seek_source(G_GNUC_UNUSED VipsSource *source, gint64 offset, int whence,
                          struct file_part *part)
{
    offset += whence == SEEK_SET ? part->start : whence == SEEK_END ? part->end : part->at;
    if (offset < part->start)
        return -1;
    part->at = offset;
    return offset - part->start;
}

/* A copy that reserves its space first leaves zeros, which libjpeg would decode as a picture. */
static void drop_trailing_zeros(struct file_part *part)
{
    char block[4096];
    for (gint64 count = 0; count == 0 && part->end > 0;) {
        count = MIN(part->end, (gint64)sizeof block);
        if (pread(part->fd, block, (size_t)count, part->end - count) != count)
            return;
        for (; count > 0 && !block[count - 1]; count--)
            part->end--;
    }
}

static struct file_part part_of(int fd)
{
    struct file_part part = {.fd = fd, .end = lseek(fd, 0, SEEK_END)};
    char head[16384] = "";
    if (pread(fd, head, sizeof head - 1, 0) > 0 && g_str_has_prefix(head, "\xff\xd8"))
        drop_trailing_zeros(&part);
    /* libvips looks for the tag in the first 1000 bytes, and a licence in a comment is longer. */
    const char *tag = head[0] == '<' ? strstr(head, "<svg") : NULL;
    if (tag && tag - head > 1000 - 5)
        part.at = part.start = tag - head;
    return part;
}

/* libvips can map a plain descriptor, and so need not read all of a HEIC or WebP for its header. */
static VipsSource *source_for(struct file_part *part)
{
    if (part->start == 0 && part->end == lseek(part->fd, 0, SEEK_END)) {
        lseek(part->fd, 0, SEEK_SET);
        return vips_source_new_from_descriptor(part->fd);
    }
    VipsSourceCustom *source = vips_source_custom_new();
    g_signal_connect(source, "read", G_CALLBACK(read_source), part);
    g_signal_connect(source, "seek", G_CALLBACK(seek_source), part);
    return VIPS_SOURCE(source);
}

static bool fail_as_damaged(const struct work *work, GError **error)
{
    const char *cause = vips_error_buffer();
    if (work->format->way == PAGED && strstr(cause, "encrypted")) {
        g_set_error_literal(error, FILES_ERROR, FILES_ERROR_FAILED,
                            "this PDF needs a password; save a copy without one");
        return false;
    }
    g_autofree char *line = g_utf8_make_valid(cause, (gssize)strcspn(cause, "\n"));
    g_set_error(error, FILES_ERROR, FILES_ERROR_FAILED,
                "this %s file is damaged or only partly copied%s%s%s", work->format->name,
                *line ? " (" : "", g_strchomp(line), *line ? ")" : "");
    return false;
}

static bool find_format(struct work *work, GError **error)
{
    const char *loader = vips_foreign_find_load_source(work->source);
    for (unsigned i = 0; loader && i < G_N_ELEMENTS(formats); i++)
        if (g_str_has_prefix(loader, formats[i].loader))
            work->format = &formats[i];
    if (!work->format) {
        g_set_error(
            error, FILES_ERROR, FILES_ERROR_NOT_A_PICTURE,
            "not a JPEG, PNG, WebP, HEIC, AVIF, GIF, TIFF, SVG or PDF file, or only partly copied");
        return false;
    }
    vips_error_clear();
    double megabytes = (double)vips_source_length(work->source) / 1e6;
    if (work->format->most_megabytes && megabytes > work->format->most_megabytes) {
        g_set_error(error, FILES_ERROR, FILES_ERROR_FAILED,
                    "%.0f MB is over the limit of %d MB for %s files", ceil(megabytes),
                    work->format->most_megabytes, work->format->name);
        return false;
    }
    return true;
}

static int most_megapixels(const struct work *work, bool interlaced)
{
    /* libheif holds several copies, so alpha and deep colour cost that much more memory. */
    if (g_str_has_suffix(work->format->loader, "Heif"))
        return MOST_MEGAPIXELS_WHOLE * 3 / MAX((int)VIPS_IMAGE_SIZEOF_PEL(work->header), 3);
    return interlaced || work->format->way == DECODED_WHOLE ? MOST_MEGAPIXELS_WHOLE
                                                            : MOST_MEGAPIXELS;
}

static int count_pages(const struct work *work)
{
    return work->format->way == PAGED ? vips_image_get_n_pages(work->header) : 1;
}

static bool read_header(struct work *work, int page, GError **error)
{
    g_snprintf(work->options, sizeof work->options,
               work->format->way == PAGED ? "fail_on=truncated,page=%d" : "fail_on=truncated",
               MAX(page - 1, 0));
    work->header = vips_image_new_from_source(work->source, work->options, "access",
                                              VIPS_ACCESS_SEQUENTIAL, NULL);
    if (!work->header)
        return fail_as_damaged(work, error);
    if (count_pages(work) > MOST_PAGES) {
        g_set_error(error, FILES_ERROR, FILES_ERROR_FAILED,
                    "%d pages are over the limit of 1,000 for a PDF", count_pages(work));
        return false;
    }
    int width = vips_image_get_width(work->header), height = vips_image_get_height(work->header);
    bool interlaced = vips_image_get_typeof(work->header, "interlaced");
    int limit = most_megapixels(work, interlaced);
    if (work->format->way >= DRAWN || (double)width * height <= limit * 1e6)
        return true;
    g_set_error(error, FILES_ERROR, FILES_ERROR_FAILED,
                "%dx%d is over the limit of %d megapixels for %s%s files; save a smaller copy",
                width, height, limit,
                interlaced                      ? "progressive "
                : limit < MOST_MEGAPIXELS_WHOLE ? "deep or transparent "
                                                : "",
                work->format->name);
    return false;
}

static struct extent scaled_size(VipsImage *image, struct extent frame, enum picture_fit fit)
{
    double width = vips_image_get_width(image), height = vips_image_get_height(image);
    double across = frame.width / width, down = frame.height / height;
    double sliver = fit == PICTURE_BACKDROP    ? SLIVER
                    : fit == PICTURE_THUMBNAIL ? THUMBNAIL_SLIVER
                                               : 0;
    bool crops = fit == PICTURE_COVER || MIN(across, down) > (1 - sliver) * MAX(across, down);
    double scale = crops ? MAX(across, down) : MIN(across, down);
    return (struct extent){(int)CLAMP(round(width * scale), 1, G_MAXINT),
                           (int)CLAMP(round(height * scale), 1, G_MAXINT)};
}

/* Tools leave a colour profile on a picture that they have made grey, and the reverse. */
static bool has_usable_profile(VipsImage *image)
{
    const void *profile;
    size_t length;
    return vips_image_get_typeof(image, VIPS_META_ICC_NAME) &&
           !vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &length) && length > 20 &&
           vips_icc_is_compatible_profile(image, profile, length) &&
           (memcmp((const char *)profile + 16, "GRAY", 4) == 0) ==
               (vips_image_get_bands(image) < 3);
}

static int bands_with_alpha(VipsImage *image)
{
    VipsInterpretation space = vips_image_guess_interpretation(image);
    if (space == VIPS_INTERPRETATION_B_W || space == VIPS_INTERPRETATION_GREY16)
        return 2;
    return space == VIPS_INTERPRETATION_CMYK ? 5 : 4;
}

static bool shrink(struct work *work, struct extent scaled)
{
    /* Without a profile it counts as sRGB already, and an export would shift its colours. */
    const char *profile = has_usable_profile(work->header) ? "srgb" : NULL;
    /* libvips takes the last band for alpha, even when it is a spot colour. */
    int bands = bands_with_alpha(work->header);
    if (vips_image_get_bands(work->header) > bands)
        return !vips_extract_band(work->header, &work->trimmed, 0, "n", bands, NULL) &&
               !vips_thumbnail_image(work->trimmed, &work->shrunk, scaled.width, "height",
                                     scaled.height, "size", VIPS_SIZE_FORCE, "no_rotate", true,
                                     "export_profile", profile, NULL);
    g_clear_object(&work->header);
    /* A source's loader hears of fail_on only through option_string. */
    return !vips_thumbnail_source(work->source, &work->shrunk, scaled.width, "height",
                                  scaled.height, "size", VIPS_SIZE_FORCE, "no_rotate", true,
                                  "export_profile", profile, "option_string", work->options, NULL);
}

/* Many pictures have an alpha band and make no use of it, or only along their edges. */
static bool is_transparent(VipsImage *image)
{
    g_autoptr(Image) alpha = NULL;
    double mean = 255;
    return vips_image_hasalpha(image) && !vips_extract_band(image, &alpha, 3, NULL) &&
           !vips_avg(alpha, &mean, NULL) && mean < 252;
}

static bool put_in_frame(struct work *work, struct extent scaled, struct extent frame,
                         const struct picture_request *request)
{
    if (request->fit == PICTURE_CUT_OUT)
        return !vips_copy(work->srgb, &work->framed, NULL);
    bool has_gaps = (request->fit == PICTURE_BACKDROP || request->fit == PICTURE_THUMBNAIL) &&
                    (scaled.width < frame.width || scaled.height < frame.height);
    /* A backdrop reads the picture a second time, which a streaming loader can't. */
    work->whole = has_gaps ? vips_image_copy_memory(work->srgb) : g_object_ref(work->srgb);
    uint32_t color = request->ground;
    VipsArrayDouble *ground = vips_array_double_newv(
        3, (double)(color >> 16), (double)(color >> 8 & 255), (double)(color & 255));
    bool done = work->whole &&
                !(vips_image_hasalpha(work->whole)
                      ? vips_flatten(work->whole, &work->flat, "background", ground, NULL)
                      : vips_copy(work->whole, &work->flat, NULL)) &&
                (has_gaps && !is_transparent(work->whole)
                     ? backdrop_add(work->flat, &work->framed, frame.width, frame.height)
                     : !vips_gravity(work->flat, &work->framed, VIPS_COMPASS_DIRECTION_CENTRE,
                                     frame.width, frame.height, "extend", VIPS_EXTEND_BACKGROUND,
                                     "background", ground, NULL));
    vips_area_unref(VIPS_AREA(ground));
    return done;
}

/* Turned last, since that needs the picture in memory, and by then it is no more than the frame. */
static bool develop(struct work *work, struct extent scaled, struct extent frame,
                    const struct picture_request *request)
{
    return shrink(work, scaled) &&
           !vips_colourspace(work->shrunk, &work->srgb, VIPS_INTERPRETATION_sRGB, NULL) &&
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

static GVariant *decode(struct work *work, const struct picture_request *request, GError **error)
{
    bool on_its_side = vips_image_get_orientation_swap(work->header);
    struct extent frame = {on_its_side ? request->height : request->width,
                           on_its_side ? request->width : request->height};
    struct extent scaled = scaled_size(work->header, frame, request->fit);
    if ((double)scaled.width * scaled.height > MOST_MEGAPIXELS * 1e6) {
        g_set_error(error, FILES_ERROR, FILES_ERROR_FAILED,
                    "too long and thin to cover the tile; use \"fit = contain\"");
        return NULL;
    }
    int least = MAX(scaled.width, scaled.height) / THINNEST_SHAPE;
    if (request->fit == PICTURE_OWN_SHAPE)
        frame = (struct extent){CLAMP(least, scaled.width, frame.width),
                                CLAMP(least, scaled.height, frame.height)};
    if (request->fit == PICTURE_CUT_OUT)
        frame = scaled;
    size_t size = (size_t)frame.width * frame.height * 4;
    g_autoptr(GBytes) pixels = g_bytes_new_take(g_malloc(size), size);
    if (!develop(work, scaled, frame, request) ||
        vips_sink_disc(work->upright, copy_region, (void *)g_bytes_get_data(pixels, NULL))) {
        fail_as_damaged(work, error);
        return NULL;
    }
    return g_variant_new("(ii@ay)", vips_image_get_width(work->upright),
                         vips_image_get_height(work->upright),
                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, pixels, true));
}

static void work_finish(struct work *work)
{
    g_clear_object(&work->upright);
    g_clear_object(&work->held);
    g_clear_object(&work->framed);
    g_clear_object(&work->flat);
    g_clear_object(&work->whole);
    g_clear_object(&work->srgb);
    g_clear_object(&work->shrunk);
    g_clear_object(&work->trimmed);
    g_clear_object(&work->header);
    g_clear_object(&work->source);
    vips_error_clear();
}

GVariant *decode_pixels(int fd, int page, const struct picture_request *request, GError **error)
{
    struct file_part part = part_of(fd);
    struct work work = {.source = source_for(&part)};
    GVariant *pixels = find_format(&work, error) && read_header(&work, page, error)
                           ? decode(&work, request, error)
                           : NULL;
    work_finish(&work);
    return pixels;
}

int decode_header(int fd, int page, bool *drawn, GError **error)
{
    struct file_part part = part_of(fd);
    struct work work = {.source = source_for(&part)};
    int pages =
        find_format(&work, error) && read_header(&work, page, error) ? count_pages(&work) : 0;
    *drawn = pages && work.format->way == DRAWN;
    work_finish(&work);
    return pages;
}
