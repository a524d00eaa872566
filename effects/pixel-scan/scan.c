/* Pixel scan: a band assembles the words out of a spray of squares, then a pool of them follows
 * each pointer. */
#include "effects/pixel-scan/scan.h"

#include "effects/pixel-scan/drift.h"
#include "effects/pixel-scan/ink.h"
#include "effects/pixel-scan/words.h"

static const float LATTICE_FONT_SIZE = 0.12f; /* of the width; under it the lattices shrink too */
static const float POOL_REACH = 0.8f;         /* of spot_radius */
static const float WAKE_STEP = 3.0f / 1344;   /* of the width */
static const float BODY_DELAY = 0.35f;        /* of the entrance */
static const float STILL_LIGHT_AHEAD = 0.9f;
/* In band widths: how far ahead of a cell the band is when it shows, and past it when it is out. */
static const float LEAD_IN = 1.7f, LEAD_OUT = 1.9f;
/* The eased band slows to a stop this far short of the last cell, among the last letter's, and
 * they die down where it stands. Eased to their very end, it would idle for a third of its time. */
static const float STOP_SHORT = 0.9f, DYING_DOWN_FROM = 0.62f;

static void init_part(struct scan_artwork *art, int which, struct painted painted, float half_width)
{
    if (!painted.pixels)
        return;
    struct scan_part *part = &art->parts[which];
    *part = (struct scan_part){painted.box, .type.pixels = painted.pixels, .lines = painted.lines,
                               .blended = which == BODY || art->with_picture};
    lattices_init(&part->lattices, painted.pixels,
                  (struct point){painted.box.left, painted.box.top}, half_width, art->settings.mode,
                  which == BODY);
    art->artwork.bytes +=
        image_bytes(&part->type) + part->lattices.cells->len * sizeof(struct scan_cell);
}

static struct artwork *create(const struct artwork_request *request, const struct words *words)
{
    const struct scan_settings *settings = request->settings;
    const struct layer_context *context = &request->context;
    float half_width = request->width / 2.0f, headline_size = words->headline_size;
    struct scan_artwork *art = g_new(struct scan_artwork, 1);
    *art = (struct scan_artwork){
        .artwork = {&PIXEL_SCAN, context->ground, .entrance = settings->entrance_seconds,
                    .still = request->reduced_motion},
        .settings = *settings,
        .pool_shape = {POOL_REACH * settings->spot_radius * half_width, WAKE_STEP * request->width,
                       settings->trail_life},
        .with_picture = context->pairing != PAIRING_NONE,
        .live = context->live,
    };
    art->artwork.holds = art->with_picture || words->body.pixels || context->in_kiosk || art->live;
    art->settings.text = art->settings.detail = art->settings.row = NULL;
    art->settings.font = art->settings.language = NULL;
    init_part(art, HEADLINE, words->headline,
              MIN(half_width, headline_size / LATTICE_FONT_SIZE / 2));
    init_part(art, BODY, words->body, words->body_size / LATTICE_FONT_SIZE / 2);
    struct box all = box_union(words->headline.box, words->body.box);
    if (context->pairing == PAIRING_OVER && !box_is_empty(all)) {
        struct painted shade = ink_shade(words->ink, all, request->width, request->height);
        art->shade.pixels = shade.pixels;
        art->shade_box = shade.box;
    }
    return &art->artwork;
}

static struct artwork *prepare(const struct artwork_request *request, GError **error)
{
    struct words words;
    return words_paint(&words, request, error) ? create(request, &words) : NULL;
}

static struct artwork *prepare_warm_up(void)
{
    static const struct scan_settings SETTINGS = {
        .entrance_seconds = 2, .spot_radius = 1, .trail_life = 1};
    const int size = WARM_UP_SIZE;
    cairo_surface_t *block = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
    memset(cairo_image_surface_get_data(block), 0xff, (size_t)size * size * 4);
    const struct painted part = {cairo_surface_reference(block), .box = {0, 0, size, size}};
    return create(&(struct artwork_request){.settings = &SETTINGS, .width = size, .height = size},
                  &(struct words){part, part, .headline_size = size, .body_size = size});
}

static bool upload(struct artwork *artwork)
{
    struct scan_artwork *art = (struct scan_artwork *)artwork;
    return image_upload(&art->parts[HEADLINE].type, GL_NEAREST) &&
           image_upload(&art->parts[BODY].type, GL_NEAREST) && image_upload(&art->shade, GL_LINEAR);
}

static void discard(struct artwork *artwork)
{
    struct scan_artwork *art = (struct scan_artwork *)artwork;
    for (struct scan_part *part = art->parts; part < art->parts + PART_COUNT; part++) {
        image_finish(&part->type);
        g_clear_pointer(&part->lines, g_array_unref);
        if (part->lattices.cells)
            lattices_finish(&part->lattices);
    }
    image_finish(&art->shade);
    g_free(art);
}

static struct animation *start(const struct artwork *artwork, struct gpu *gpu G_GNUC_UNUSED)
{
    const struct scan_artwork *art = (const struct scan_artwork *)artwork;
    struct scan_animation *scan = g_new0(struct scan_animation, 1);
    scan->animation = (struct animation){artwork, .bounds = art->shade_box};
    scan->art = art;
    for (int i = 0; i < PART_COUNT; i++) {
        const struct scan_part *part = &art->parts[i];
        if (box_is_empty(part->box))
            continue;
        /* A square with its lean and its halo stays within a pitch of its ink. */
        scan->animation.bounds = box_union(
            scan->animation.bounds, box_grown(part->box, ceilf(part->lattices.each[0].pitch) + 2));
        scan->parts[i] = (struct scan_showing){part, .lighting.band = -INFINITY};
        spray_init(&scan->parts[i].spray, &part->lattices, &art->settings);
        scan_init_gl(&scan->parts[i]);
    }
    return &scan->animation;
}

static float band_at(const struct scan_part *part, float travelled, float died_down)
{
    float start = part->lattices.first_moment - LEAD_IN * BAND_WIDTH;
    float stop = part->lattices.last_moment - STOP_SHORT * BAND_WIDTH;
    return lerp(start, stop, travelled) + died_down * (STOP_SHORT + LEAD_OUT) * BAND_WIDTH;
}

static float band_during_scan(const struct scan_part *part, float progress)
{
    if (progress >= 1 || progress < 0)
        return copysignf(INFINITY, progress);
    float dying = clamp01((progress - DYING_DOWN_FROM) / (1 - DYING_DOWN_FROM));
    return band_at(part, 1 - (1 - progress) * (1 - progress), dying * dying);
}

static struct box relight(struct scan_showing *scan)
{
    struct box damage = spray_update(&scan->spray, &scan->part->lattices, &scan->lighting);
    if (!box_is_empty(damage))
        scan_upload_spray(scan);
    return damage;
}

static void set_shimmer(struct scan_showing *scan, double clock)
{
    scan->lighting.shimmer[0] = phase_at(clock, 2);
    scan->lighting.shimmer[1] = phase_at(clock, 3.7);
}

static void move_band(struct scan_showing *scan, float progress, double clock)
{
    scan->lighting.band = band_during_scan(scan->part, progress);
    set_shimmer(scan, clock);
}

/* For a part that pointers don't light, and so has nothing to work out once it is solid. */
static struct animation_change step_band(struct scan_showing *scan, float progress, double clock)
{
    if (!scan->part || scan->lighting.band == INFINITY)
        return (struct animation_change){.rest = INFINITY};
    move_band(scan, progress, clock);
    return (struct animation_change){progress < 0 ? (struct box){0} : relight(scan),
                                     progress < 1 ? 0 : INFINITY};
}

/* A lone headline's still never finishes its scan, so the cells ahead of the band are lit too, for
 * it to be read. */
static struct animation_change step_still(struct scan_showing *scan, float progress)
{
    struct animation_change change = {.rest = INFINITY};
    if (scan->lighting.light_ahead == 0) {
        scan->lighting.band = band_at(scan->part, progress, progress);
        scan->lighting.light_ahead = STILL_LIGHT_AHEAD;
        change.damage = relight(scan);
    }
    return change;
}

/* Returns how long the virtual cursor will stay away. */
static double step_virtual_pool(struct scan_animation *scan, const struct animation_input *input)
{
    const struct scan_artwork *art = scan->art;
    double calm = MIN(input->age - scan->scan_start - art->settings.entrance_seconds,
                      input->pointers->away_seconds);
    struct drift drift = {.rest = INFINITY};
    if (input->pointers->virtual_cursor && !art->with_picture && !art->live)
        drift = drift_at(calm, art->parts[HEADLINE].box, art->pool_shape.reach,
                         art->settings.trail_life);

    struct pointer cursor = {drift.present, !scan->drifting, drift.position};
    scan->drifting = drift.present;
    pool_step(&scan->parts[HEADLINE].lighting.pools[VIRTUAL_POOL], &art->pool_shape, &cursor,
              input);
    return drift.rest;
}

/* Someone who plays with a picture has not asked for its headline again. */
static bool is_tapped(const struct scan_artwork *art, const struct pointers *pointers)
{
    return pointers->tapped &&
           (!art->with_picture ||
            (pointers->first >= 0 &&
             box_overlaps(box_around(pointers->slots[pointers->first].position, 1),
                          art->parts[HEADLINE].box)));
}

static struct animation_change step_headline(struct scan_animation *scan,
                                             const struct animation_input *input)
{
    struct scan_showing *headline = &scan->parts[HEADLINE];
    struct lighting *lighting = &headline->lighting;
    if (is_tapped(scan->art, input->pointers))
        scan->scan_start = input->age;
    float progress = (input->age - scan->scan_start) / scan->art->settings.entrance_seconds;
    move_band(headline, progress, input->clock);
    lighting->wobble = wobble_at(input->clock);

    for (int i = 0; i < MAX_POINTERS; i++)
        pool_step(&lighting->pools[i], &scan->art->pool_shape, &input->pointers->slots[i], input);
    double rest = step_virtual_pool(scan, input);
    bool moving = progress < 1 || input->pointers->first >= 0;
    for (int i = 0; i < POOL_COUNT; i++)
        moving |= lighting->pools[i].lamp_count > 0;
    return (struct animation_change){relight(headline), moving ? 0 : rest};
}

static struct animation_change join(struct animation_change a, struct animation_change b)
{
    return (struct animation_change){box_union(a.damage, b.damage), MIN(a.rest, b.rest)};
}

static struct animation_change step_parts(struct scan_animation *scan,
                                          const struct animation_input *input)
{
    const struct artwork *artwork = &scan->art->artwork;
    struct scan_showing *headline = &scan->parts[HEADLINE];
    const struct scan_settings *settings = &scan->art->settings;
    bool still = artwork->still;
    struct animation_change first = !headline->part || (still && artwork->holds)
                                        ? step_band(headline, 1, 0)
                                    : still ? step_still(headline, settings->still_progress)
                                            : step_headline(scan, input);
    float delay = headline->part ? BODY_DELAY : 0;
    float progress = (input->age / settings->entrance_seconds - delay) / (1 - BODY_DELAY);
    return join(first, step_band(&scan->parts[BODY], still ? 1 : progress, input->clock));
}

static struct animation_change step_rescan(struct scan_showing *scan,
                                           const struct animation_input *input)
{
    if (!scan->rescan.moments)
        return (struct animation_change){.rest = INFINITY};
    bool goes_on = rescan_step(&scan->rescan, &scan->lighting, input->age);
    set_shimmer(scan, input->clock);
    return (struct animation_change){relight(scan), goes_on ? 0 : INFINITY};
}

static struct animation_change step(struct animation *animation,
                                    const struct animation_input *input)
{
    struct scan_animation *scan = (struct scan_animation *)animation;
    struct animation_change change = step_parts(scan, input);
    for (int i = 0; i < PART_COUNT; i++)
        change = join(change, step_rescan(&scan->parts[i], input));
    return change;
}

static struct box take_over_part(struct scan_showing *scan, const struct scan_showing *old,
                                 double age, bool rescans)
{
    if (!scan->part)
        return old->part ? box_union(old->part->box, old->spray.lit) : (struct box){0};
    struct box damage =
        rescan_init(&scan->rescan, scan->part, &old->rescan, old->part, age, rescans);
    if (!old->part)
        return damage;
    scan->lighting = old->lighting;
    rescan_step(&scan->rescan, &scan->lighting, age);
    relight(scan);
    /* Under a band or a pool, the new lattices light other pixels than the old ones did. */
    if (old->lighting.band != INFINITY || old->rescan.moments || !box_is_empty(old->spray.lit) ||
        !box_is_empty(scan->spray.lit))
        damage = box_union(box_union(damage, box_union(old->part->box, scan->part->box)),
                           box_union(old->spray.lit, scan->spray.lit));
    return damage;
}

static struct box take_over(struct animation *animation, const struct animation *before, double age,
                            bool noticeably)
{
    struct scan_animation *scan = (struct scan_animation *)animation;
    const struct scan_animation *old = (const struct scan_animation *)before;
    scan->scan_start = old->scan_start;
    struct box damage = {0};
    if (!box_equal(scan->art->shade_box, old->art->shade_box) ||
        (scan->art->shade.texture && scan->art->shade_box.top == 0))
        damage = box_union(scan->art->shade_box, old->art->shade_box);
    for (int i = 0; i < PART_COUNT; i++)
        damage = box_union(damage, take_over_part(&scan->parts[i], &old->parts[i], age,
                                                  noticeably && !animation->artwork->still));
    return damage;
}

static void stop(struct animation *animation)
{
    struct scan_animation *scan = (struct scan_animation *)animation;
    for (struct scan_showing *part = scan->parts; part < scan->parts + PART_COUNT; part++) {
        if (!part->part)
            continue;
        scan_finish_gl(part);
        spray_finish(&part->spray);
        rescan_finish(&part->rescan);
    }
    g_free(scan);
}

const struct effect PIXEL_SCAN = {
    .name = "pixel-scan",
    .settings = SCAN_SETTINGS,
    .settings_size = sizeof(struct scan_settings),
    .check = words_check,
    .prepare = prepare,
    .prepare_warm_up = prepare_warm_up,
    .upload = upload,
    .discard = discard,
    .start = start,
    .take_over = take_over,
    .step = step,
    .draw = scan_draw,
    .stop = stop,
};
