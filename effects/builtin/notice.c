#include "effects/builtin/builtin.h"
#include "effects/builtin/still.h"
#include "effects/text/text.h"

static struct artwork *prepare(const struct artwork_request *request, GError **error G_GNUC_UNUSED)
{
    float shorter = MIN(request->width, request->height);
    int padding = 0.035f * shorter;
    struct text text = {.words = request->settings, .flush_left = true};
    struct text_room room = {MAX(0.034f * shorter, 18), request->width - 4 * padding,
                             0.6f * request->height};
    g_autoptr(Fonts) fonts = fonts_open(NULL, NULL);
    cairo_surface_t *type = text_paint(fonts, &text, &room, (struct color){1, 1, 1});
    int width = cairo_image_surface_get_width(type) + 2 * padding;
    int height = cairo_image_surface_get_height(type) + 2 * padding;

    cairo_t *cairo = still_begin_painting(width, height);
    cairo_set_source_rgb(cairo, 0.1, 0.11, 0.14);
    cairo_paint(cairo);
    cairo_set_source_rgb(cairo, 1, 0.75, 0.2);
    cairo_rectangle(cairo, 0, 0, ceil(padding / 4.0), height);
    cairo_fill(cairo);
    cairo_set_source_surface(cairo, type, padding, padding);
    cairo_paint(cairo);
    cairo_surface_destroy(type);
    struct point corner = {(request->width - width) / 2.0f, request->height - height - padding};
    return still_create(&NOTICE_EFFECT, still_end_painting(cairo), corner, NULL,
                        (struct point){0, 0});
}

const struct effect NOTICE_EFFECT = {.name = "notice", .prepare = prepare, STILL_METHODS};
