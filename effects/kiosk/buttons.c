#include "effects/kiosk/buttons.h"

#include "effects/brick-reveal/art/lake.h"
#include "effects/builtin/still.h"
#include "effects/text/paragraph.h"
#include "effects/text/text.h"
#include "files/pictures.h"

static const float LABEL_SIZE = 0.48f;   /* of its strip's height */
static const float LEAST_SHARED = 0.72f; /* one long label shrinks the others this far at most */

struct button button_copy(const struct button *button)
{
    return (struct button){g_strdup(button->card), g_strdup(button->label),
                           file_copy(&button->picture), button->lake};
}

void button_finish(struct button *button)
{
    g_free(button->card);
    g_free(button->label);
    file_finish(&button->picture);
}

static PangoContext *open_fonts(const struct artwork_request *request)
{
    const struct buttons_settings *settings = request->settings;
    return fonts_open(request->font_file ?: settings->font, settings->language);
}

static bool has_glyphs(PangoContext *fonts, const struct buttons_settings *settings, GError **error)
{
    for (int i = 0; i < settings->count; i++)
        if (!text_has_glyphs(fonts, settings->buttons[i].label, error))
            return false;
    return true;
}

static void check(const struct artwork_request *request, struct findings *findings)
{
    g_autoptr(Fonts) fonts = open_fonts(request);
    g_autoptr(GError) error = NULL;
    if (!has_glyphs(fonts, request->settings, &error))
        findings_report(findings, SEVERITY_ERROR, "button", "%s", error->message);
}

/* NULL if it has none, or a bad one: the button works all the same. */
static cairo_surface_t *thumbnail_of(const struct artwork_request *request, int index)
{
    const struct buttons_settings *settings = request->settings;
    const struct button *button = &settings->buttons[index];
    const struct picture_request wanted = {box_width(settings->boxes[index]),
                                           settings->thumbnail_height, PICTURE_THUMBNAIL,
                                           color_pack(request->context.ground)};
    if (wanted.height == 0 || (!button->lake && !button->picture.path))
        return NULL;
    return button->lake ? lake_paint(wanted.width, wanted.height)
                        : picture_decode(request->files, &button->picture, &wanted,
                                         request->cancellable, NULL);
}

static struct text_room room_for_label(const struct buttons_settings *settings, struct box box,
                                       float size)
{
    int strip = box_height(box) - settings->thumbnail_height;
    return (struct text_room){size ?: LABEL_SIZE * strip, MAX(box_width(box) - 0.4 * strip, 8),
                              MAX(0.86 * strip, 8)};
}

/* The one size at which labels look of a kind. */
static float label_size(PangoContext *fonts, const struct buttons_settings *settings)
{
    struct text_room room = room_for_label(settings, settings->boxes[0], 0);
    float size = room.font_size;
    for (int i = 0; i < settings->count; i++) {
        g_autoptr(PangoLayout) label =
            paragraph_create(fonts, settings->buttons[i].label, TYPE_DISPLAY);
        size = MIN(size, paragraph_fit(label, room.width - 2 * TEXT_PADDING, room.height,
                                       room.font_size, LEAST_SHARED));
    }
    return MAX(size, LEAST_SHARED * room.font_size);
}

/* Under a thumbnail the plate is a tint of the ground. A plain button is solid ink, to be seen. */
static void choose_colors(const struct artwork_request *request, struct color *plate,
                          struct color *label)
{
    const struct buttons_settings *settings = request->settings;
    struct color ground = request->context.ground, tint = color_lerp(ground, settings->ink, 0.11f);
    bool solid = settings->thumbnail_height == 0 || color_contrast(settings->ink, tint) < 4.5f;
    *plate = solid ? settings->ink : tint;
    *label = solid ? ground : settings->ink;
}

static void paint_button(cairo_t *cairo, PangoContext *fonts, const struct artwork_request *request,
                         int index, float size)
{
    const struct buttons_settings *settings = request->settings;
    struct box box = settings->boxes[index], strip = box;
    struct color plate, ink;
    choose_colors(request, &plate, &ink);
    cairo_save(cairo);
    still_round_rectangle(cairo, box, button_radius(box, MIN(request->width, request->height)));
    cairo_clip(cairo);
    cairo_push_group(cairo);
    cairo_set_source_rgb(cairo, plate.red, plate.green, plate.blue);
    cairo_paint(cairo);
    cairo_surface_t *thumbnail = thumbnail_of(request, index);
    struct text_room room = room_for_label(settings, box, size);
    if (thumbnail) {
        cairo_set_source_surface(cairo, thumbnail, box.left, box.top);
        cairo_paint(cairo);
        strip.top += settings->thumbnail_height;
    } else {
        room.height += settings->thumbnail_height;
    }
    cairo_surface_destroy(thumbnail);

    struct text_line line;
    cairo_surface_t *label = text_paint(
        fonts,
        &(struct text){settings->buttons[index].label, .tight = !settings->font, .line = &line},
        &room, ink);
    /* One line is placed by its capitals, so that neighbours share a baseline. */
    int height = cairo_image_surface_get_height(label);
    struct point centre = box_centre(strip);
    centre.y += line.alone ? 0.33f * room.font_size - line.baseline + height / 2.0f : 0;
    struct box place = box_placed(cairo_image_surface_get_width(label), height, centre, strip);
    cairo_set_source_surface(cairo, label, place.left, place.top);
    cairo_paint(cairo);
    cairo_surface_destroy(label);
    cairo_pop_group_to_source(cairo);
    cairo_paint(cairo);
    cairo_restore(cairo);
}

static struct artwork *prepare(const struct artwork_request *request, GError **error)
{
    const struct buttons_settings *settings = request->settings;
    g_autoptr(Fonts) fonts = open_fonts(request);
    if (!has_glyphs(fonts, settings, error))
        return NULL;
    struct box all = {0};
    for (int i = 0; i < settings->count; i++)
        all = box_union(all, settings->boxes[i]);
    cairo_t *cairo = still_begin_painting(box_width(all), box_height(all));
    cairo_translate(cairo, -all.left, -all.top);
    float size = label_size(fonts, settings);
    for (int i = 0; i < settings->count; i++)
        paint_button(cairo, fonts, request, i, size);
    return still_create(&BUTTONS_EFFECT, still_end_painting(cairo),
                        (struct point){all.left, all.top}, NULL, (struct point){0, 0});
}

const struct effect BUTTONS_EFFECT = {
    .name = "buttons", .check = check, .prepare = prepare, STILL_METHODS};
