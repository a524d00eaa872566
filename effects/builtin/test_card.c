/* For whoever hangs the screen: its edges, which way is up, its levels, and where touches land. */
#include "effects/builtin/builtin.h"
#include "effects/builtin/still.h"
#include "effects/text/text.h"

enum { LEVEL_STEPS = 7, LEVELS_PER_STEP = 4, MARGIN_MARKS = 5 };

static void write_centred(cairo_t *cairo, const char *words, struct point centre,
                          struct text_room room, float grey)
{
    struct text text = {words, .tight = true};
    g_autoptr(Fonts) fonts = fonts_open(NULL, NULL);
    cairo_surface_t *type = text_paint(fonts, &text, &room, (struct color){grey, grey, grey});
    cairo_set_source_surface(cairo, type,
                             roundf(centre.x - cairo_image_surface_get_width(type) / 2.0f),
                             roundf(centre.y - cairo_image_surface_get_height(type) / 2.0f));
    cairo_paint(cairo);
    cairo_surface_destroy(type);
}

/* A frame at the very edge and one at each percent, so that `margin` can be counted off. */
static void paint_edges(cairo_t *cairo, float width, float height)
{
    for (int percent = 0; percent <= MARGIN_MARKS; percent++) {
        float x = roundf(width * percent / 100), y = roundf(height * percent / 100);
        cairo_set_source_rgb(cairo, percent ? 0.6 : 1, percent ? 0.6 : 0.75, percent ? 0.6 : 0.2);
        cairo_set_line_width(cairo, 2);
        cairo_rectangle(cairo, x + 1, y + 1, width - 2 * x - 2, height - 2 * y - 2);
        cairo_stroke(cairo);
    }
}

/* With the wrong RGB range the steps nearest black, or nearest white, run together. */
static void paint_levels(cairo_t *cairo, float centre_x, float top, float unit, bool near_white)
{
    float step_width = roundf(unit * 0.1f), step_height = roundf(unit * 0.12f);
    for (int step = 0; step < LEVEL_STEPS; step++) {
        int level = near_white ? 255 - step * LEVELS_PER_STEP : step * LEVELS_PER_STEP;
        float left = roundf(centre_x + (step - LEVEL_STEPS / 2.0f) * step_width);
        cairo_set_source_rgb(cairo, level / 255.0, level / 255.0, level / 255.0);
        cairo_rectangle(cairo, left, roundf(top), step_width, step_height);
        cairo_fill(cairo);
        g_autofree char *label = g_strdup_printf("%d", level);
        write_centred(cairo, label, (struct point){left + step_width / 2, top + step_height / 2},
                      (struct text_room){unit * 0.028f, step_width, step_height}, 0.5f);
    }
}

static cairo_surface_t *paint_card(const struct artwork_request *request)
{
    float width = request->width, height = request->height, unit = MIN(width, height);
    struct point centre = {width / 2, height / 2};
    cairo_t *cairo = still_begin_painting(width, height);
    cairo_set_source_rgb(cairo, 0.22, 0.22, 0.22);
    cairo_paint(cairo);
    paint_edges(cairo, width, height);

    /* Round only if the screen does not stretch the picture. */
    cairo_arc(cairo, centre.x, centre.y, 0.44 * unit, 0, 2 * G_PI);
    cairo_stroke(cairo);

    cairo_set_source_rgb(cairo, 1, 0.75, 0.2);
    cairo_move_to(cairo, centre.x, centre.y - 0.41 * unit);
    cairo_rel_line_to(cairo, 0.1 * unit, 0.14 * unit);
    cairo_rel_line_to(cairo, -0.2 * unit, 0);
    cairo_fill(cairo);
    write_centred(cairo, "UP", (struct point){centre.x, centre.y - 0.305f * unit},
                  (struct text_room){0.05f * unit, unit, unit}, 0);
    write_centred(cairo, request->settings, (struct point){centre.x, centre.y - 0.15f * unit},
                  (struct text_room){0.05f * unit, 0.74f * unit, 0.18f * unit}, 1);
    paint_levels(cairo, centre.x, centre.y - 0.02f * unit, unit, false);
    paint_levels(cairo, centre.x, centre.y + 0.12f * unit, unit, true);
    return still_end_painting(cairo);
}

/* Wider than a fingertip. */
static cairo_surface_t *paint_mark(int radius)
{
    cairo_t *cairo = still_begin_painting(2 * radius, 2 * radius);
    cairo_set_source_rgb(cairo, 0.2, 1, 0.5);
    cairo_set_line_width(cairo, MAX(radius / 14.0, 2));
    cairo_arc(cairo, radius, radius, 0.7 * radius, 0, 2 * G_PI);
    cairo_move_to(cairo, 0, radius);
    cairo_line_to(cairo, 2 * radius, radius);
    cairo_move_to(cairo, radius, 0);
    cairo_line_to(cairo, radius, 2 * radius);
    cairo_stroke(cairo);
    return still_end_painting(cairo);
}

static struct artwork *prepare(const struct artwork_request *request, GError **error G_GNUC_UNUSED)
{
    int radius = MAX(MIN(request->width, request->height) / 12, 4);
    return still_create(&TEST_CARD_EFFECT, paint_card(request), (struct point){0, 0},
                        paint_mark(radius), (struct point){radius, radius});
}

const struct effect TEST_CARD_EFFECT = {.name = "test-card", .prepare = prepare, STILL_METHODS};
