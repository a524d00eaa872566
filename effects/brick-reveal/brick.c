/* Brick reveal: a restyled picture on a floating tile peels away where a pointer has been.
 * An owner's picture is then revealed: the patch floods the tile, which settles flat and rests. */
#include "effects/brick-reveal/brick.h"

#include "effects/gl/quad.h"

static const float VIEWING_DISTANCE = 2.7f; /* in the tile's longer sides */

/* What is left of a tilt or a lean as the reveal goes on. */
static struct point settled(const struct brick_animation *brick, struct point lean)
{
    float left = smoothstep(1, 0, brick->revealed);
    return (struct point){lean.x * left, lean.y * left};
}

/* The side that the cursor is on sinks away, as if pressed. */
static struct matrix tilted(const struct brick_animation *brick)
{
    struct point degrees =
        brick->art->framed ? settled(brick, brick->cursors.tilt) : (struct point){0, 0};
    float across = degrees.x * G_PI / 180, down = degrees.y * G_PI / 180;
    float distance = VIEWING_DISTANCE * MAX(brick->frame.tile_size.x, brick->frame.tile_size.y);
    /* Two turns shear one axis; the shorter, so that a long tile doesn't seesaw. */
    bool wide = brick->frame.tile_size.x >= brick->frame.tile_size.y;
    float shear = -sinf(across) * sinf(down);
    struct matrix turned = {{
        {cosf(across), wide ? shear : 0, 0},
        {wide ? 0 : shear, cosf(down), 0},
        {sinf(across) / distance, sinf(down) / distance, 1},
    }};
    float side = brick->frame.side;
    struct box tile = brick->art->tile;
    return matrix_chain(turned, matrix_placing((tile.left + tile.right) / 2.0f,
                                               (tile.top + tile.bottom) / 2.0f, side, side));
}

static struct color glow_of(const struct brick_artwork *art, enum style style)
{
    const struct brick_settings *settings = &art->settings;
    const struct color glows[STYLE_COUNT] = {
        [STYLE_BRICKS] = settings->bricks_glow,
        [STYLE_BLOCKS] = settings->blocks_glow,
        [STYLE_TOON] = settings->toon_glow,
        [STYLE_PLAIN] = color_lerp(art->artwork.ground, (struct color){1, 1, 1}, 0.5f),
    };
    return glows[style];
}

static struct box tile_bounds(const struct frame *frame)
{
    struct point corner = {frame->tile_size.x / 2, frame->tile_size.y / 2};
    return matrix_bounds(frame->tile_to_card, (struct point){-corner.x, -corner.y}, corner);
}

static void pose(struct brick_animation *brick)
{
    brick->frame.tile_to_card = tilted(brick);
    frame_lean_glow(&brick->frame, settled(brick, brick->cursors.glow_lean));
    brick->animation.covered = brick->animation.bounds =
        brick->art->framed ? frame_bounds(&brick->frame) : tile_bounds(&brick->frame);
    struct color glow = color_lerp(glow_of(brick->art, brick->style.from),
                                   glow_of(brick->art, brick->style.to), brick->style.amount);
    brick->frame.color = color_lerp(glow, brick->art->own_glow, smoothstep(0, 1, brick->revealed));
}

/* Over the same picture there is nothing to peel. */
static float relief_of(const struct brick_animation *brick)
{
    const struct style_mix *style = &brick->style;
    return lerp(style->from != brick->in_patch, style->to != brick->in_patch, style->amount);
}

static bool is_still(const struct brick_artwork *art)
{
    bool plain = true;
    for (int i = 0; i < art->reveal.styles.count; i++)
        plain &= art->reveal.styles.items[i] == STYLE_PLAIN;
    return plain && (!art->framed || art->reveal.end == 0);
}

static void discard(struct artwork *artwork)
{
    struct brick_artwork *art = (struct brick_artwork *)artwork;
    for (int i = 0; i < STYLE_COUNT; i++)
        image_finish(&art->pictures[i]);
    g_free(art);
}

/* Fills in all but the reveal and the pictures, which it has already. */
static struct artwork *complete(struct brick_artwork *art, const struct artwork_request *request)
{
    const struct layer_context *context = &request->context;
    cairo_surface_t *plain = art->pictures[STYLE_PLAIN].pixels;
    art->settings = *(const struct brick_settings *)request->settings;
    art->framed = !context->edge_to_edge;
    art->own_glow = reveal_glow(plain, context->ground);
    art->artwork = (struct artwork){&BRICK_REVEAL, context->ground,
                                    .entrance = isinf(art->reveal.end) ? 0 : art->reveal.end,
                                    .still = request->reduced_motion || is_still(art)};
    for (int i = 0; i < STYLE_COUNT; i++)
        art->artwork.bytes += image_bytes(&art->pictures[i]);
    /* On whole pixels, so that a tile lying flat is not resampled. */
    art->tile = box_placed(cairo_image_surface_get_width(plain),
                           cairo_image_surface_get_height(plain), context->focus, context->area);
    return &art->artwork;
}

static struct artwork *prepare(const struct artwork_request *request, GError **error)
{
    struct brick_artwork *art = g_new0(struct brick_artwork, 1);
    art->reveal = reveal_plan(request);
    if (pictures_prepare(art->pictures, request, &art->reveal.styles, error))
        return complete(art, request);
    discard(&art->artwork);
    return NULL;
}

static struct artwork *prepare_warm_up(void)
{
    static const struct brick_settings SETTINGS = {
        .style_hold = 0.5, .style_fade = 1, .trail_size = 0.3};
    const int size = WARM_UP_SIZE;
    struct brick_artwork *art = g_new0(struct brick_artwork, 1);
    art->reveal = (struct reveal){1, 3, {2, {STYLE_BRICKS, STYLE_PLAIN}}};
    art->pictures[STYLE_BRICKS].pixels = cairo_image_surface_create(CAIRO_FORMAT_RGB24, size, size);
    art->pictures[STYLE_PLAIN].pixels = cairo_image_surface_create(CAIRO_FORMAT_RGB24, size, size);
    return complete(art, &(struct artwork_request){&SETTINGS, .width = size, .height = size});
}

static bool upload(struct artwork *artwork)
{
    struct brick_artwork *art = (struct brick_artwork *)artwork;
    for (int i = 0; i < STYLE_COUNT; i++)
        if (!image_upload(&art->pictures[i], GL_LINEAR))
            return false;
    return true;
}

static struct animation *start(const struct artwork *artwork, struct gpu *gpu)
{
    const struct brick_artwork *art = (const struct brick_artwork *)artwork;
    float width = art->tile.right - art->tile.left, height = art->tile.bottom - art->tile.top;
    float side = MIN(width, height);
    enum style first = art->reveal.styles.items[0];
    struct brick_animation *brick = g_new(struct brick_animation, 1);
    *brick = (struct brick_animation){
        .animation.artwork = artwork,
        .art = art,
        .gpu = gpu,
        .style = {first, first, 0},
        .in_patch = STYLE_PLAIN,
        .revealed = art->reveal.end == 0,
        .frame = {{width / side, height / side}, side, .ground = artwork->ground},
    };
    if (!artwork->still) {
        trail_init(&brick->trail, brick->frame.tile_size);
        patch_init(&brick->patch, &brick->trail);
    }
    pose(brick);
    return &brick->animation;
}

/* Returns how long the style will stay as it is. */
static double step_style(struct style_mix *style, const struct brick_artwork *art,
                         const struct animation_input *input)
{
    const struct brick_settings *settings = &art->settings;
    const struct choice_list *styles = &art->reveal.styles;
    if (styles->count == 1)
        return INFINITY;
    double age = MIN(input->age, art->reveal.start);
    double period = settings->style_hold + settings->style_fade;
    double turns = floor(age / period);
    double fading = age - turns * period - settings->style_hold;
    /* A card that is revealed may show only one style, so each showing opens with the next. */
    int turn = fmod(turns + (isinf(art->reveal.start) ? 0 : input->turn), styles->count);
    *style = (struct style_mix){styles->items[turn], styles->items[(turn + 1) % styles->count],
                                fading > 0 ? smoothstep(0, settings->style_fade, fading) : 0};
    return MAX(-fading, 0);
}

/* Returns how long the flood will stay away. It spreads from the pointer that is peeling. */
static double step_flood(struct brick_animation *brick, double age)
{
    const struct reveal *reveal = &brick->art->reveal;
    if (age <= reveal->start)
        return reveal->start - age;
    struct point origin = brick->trail.flood.origin, size = brick->frame.tile_size;
    if (brick->revealed == 0 && brick->cursors.stroke_count > 0)
        origin = (struct point){CLAMP(brick->cursors.strokes[0].to.x, -size.x / 2, size.x / 2),
                                CLAMP(brick->cursors.strokes[0].to.y, -size.y / 2, size.y / 2)};
    brick->revealed = (age - reveal->start) / (reveal->end - reveal->start);
    brick->trail.flood = reveal_flood(origin, size, brick->revealed);
    return 0;
}

/* Returns what the patch has changed. */
static struct box step_trail(struct brick_animation *brick, const struct animation_input *input)
{
    struct box before = trail_bounds(&brick->trail, brick->frame.tile_to_card);
    trail_step(&brick->trail, brick->gpu, brick->cursors.strokes, brick->cursors.stroke_count,
               input);
    return box_union(before, trail_bounds(&brick->trail, brick->frame.tile_to_card));
}

static bool is_peeling(const struct brick_animation *brick)
{
    return brick->cursors.stroke_count > 0 || !trail_is_healed(&brick->trail);
}

/* The picture stands clear, and only fingers draw on it. */
static struct animation_change step_revealed(struct brick_animation *brick,
                                             const struct animation_input *input)
{
    struct box damage = {0};
    if (brick->in_patch == STYLE_PLAIN) {
        step_style(&brick->style, brick->art, input);
        brick->in_patch = brick->style.from;
        brick->style = (struct style_mix){STYLE_PLAIN, STYLE_PLAIN, 0};
        brick->revealed = 1;
        trail_clear(&brick->trail);
        damage = brick->animation.bounds;
        pose(brick);
        damage = box_union(damage, brick->animation.bounds);
    }
    cursors_follow(&brick->cursors, brick->art->settings.trail_size,
                   matrix_invert(brick->frame.tile_to_card), input);
    damage = box_union(damage, step_trail(brick, input));
    return (struct animation_change){damage, is_peeling(brick) ? 0 : INFINITY};
}

static bool same_point(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y;
}

static struct animation_change step(struct animation *animation,
                                    const struct animation_input *input)
{
    struct brick_animation *brick = (struct brick_animation *)animation;
    struct cursors *cursors = &brick->cursors;
    if (animation->artwork->still)
        return (struct animation_change){.rest = INFINITY};
    if (input->age >= brick->art->reveal.end || brick->in_patch != STYLE_PLAIN)
        return step_revealed(brick, input);

    const struct style_mix old_style = brick->style;
    const struct point old_tilt = cursors->tilt, old_lean = cursors->glow_lean;
    const struct box old_bounds = animation->covered;

    double style_rest = step_style(&brick->style, brick->art, input);
    double cursor_rest = cursors_step(cursors, &brick->art->settings, brick->frame.tile_size,
                                      matrix_invert(brick->frame.tile_to_card), input);
    double flood_rest = step_flood(brick, input->age);
    struct box peeled = step_trail(brick, input);
    pose(brick);

    bool restyled = brick->style.from != old_style.from || brick->style.amount != old_style.amount;
    bool leant = !same_point(cursors->tilt, old_tilt) || !same_point(cursors->glow_lean, old_lean);
    struct animation_change change = {
        .rest = is_peeling(brick) ? 0 : MIN(MIN(style_rest, cursor_rest), flood_rest)};
    if (brick->art->framed && (restyled || leant || brick->revealed > 0))
        change.damage = box_union(old_bounds, animation->covered);
    else if (restyled)
        change.damage = tile_bounds(&brick->frame);
    else if (relief_of(brick) > 0)
        change.damage = peeled;
    return change;
}

static void draw(const struct animation *animation, const struct view *view)
{
    const struct brick_animation *brick = (const struct brick_animation *)animation;
    const struct style_mix *style = &brick->style;
    struct point size = brick->frame.tile_size;
    struct matrix tile_to_clip = matrix_chain(brick->frame.tile_to_card, view->to_clip);
    struct matrix picture_to_clip =
        matrix_chain(matrix_placing(-size.x / 2, -size.y / 2, size.x, size.y), tile_to_clip);

    if (style->amount > 0)
        quad_mix(view->gpu, picture_to_clip, brick->art->pictures[style->from].texture,
                 brick->art->pictures[style->to].texture, style->amount);
    else if (brick->trail.flood.radius > 0)
        patch_draw_around(&brick->patch, &brick->trail, view->gpu, tile_to_clip,
                          brick->art->pictures[style->from].texture);
    else
        quad_copy(view->gpu, picture_to_clip, brick->art->pictures[style->from].texture);
    float relief = relief_of(brick);
    if (relief > 0 && !trail_is_healed(&brick->trail))
        patch_draw(&brick->patch, &brick->trail, view->gpu, tile_to_clip,
                   brick->art->pictures[brick->in_patch].texture, relief);
    if (brick->art->framed)
        frame_draw(&brick->frame, view);
}

static void stop(struct animation *animation)
{
    struct brick_animation *brick = (struct brick_animation *)animation;
    patch_finish(&brick->patch);
    trail_finish(&brick->trail);
    g_free(brick);
}

const struct effect BRICK_REVEAL = {
    .name = "brick-reveal",
    .settings = BRICK_SETTINGS,
    .settings_size = sizeof(struct brick_settings),
    .prepare = prepare,
    .prepare_warm_up = prepare_warm_up,
    .upload = upload,
    .discard = discard,
    .start = start,
    .step = step,
    .draw = draw,
    .stop = stop,
};
