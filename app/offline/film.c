#include "app/offline/film.h"

#include <gio/gio.h>
#include <math.h>
#include <webp/encode.h>
#include <webp/mux.h>

#include "app/offline/png.h"

struct film {
    enum { FILM_PICTURE, FILM_SEQUENCE, FILM_CLIP } kind;
    char *name;
    int number_start, number_end, digits; /* a sequence's %04d, within the name */
    double fps;
    int frames;
    GBytes *last_png;
    WebPAnimEncoder *clip;
};

/* The name is never used as a format: only a %d in it means anything. */
static bool find_number(struct film *film)
{
    g_autoptr(GRegex) number = g_regex_new("%0?([1-9])?d(?=[^/]*$)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(number, film->name, 0, &match))
        return false;
    g_autofree char *digits = g_match_info_fetch(match, 1);
    film->digits = digits && *digits ? g_ascii_digit_value(*digits) : 1;
    return g_match_info_fetch_pos(match, 0, &film->number_start, &film->number_end);
}

struct film *film_create(const char *name, double fps, GError **error)
{
    const char *ending = strrchr(name, '.') ?: "";
    bool is_clip = g_ascii_strcasecmp(ending, ".webp") == 0;
    if (!is_clip && g_ascii_strcasecmp(ending, ".png") != 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_FILENAME,
                    "-o takes a name like one.png, frame-%%04d.png or clip.webp, not \"%s\"", name);
        return NULL;
    }
    struct film *film = g_new(struct film, 1);
    *film = (struct film){.name = g_strdup(name), .fps = fps};
    film->kind = is_clip ? FILM_CLIP : find_number(film) ? FILM_SEQUENCE : FILM_PICTURE;
    return film;
}

void film_destroy(struct film *film)
{
    if (!film)
        return;
    WebPAnimEncoderDelete(film->clip);
    g_bytes_unref(film->last_png);
    g_free(film->name);
    g_free(film);
}

bool film_is_one_picture(const struct film *film)
{
    return film->kind == FILM_PICTURE;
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

static bool add_picture(struct film *film, cairo_surface_t *frame, GError **error)
{
    if (frame) {
        g_bytes_unref(film->last_png);
        film->last_png = png_encode(frame);
    }
    g_autofree char *path =
        film->kind == FILM_PICTURE
            ? g_strdup(film->name)
            : g_strdup_printf("%.*s%0*d%s", film->number_start, film->name, film->digits,
                              film->frames, film->name + film->number_end);
    return save(path, g_bytes_get_data(film->last_png, NULL), g_bytes_get_size(film->last_png),
                error);
}

static int milliseconds_in(const struct film *film)
{
    return lround(film->frames * 1000 / film->fps);
}

static bool clip_failed(const struct film *film, GError **error)
{
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "cannot encode %s: %s", film->name,
                WebPAnimEncoderGetError(film->clip) ?: "its size is more than WebP allows");
    return false;
}

static bool add_to_clip(struct film *film, cairo_surface_t *frame, GError **error)
{
    WebPPicture picture;
    WebPConfig config;
    WebPAnimEncoderOptions options;
    if (!WebPPictureInit(&picture) || !WebPConfigInit(&config) ||
        !WebPAnimEncoderOptionsInit(&options))
        return clip_failed(film, error);
    config.quality = 85;
    config.method = 2;
    picture.use_argb = true;
    picture.width = picture.argb_stride = cairo_image_surface_get_width(frame);
    picture.height = cairo_image_surface_get_height(frame);
    picture.argb = (uint32_t *)cairo_image_surface_get_data(frame);
    if (!film->clip)
        film->clip = WebPAnimEncoderNew(picture.width, picture.height, &options);
    bool added = WebPAnimEncoderAdd(film->clip, &picture, milliseconds_in(film), &config);
    WebPPictureFree(&picture);
    return added || clip_failed(film, error);
}

bool film_add(struct film *film, cairo_surface_t *frame, GError **error)
{
    bool added = film->kind == FILM_CLIP ? !frame || add_to_clip(film, frame, error)
                                         : add_picture(film, frame, error);
    film->frames++;
    return added;
}

bool film_end(struct film *film, GError **error)
{
    if (film->kind != FILM_CLIP)
        return true;
    WebPData data = {0};
    if (!WebPAnimEncoderAdd(film->clip, NULL, milliseconds_in(film), NULL) ||
        !WebPAnimEncoderAssemble(film->clip, &data))
        return clip_failed(film, error);
    bool saved = save(film->name, data.bytes, data.size, error);
    WebPDataClear(&data);
    return saved;
}
