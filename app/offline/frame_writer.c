#include "app/offline/frame_writer.h"

#include <gio/gio.h>
#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "app/offline/png.h"

struct frame_writer {
    enum { WRITE_PICTURE, WRITE_SEQUENCE, WRITE_CLIP } kind;
    char *name;
    int number_start, number_end, digits; /* a sequence's %04d, within the name */
    double fps;
    int frames;
    GBytes *last_png;
    WebPAnimEncoder *clip;
};

/* The name is never used as a format: only a %d in it means anything. */
static bool find_number(struct frame_writer *writer)
{
    g_autoptr(GRegex) number = g_regex_new("%0?([1-9])?d(?=[^/]*$)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(number, writer->name, 0, &match))
        return false;
    g_autofree char *digits = g_match_info_fetch(match, 1);
    writer->digits = digits && *digits ? g_ascii_digit_value(*digits) : 1;
    return g_match_info_fetch_pos(match, 0, &writer->number_start, &writer->number_end);
}

struct frame_writer *frame_writer_create(const char *name, double fps, GError **error)
{
    const char *ending = strrchr(name, '.') ?: "";
    bool is_clip = g_ascii_strcasecmp(ending, ".webp") == 0;
    if (!is_clip && g_ascii_strcasecmp(ending, ".png") != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    "-o takes a name like one.png, frame-%%04d.png or clip.webp, not \"%s\"", name);
        return NULL;
    }
    struct frame_writer *writer = g_new(struct frame_writer, 1);
    *writer = (struct frame_writer){.name = g_strdup(name), .fps = fps};
    writer->kind = is_clip ? WRITE_CLIP : find_number(writer) ? WRITE_SEQUENCE : WRITE_PICTURE;
    return writer;
}

void frame_writer_destroy(struct frame_writer *writer)
{
    if (!writer)
        return;
    WebPAnimEncoderDelete(writer->clip);
    g_bytes_unref(writer->last_png);
    g_free(writer->name);
    g_free(writer);
}

bool frame_writer_is_one_picture(const struct frame_writer *writer)
{
    return writer->kind == WRITE_PICTURE;
}

/* Through a temporary file, so that a failure leaves an older one whole. */
static bool save(const char *path, const void *bytes, size_t size, GError **error)
{
    if (g_file_set_contents_full(path, bytes, size,
                                 G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                 0666, error))
        return true;
    g_prefix_error(error, "cannot write %s: ", path);
    return false;
}

static bool add_picture(struct frame_writer *writer, cairo_surface_t *frame, GError **error)
{
    if (frame) {
        g_bytes_unref(writer->last_png);
        writer->last_png = png_encode(frame);
    }
    g_autofree char *path =
        writer->kind == WRITE_PICTURE
            ? g_strdup(writer->name)
            : g_strdup_printf("%.*s%0*d%s", writer->number_start, writer->name, writer->digits,
                              writer->frames, writer->name + writer->number_end);
    return save(path, g_bytes_get_data(writer->last_png, NULL), g_bytes_get_size(writer->last_png),
                error);
}

static int milliseconds_in(const struct frame_writer *writer)
{
    return lround(writer->frames * 1000 / writer->fps);
}

static bool clip_failed(const struct frame_writer *writer, GError **error)
{
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot encode %s: %s", writer->name,
                WebPAnimEncoderGetError(writer->clip) ?: "its size is more than WebP allows");
    return false;
}

static bool add_to_clip(struct frame_writer *writer, cairo_surface_t *frame, GError **error)
{
    WebPPicture picture;
    WebPConfig config;
    WebPAnimEncoderOptions options;
    if (!WebPPictureInit(&picture) || !WebPConfigInit(&config) ||
        !WebPAnimEncoderOptionsInit(&options))
        return clip_failed(writer, error);
    config.quality = 85;
    config.method = 2;
    picture.use_argb = true;
    picture.width = picture.argb_stride = cairo_image_surface_get_width(frame);
    picture.height = cairo_image_surface_get_height(frame);
    picture.argb = (uint32_t *)cairo_image_surface_get_data(frame);
    if (!writer->clip)
        writer->clip = WebPAnimEncoderNew(picture.width, picture.height, &options);
    bool added = WebPAnimEncoderAdd(writer->clip, &picture, milliseconds_in(writer), &config);
    WebPPictureFree(&picture);
    return added || clip_failed(writer, error);
}

bool frame_writer_add(struct frame_writer *writer, cairo_surface_t *frame, GError **error)
{
    bool added = writer->kind == WRITE_CLIP ? !frame || add_to_clip(writer, frame, error)
                                            : add_picture(writer, frame, error);
    writer->frames++;
    return added;
}

bool frame_writer_end(struct frame_writer *writer, GError **error)
{
    if (writer->kind != WRITE_CLIP)
        return true;
    WebPData data = {0};
    if (!WebPAnimEncoderAdd(writer->clip, NULL, milliseconds_in(writer), NULL) ||
        !WebPAnimEncoderAssemble(writer->clip, &data))
        return clip_failed(writer, error);
    bool saved = save(writer->name, data.bytes, data.size, error);
    WebPDataClear(&data);
    return saved;
}
