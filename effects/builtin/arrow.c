#include "effects/builtin/builtin.h"
#include "effects/builtin/still.h"

static struct artwork *prepare(const struct artwork_request *request, GError **error G_GNUC_UNUSED)
{
    static const struct point OUTLINE[] = {{0, 0},         {0, 0.8f},      {0.19f, 0.63f},
                                           {0.33f, 0.94f}, {0.46f, 0.88f}, {0.32f, 0.58f},
                                           {0.57f, 0.58f}};
    float length = MAX(MIN(request->width, request->height) * 0.035f, 18), border = length / 10;
    cairo_t *cairo = still_begin_painting(0.6f * length + 2 * border, length + 2 * border);
    for (size_t i = 0; i < G_N_ELEMENTS(OUTLINE); i++)
        cairo_line_to(cairo, border + OUTLINE[i].x * length, border + OUTLINE[i].y * length);
    cairo_close_path(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_width(cairo, 1.4f * border);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_stroke_preserve(cairo);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    cairo_fill(cairo);
    return still_create(&ARROW_EFFECT, NULL, (struct point){0, 0}, still_end_painting(cairo),
                        (struct point){border, border});
}

static struct artwork *prepare_warm_up(void)
{
    return prepare(&(struct artwork_request){0}, NULL);
}

const struct effect ARROW_EFFECT = {
    .name = "arrow", .prepare = prepare, .prepare_warm_up = prepare_warm_up, STILL_METHODS};
