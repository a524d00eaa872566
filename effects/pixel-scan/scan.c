/* Pixel scan: a band assembles the words out of a spray of squares, then a pool of them follows
 * each pointer. */
#include "effects/pixel-scan/scan.h"

#include "effects/pixel-scan/drift.h"
#include "effects/text/text.h"

extern const struct effect PIXEL_SCAN;

static const float TEXT_ROOM_ACROSS = 0.88f, TEXT_ROOM_DOWN = 0.8f;
static const float LATTICE_FONT_SIZE = 0.12f; /* of the width; under it the lattices shrink too */
static const float POOL_REACH = 0.8f;         /* of spot_radius */
static const float WAKE_STEP = 3.0f / 1344;   /* of the width */
static const float LEAST_CONTRAST = 0.12f;    /* in luma */
static const float STILL_LIGHT_AHEAD = 0.9f;
/* In band widths: how far ahead of a cell the band is when it shows, and past it when it is out. */
static const float LEAD_IN = 1.7f, LEAD_OUT = 1.9f;
/* The eased band slows to a stop this far short of the last cell, among the last letter's, and
 * they die down where it stands. Eased to their very end, it would idle for a third of its time. */
static const float STOP_SHORT = 0.9f, DYING_DOWN_FROM = 0.62f;

static struct text text_of(const struct scan_settings *settings, const char *font_file)
{
    return (struct text){settings->text, settings->font, font_file, .language = settings->language};
}

static void check(const void *data, const char *font_file, struct findings *findings)
{
    const struct scan_settings *settings = data;
    struct text text = text_of(settings, font_file);
    text_check(&text, findings);
    if (fabsf(color_luma(settings->text_color) - color_luma(settings->ground)) < LEAST_CONTRAST)
        findings_report(findings, SEVERITY_WARNING, "ground",
                        "the text will be hard to read on this ground; give text_color a much "
                        "lighter or darker colour");
}

static struct artwork *create(const struct artwork_request *request, cairo_surface_t *type,
                              float font_size)
{
    const struct scan_settings *settings = request->settings;
    int width = cairo_image_surface_get_width(type), height = cairo_image_surface_get_height(type);
    int left = (request->width - width) / 2, top = (request->height - height) / 2;
    float half_width = request->width / 2.0f;

    struct scan_artwork *art = g_new(struct scan_artwork, 1);
    *art = (struct scan_artwork){
        .artwork = {&PIXEL_SCAN, settings->ground, .still = request->reduced_motion},
        .settings = *settings,
        .text = {left, top, left + width, top + height},
        .pool_shape = {POOL_REACH * settings->spot_radius * half_width, WAKE_STEP * request->width,
                       settings->trail_life},
        .type.pixels = type,
    };
    art->settings.text = art->settings.font = art->settings.language = NULL;
    lattices_init(&art->lattices, type, (struct point){left, top},
                  MIN(half_width, font_size / LATTICE_FONT_SIZE / 2), settings->mode);
    art->artwork.bytes =
        image_bytes(&art->type) + art->lattices.cells->len * sizeof(struct scan_cell);
    return &art->artwork;
}

static struct artwork *prepare(const struct artwork_request *request, GError **error G_GNUC_UNUSED)
{
    const struct scan_settings *settings = request->settings;
    struct text text = text_of(settings, request->font_file);
    struct text_room room = {settings->size * request->width, TEXT_ROOM_ACROSS * request->width,
                             TEXT_ROOM_DOWN * request->height};
    cairo_surface_t *type = text_paint(&text, &room, settings->text_color);
    return create(request, type, room.font_size);
}

static struct artwork *prepare_warm_up(void)
{
    static const struct scan_settings SETTINGS = {
        .entrance_seconds = 2, .spot_radius = 1, .trail_life = 1};
    const int size = WARM_UP_SIZE;
    cairo_surface_t *block = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
    memset(cairo_image_surface_get_data(block), 0xff, (size_t)size * size * 4);
    return create(&(struct artwork_request){.settings = &SETTINGS, .width = size, .height = size},
                  block, size);
}

static bool upload(struct artwork *artwork)
{
    return image_upload(&((struct scan_artwork *)artwork)->type, GL_NEAREST);
}

static void discard(struct artwork *artwork)
{
    struct scan_artwork *art = (struct scan_artwork *)artwork;
    image_finish(&art->type);
    lattices_finish(&art->lattices);
    g_free(art);
}

static struct animation *start(const struct artwork *artwork, struct gpu *gpu G_GNUC_UNUSED)
{
    const struct scan_artwork *art = (const struct scan_artwork *)artwork;
    struct scan_animation *scan = g_new0(struct scan_animation, 1);
    /* A square with its lean and its halo stays within a pitch of its ink. */
    scan->animation = (struct animation){
        artwork, .bounds = box_grown(art->text, ceilf(art->lattices.each[0].pitch) + 2)};
    scan->art = art;
    scan->lighting.band = -INFINITY;
    spray_init(&scan->spray, &art->lattices, &art->settings);
    scan_init_gl(scan);
    return &scan->animation;
}

static float band_at(const struct scan_animation *scan, float travelled, float died_down)
{
    float start = scan->art->lattices.first_moment - LEAD_IN * BAND_WIDTH;
    float stop = scan->art->lattices.last_moment - STOP_SHORT * BAND_WIDTH;
    return lerp(start, stop, travelled) + died_down * (STOP_SHORT + LEAD_OUT) * BAND_WIDTH;
}

static float band_during_scan(const struct scan_animation *scan, float progress)
{
    if (progress >= 1)
        return INFINITY;
    float dying = clamp01((progress - DYING_DOWN_FROM) / (1 - DYING_DOWN_FROM));
    return band_at(scan, 1 - (1 - progress) * (1 - progress), dying * dying);
}

static struct box relight(struct scan_animation *scan)
{
    struct box damage = spray_update(&scan->spray, &scan->art->lattices, &scan->lighting);
    if (!box_is_empty(damage))
        scan_upload_spray(scan);
    return damage;
}

/* A still never finishes its scan, so the cells ahead of the band are lit too, for it to be read.
 */
static struct animation_change step_still(struct scan_animation *scan)
{
    struct animation_change change = {.rest = INFINITY};
    if (scan->lighting.light_ahead == 0) {
        float progress = scan->art->settings.still_progress;
        scan->lighting.band = band_at(scan, progress, progress);
        scan->lighting.light_ahead = STILL_LIGHT_AHEAD;
        change.damage = relight(scan);
    }
    return change;
}

/* Returns how long the virtual cursor will stay away. */
static double step_virtual_pool(struct scan_animation *scan, const struct animation_input *input)
{
    const struct scan_settings *settings = &scan->art->settings;
    double calm = MIN(input->age - scan->scan_start - settings->entrance_seconds,
                      input->pointers->away_seconds);
    struct drift drift = {.rest = INFINITY};
    if (input->pointers->virtual_cursor)
        drift = drift_at(calm, scan->art->text, scan->art->pool_shape.reach, settings->trail_life);

    struct pointer cursor = {drift.present, !scan->drifting, drift.position};
    scan->drifting = drift.present;
    pool_step(&scan->lighting.pools[VIRTUAL_POOL], &scan->art->pool_shape, &cursor, input);
    return drift.rest;
}

static struct animation_change step(struct animation *animation,
                                    const struct animation_input *input)
{
    struct scan_animation *scan = (struct scan_animation *)animation;
    struct lighting *lighting = &scan->lighting;
    if (animation->artwork->still)
        return step_still(scan);

    if (input->pointers->tapped)
        scan->scan_start = input->age;
    float progress = (input->age - scan->scan_start) / scan->art->settings.entrance_seconds;
    lighting->band = band_during_scan(scan, progress);
    lighting->shimmer[0] = phase_at(input->clock, 2);
    lighting->shimmer[1] = phase_at(input->clock, 3.7);
    lighting->wobble = wobble_at(input->clock);

    for (int i = 0; i < MAX_POINTERS; i++)
        pool_step(&lighting->pools[i], &scan->art->pool_shape, &input->pointers->slots[i], input);
    double rest = step_virtual_pool(scan, input);
    bool moving = progress < 1 || input->pointers->first >= 0;
    for (int i = 0; i < POOL_COUNT; i++)
        moving |= lighting->pools[i].lamp_count > 0;
    return (struct animation_change){relight(scan), moving ? 0 : rest};
}

static void stop(struct animation *animation)
{
    struct scan_animation *scan = (struct scan_animation *)animation;
    scan_finish_gl(scan);
    spray_finish(&scan->spray);
    g_free(scan);
}

const struct effect PIXEL_SCAN = {
    .name = "pixel-scan",
    .settings = SCAN_SETTINGS,
    .settings_size = sizeof(struct scan_settings),
    .check = check,
    .prepare = prepare,
    .prepare_warm_up = prepare_warm_up,
    .upload = upload,
    .discard = discard,
    .start = start,
    .step = step,
    .draw = scan_draw,
    .stop = stop,
};
