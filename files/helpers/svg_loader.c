/* SVG, through librsvg. libxml2 reads the file first, in whatever encoding it has, so that what
 * librsvg would leave out in silence can be named. */
#include <librsvg/rsvg.h>
#include <libxml/parser.h>

#include "files/helpers/picture_loader.h"
#include "files/helpers/svg_audit.h"
#include "files/helpers/svg_elements.h"
#include "files/helpers/svg_pictures.h"

enum { MOST_MEGABYTES = 20, NOMINAL_SIDE = 1000 };

struct svg_picture {
    struct picture picture;
    RsvgHandle *handle;
};

static xmlParserInput *refuse_entity(const char *url G_GNUC_UNUSED, const char *id G_GNUC_UNUSED,
                                     xmlParserCtxt *parser G_GNUC_UNUSED)
{
    return NULL;
}

struct input {
    GInputStream *stream;
    double bytes; /* read so far, and unpacked if it is an .svgz */
};

static int read_stream(void *data, char *buffer, int length)
{
    struct input *input = data;
    int count = input->bytes > MOST_MEGABYTES * 1e6
                    ? 0
                    : (int)g_input_stream_read(input->stream, buffer, length, NULL, NULL);
    input->bytes += count;
    return count;
}

static GInputStream *open_stream(const struct picture_file *file, bool gzip)
{
    g_autoptr(GInputStream) plain =
        g_memory_input_stream_new_from_data(file->bytes, (gssize)file->length, NULL);
    g_autoptr(GZlibDecompressor) inflater = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
    return gzip ? g_converter_input_stream_new(plain, G_CONVERTER(inflater))
                : g_steal_pointer(&plain);
}

/* NULL without an error if its root is no <svg>. */
static xmlDoc *parse(const struct picture_file *file, bool gzip, GError **error)
{
    /* Illustrator's entities are filled in, but none may read a file. */
    xmlSetExternalEntityLoader(refuse_entity);
    g_autoptr(GInputStream) stream = open_stream(file, gzip);
    struct input input = {.stream = stream};
    xmlParserCtxt *parser = xmlNewParserCtxt();
    xmlDoc *document =
        xmlCtxtReadIO(parser, read_stream, NULL, &input, NULL, NULL,
                      XML_PARSE_NOENT | XML_PARSE_HUGE | XML_PARSE_NONET | XML_PARSE_RECOVER |
                          XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    const xmlNode *root = xmlDocGetRootElement(document);
    bool is_svg = root && xmlStrEqual(root->name, BAD_CAST "svg");
    if (is_svg && input.bytes > MOST_MEGABYTES * 1e6) {
        picture_fail(error, "it is over the limit of %d MB for SVG files", MOST_MEGABYTES);
    } else if (is_svg && !parser->wellFormed) {
        const xmlError *last = xmlCtxtGetLastError(parser);
        g_autofree char *cause =
            g_strdup_printf("line %d: %s", last ? last->line : 0, last ? last->message : "");
        picture_fail_with_cause(error, "SVG", g_strchomp(cause));
    }
    if (!is_svg || *error)
        g_clear_pointer(&document, xmlFreeDoc);
    xmlFreeParserCtxt(parser);
    return document;
}

/* Illustrator names some of its own namespaces without a scheme, which librsvg refuses. */
static void mend_namespaces(xmlNode *root)
{
    for (xmlNode *node = root; node; node = svg_next_element(node)) {
        for (xmlNs *space = node->nsDef; space; space = space->next) {
            if (!space->href || !*space->href || g_uri_is_valid((const char *)space->href, 0, NULL))
                continue;
            xmlFree((void *)space->href);
            space->href = xmlStrdup(BAD_CAST "urn:unknown");
        }
    }
}

static RsvgHandle *create_handle(xmlDoc *document, const char *path, GError **error)
{
    xmlNode *root = xmlDocGetRootElement(document);
    mend_namespaces(root);
    /* Its entities have been filled in. */
    xmlDtd *declarations = xmlGetIntSubset(document);
    xmlUnlinkNode((xmlNode *)declarations);
    xmlFreeDtd(declarations);
    xmlChar *text = NULL;
    int length = 0;
    xmlDocDumpMemoryEnc(document, &text, &length, "UTF-8");
    g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_data(text, length, xmlFree);
    /* librsvg follows links only to files beside this one or below it. */
    g_autoptr(GFile) base = g_file_new_for_path(path);
    g_autoptr(GError) failure = NULL;
    RsvgHandle *handle =
        rsvg_handle_new_from_stream_sync(stream, base, RSVG_HANDLE_FLAG_UNLIMITED, NULL, &failure);
    return handle
               ?: picture_fail(error,
                               "librsvg can't read this SVG (%s); export it as a PDF or a PNG",
                               g_strchomp(failure->message));
}

static bool find_size(struct svg_picture *self, GError **error)
{
    struct picture *picture = &self->picture;
    gboolean has_view_box;
    RsvgRectangle box = {0};
    rsvg_handle_set_dpi(self->handle, 96);
    rsvg_handle_get_intrinsic_dimensions(self->handle, NULL, NULL, NULL, NULL, &has_view_box, &box);
    if (!rsvg_handle_get_intrinsic_size_in_pixels(self->handle, &picture->width,
                                                  &picture->height)) {
        if (!has_view_box)
            rsvg_handle_get_geometry_for_layer(self->handle, NULL,
                                               &(RsvgRectangle){0, 0, NOMINAL_SIDE, NOMINAL_SIDE},
                                               &box, NULL, NULL);
        picture->width = box.width + (has_view_box ? 0 : box.x);
        picture->height = box.height + (has_view_box ? 0 : box.y);
    }
    return (picture->width > 0 && picture->height > 0) ||
           picture_fail(error, "this SVG has no size, and nothing in it");
}

static void close_picture(struct picture *picture)
{
    g_clear_object(&((struct svg_picture *)picture)->handle);
    g_free(picture->remark);
    g_free(picture);
}

static struct picture *open_picture(const struct picture_file *file, GError **error)
{
    xmlDoc *document = parse(file, false, error);
    if (!document && !*error)
        document = parse(file, true, error);
    if (!document)
        return NULL;
    g_auto(GStrv) lost = svg_replace_pictures(document, file->path);
    struct svg_picture *self = g_new(struct svg_picture, 1);
    self->picture = (struct picture){&SVG_LOADER, .pages = 1, .is_drawing = true,
                                     .needs_trial = true, .remark = svg_audit(document, lost)};
    self->handle = create_handle(document, file->path, error);
    xmlFreeDoc(document);
    if (self->handle && find_size(self, error))
        return &self->picture;
    close_picture(&self->picture);
    return NULL;
}

static VipsImage *image_of(cairo_surface_t *surface, struct picture_size size)
{
    cairo_surface_flush(surface);
    uint8_t *bytes = cairo_image_surface_get_data(surface);
    size_t count = (size_t)size.width * size.height;
    for (size_t i = 0; i < count; i++) {
        uint32_t pixel = ((uint32_t *)bytes)[i], alpha = pixel >> 24;
        for (int band = 0; band < 3; band++)
            bytes[4 * i + band] =
                alpha ? ((pixel >> (16 - 8 * band) & 255) * 255 + alpha / 2) / alpha : 0;
        bytes[4 * i + 3] = alpha;
    }
    VipsImage *image = vips_image_new_from_memory_copy(bytes, 4 * count, size.width, size.height, 4,
                                                       VIPS_FORMAT_UCHAR);
    if (image)
        image->Type = VIPS_INTERPRETATION_sRGB;
    return image;
}

static VipsImage *load(struct picture *picture, struct picture_size size, GError **error)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size.width, size.height);
    cairo_t *cairo = cairo_create(surface);
    cairo_scale(cairo, size.width / picture->width, size.height / picture->height);
    g_autoptr(GError) failure = NULL;
    VipsImage *image = NULL;
    if (cairo_status(cairo) != CAIRO_STATUS_SUCCESS)
        picture_fail(error, TOO_THIN_TO_COVER);
    else if (!rsvg_handle_render_document(((struct svg_picture *)picture)->handle, cairo,
                                          &(RsvgRectangle){0, 0, picture->width, picture->height},
                                          &failure))
        picture_fail(error, "librsvg can't draw this SVG (%s); export it as a PDF or a PNG",
                     failure->message);
    else
        image = image_of(surface, size) ?: picture_fail_in_vips(error, NULL);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    return image;
}

const struct picture_loader SVG_LOADER = {open_picture, load, close_picture};
