/* JPEG, PNG, TIFF, WebP, GIF and PDF, through libvips's own loaders. */
#include <gmodule.h>

#include "files/helpers/pdf_audit.h"
#include "files/helpers/picture_loader.h"

enum { MOST_PAGES = 1000, MOST_MEGABYTES_WHOLE = 100, TAIL_BYTES = 8192 };

enum format { JPEG, PNG, TIFF, WEBP, GIF, PDF, FORMAT_COUNT };
static const char *const FORMATS[][2] = {
    {"VipsForeignLoadJpeg", "JPEG"}, {"VipsForeignLoadPng", "PNG"},
    {"VipsForeignLoadTiff", "TIFF"}, {"VipsForeignLoadWebp", "WebP"},
    {"VipsForeignLoadNsgif", "GIF"}, {"VipsForeignLoadPdf", "PDF"},
};

struct vips_picture {
    struct picture picture;
    enum format format;
    VipsSource *source;
    VipsImage *header;
    char options[48]; /* for its loader */
    struct code_points points;
};

/* Poppler is slow to load, so its module comes only for a file that may need it. */
static GModule *load_poppler(void)
{
    g_autofree char *path =
        g_strdup_printf(VIPS_LIBRARY_FOLDER "/vips-modules-%d.%d/vips-poppler.so", vips_version(0),
                        vips_version(1));
    return g_module_open(path, G_MODULE_BIND_LAZY);
}

static enum format find_format(VipsSource *source)
{
    vips_operation_block_set("VipsForeignLoad", true);
    for (int i = 0; i < FORMAT_COUNT; i++)
        vips_operation_block_set(FORMATS[i][0], false);
    const char *loader = vips_foreign_find_load_source(source);
    vips_error_clear();
    enum format format = 0;
    while (format < FORMAT_COUNT && !(loader && g_str_has_prefix(loader, FORMATS[format][0])))
        format++;
    return format;
}

/* A copy that reserves its space first leaves zeros, which libjpeg would decode as a picture. */
static void drop_trailing_zeros(struct vips_picture *picture, const struct picture_file *file)
{
    size_t length = file->length;
    while (length > 0 && !file->bytes[length - 1])
        length--;
    if (length == file->length)
        return;
    g_object_unref(picture->source);
    picture->source = vips_source_new_from_memory(file->bytes, length);
}

/* JPEG and PNG headers don't say how long the file should be. Within a JPEG's scan, 0xff is
 * followed only by zero or a restart marker; its end marker, and the clips that phones append,
 * break that. */
static bool looks_cut_off(enum format format, const struct picture_file *file)
{
    size_t count = MIN(file->length, TAIL_BYTES);
    const uint8_t *tail = file->bytes + file->length - count;
    for (size_t i = 0; format == JPEG && i + 1 < count; i++)
        if (tail[i] == 0xff && tail[i + 1] != 0 && (tail[i + 1] & 0xf8) != 0xd0)
            return false;
    return format == JPEG || (format == PNG && !memmem(tail, count, "IEND", 4));
}

/* Height over width. A fax may have half as many lines to the inch as columns. */
static double pixel_shape(VipsImage *header)
{
    double shape = vips_image_get_xres(header) / vips_image_get_yres(header);
    return shape >= 0.2 && shape <= 5 ? shape : 1;
}

static bool read_header(struct vips_picture *self, const struct picture_file *file, GError **error)
{
    const char *name = FORMATS[self->format][1];
    bool whole = self->format == WEBP || self->format == GIF;
    if (whole && !picture_is_within_megabytes(file, MOST_MEGABYTES_WHOLE, name, error))
        return false;
    g_snprintf(self->options, sizeof self->options,
               self->format == PDF ? "fail_on=truncated,page=%d" : "fail_on=truncated",
               MAX(file->page - 1, 0));
    VipsImage *header = self->header = vips_image_new_from_source(
        self->source, self->options, "access", VIPS_ACCESS_SEQUENTIAL, NULL);
    if (!header)
        return picture_fail_in_vips(error, name);
    self->picture = (struct picture){&VIPS_LOADER,
                                     vips_image_get_width(header),
                                     vips_image_get_height(header),
                                     vips_image_get_orientation_swap(header),
                                     self->format == PDF ? vips_image_get_n_pages(header) : 1,
                                     .is_drawing = self->format == PDF,
                                     .needs_trial = looks_cut_off(self->format, file)};
    if (self->format == PDF && file->page <= 1 && self->picture.pages <= MOST_PAGES)
        self->picture.remark = pdf_audit(load_poppler(), file->bytes, file->length);
    if (self->format == PDF)
        return self->picture.pages <= MOST_PAGES ||
               picture_fail(error, "%d pages are over the limit of 1,000 for a PDF",
                            self->picture.pages);
    if (vips_image_get_n_pages(header) > 1)
        self->picture.remark = g_strdup(
            self->format == TIFF ? "only its first page is shown; a PDF's are all shown"
                                 : "it is an animation, and only its first frame is shown");
    if (self->format == TIFF)
        self->picture.height *= pixel_shape(header);
    if (self->format == PNG)
        self->points = code_points_of_png(file->bytes, file->length);
    if (self->format == JPEG)
        self->points = code_points_of_exif(header);
    if (!self->points.transfer)
        self->points = code_points_of_profile(header);
    bool interlaced = vips_image_get_typeof(header, "interlaced");
    g_autofree char *kind = g_strconcat(interlaced ? "progressive " : "", name, NULL);
    return picture_is_within_megapixels(
        &self->picture, whole || interlaced ? MOST_MEGAPIXELS_WHOLE : MOST_MEGAPIXELS, kind, error);
}

static void close_picture(struct picture *picture)
{
    struct vips_picture *self = (struct vips_picture *)picture;
    g_clear_object(&self->header);
    g_clear_object(&self->source);
    g_free(picture->remark);
    g_free(self);
}

static struct picture *open_picture(const struct picture_file *file, GError **error)
{
    struct vips_picture *self = g_new0(struct vips_picture, 1);
    self->source = vips_source_new_from_descriptor(file->fd);
    self->format = find_format(self->source);
    if (self->format == JPEG)
        drop_trailing_zeros(self, file);
    if (self->format < FORMAT_COUNT && read_header(self, file, error))
        return &self->picture;
    close_picture(&self->picture);
    return NULL;
}

static int bands_with_alpha(VipsImage *image)
{
    VipsInterpretation space = vips_image_guess_interpretation(image);
    if (space == VIPS_INTERPRETATION_B_W || space == VIPS_INTERPRETATION_GREY16)
        return 2;
    return space == VIPS_INTERPRETATION_CMYK ? 5 : 4;
}

/* libjpeg can shrink by 2, 4 or 8 as it decodes. libvips would leave a factor of two for its own
 * finer filter, which then takes most of the time; much less is enough. */
static bool shrink_on_load(struct vips_picture *self, struct picture_size size)
{
    static const double LEFT_TO_FILTER = 1.35;
    double factor = MIN(self->picture.width / size.width, self->picture.height / size.height);
    int shrink = 8;
    while (shrink > 1 && factor < shrink * LEFT_TO_FILTER)
        shrink /= 2;
    g_object_unref(self->header);
    self->header = vips_image_new_from_source(self->source, self->options, "access",
                                              VIPS_ACCESS_SEQUENTIAL, "shrink", shrink, NULL);
    return self->header;
}

/* libvips takes floats for linear light, whatever their profile says. */
static VipsImage *shrink_floats(VipsImage *image, struct picture_size size)
{
    g_autoptr(Image) scaled = NULL, deep = NULL, tagged = NULL;
    return vips_linear1(image, &scaled, G_MAXUINT16, 0.5, NULL) ||
                   vips_cast_ushort(scaled, &deep, NULL) ||
                   vips_copy(deep, &tagged, "interpretation", VIPS_INTERPRETATION_RGB16, NULL)
               ? NULL
               : picture_shrink(tagged, (struct code_points){0}, size);
}

static VipsImage *shrink(struct vips_picture *self, struct picture_size size)
{
    if (self->format == JPEG && !shrink_on_load(self, size))
        return NULL;
    if (self->header->Type == VIPS_INTERPRETATION_scRGB && picture_has_usable_profile(self->header))
        return shrink_floats(self->header, size);
    /* libvips takes the last band for alpha, even when it is a spot colour. */
    int bands = MIN(bands_with_alpha(self->header), vips_image_get_bands(self->header));
    if (self->format == JPEG || bands_with_alpha(self->header) == 5 ||
        vips_image_get_bands(self->header) > bands ||
        code_points_need_converting(self->points, self->header)) {
        g_autoptr(Image) trimmed = NULL;
        return vips_extract_band(self->header, &trimmed, 0, "n", bands, NULL)
                   ? NULL
                   : picture_shrink(trimmed, self->points, size);
    }
    const char *profile = picture_has_usable_profile(self->header) ? "srgb" : NULL;
    g_clear_object(&self->header);
    /* From the source it can shrink as it decodes. Its loader hears of fail_on only this way. */
    VipsImage *shrunk = NULL;
    vips_thumbnail_source(self->source, &shrunk, size.width, "height", size.height, "size",
                          VIPS_SIZE_FORCE, "no_rotate", true, "export_profile", profile, "intent",
                          PICTURE_INTENT, "option_string", self->options, NULL);
    return shrunk;
}

static VipsImage *load(struct picture *picture, struct picture_size size, GError **error)
{
    struct vips_picture *self = (struct vips_picture *)picture;
    g_autoptr(Image) shrunk = shrink(self, size);
    /* libvips decodes only when pixels are asked for, and that is when damage shows. */
    return (shrunk ? vips_image_copy_memory(shrunk) : NULL)
               ?: picture_fail_in_vips(error, FORMATS[self->format][1]);
}

const struct picture_loader VIPS_LOADER = {open_picture, load, close_picture};

static struct picture *open_pdf(const struct picture_file *file, GError **error)
{
    return memmem(file->bytes, MIN(file->length, 1024), "%PDF", 4) && load_poppler()
               ? open_picture(file, error)
               : NULL;
}

const struct picture_loader PDF_LOADER = {open_pdf, load, close_picture};
