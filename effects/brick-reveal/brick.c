/* Brick reveal: a restyled picture on a floating tile peels away where a pointer has been. */
#include "effects/brick-reveal/brick.h"

#include "effects/gl/quad.h"

extern const struct effect BRICK_REVEAL;

static const float VIEWING_DISTANCE = 2.7f; /* in the tile's longer sides */

/* The side that the cursor is on sinks away, as if pressed. */
static struct matrix tilted(const struct brick_animation *brick)
{
    struct point degrees = brick->art->framed ? brick->cursors.tilt : (struct point){0, 0};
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

static struct color glow_of(const struct brick_settings *settings, enum style style)
{
    const struct color glows[STYLE_COUNT] = {
        [STYLE_BRICKS] = settings->bricks_glow,
        [STYLE_BLOCKS] = settings->blocks_glow,
        [STYLE_TOON] = settings->toon_glow,
        [STYLE_PLAIN] = color_lerp(settings->ground, (struct color){1, 1, 1}, 0.5f),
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
    frame_lean_glow(&brick->frame, brick->cursors.glow_lean);
    brick->animation.covered = brick->animation.bounds =
        brick->art->framed ? frame_bounds(&brick->frame) : tile_bounds(&brick->frame);
    brick->frame.color =
        color_lerp(glow_of(&brick->art->settings, brick->style.from),
                   glow_of(&brick->art->settings, brick->style.to), brick->style.amount);
}

/* Over the picture itself there is nothing to peel. */
static float relief_of(const struct style_mix *style)
{
    return lerp(style->from != STYLE_PLAIN, style->to != STYLE_PLAIN, style->amount);
}

static bool is_plain_poster(const struct brick_settings *settings)
{
    for (int i = 0; i < settings->styles.count; i++)
        if (settings->styles.items[i] != STYLE_PLAIN)
            return false;
    return settings->tile == TILE_SCREEN;
}

static void discard(struct artwork *artwork)
{
    struct brick_artwork *art = (struct brick_artwork *)artwork;
    for (int i = 0; i < STYLE_COUNT; i++)
        image_finish(&art->pictures[i]);
    g_free(art);
}

/* Fills in all but the pictures, which it has already. */
static struct artwork *complete(struct brick_artwork *art, const struct artwork_request *request)
{
    const struct brick_settings *settings = request->settings;
    art->artwork = (struct artwork){&BRICK_REVEAL, settings->ground,
                                    .still = request->reduced_motion || is_plain_poster(settings)};
    for (int i = 0; i < STYLE_COUNT; i++)
        art->artwork.bytes += image_bytes(&art->pictures[i]);
    art->settings = *settings;
    art->settings.picture = NULL;
    art->framed = settings->tile != TILE_SCREEN;
    int width = cairo_image_surface_get_width(art->pictures[STYLE_PLAIN].pixels);
    int height = cairo_image_surface_get_height(art->pictures[STYLE_PLAIN].pixels);
    /* On whole pixels, so that a tile lying flat is not resampled. */
    art->tile = box_moved((struct box){0, 0, width, height}, (request->width - width) / 2,
                          (request->height - height) / 2);
    return &art->artwork;
}

static struct artwork *prepare(const struct artwork_request *request, GError **error)
{
    struct brick_artwork *art = g_new0(struct brick_artwork, 1);
    if (pictures_prepare(art->pictures, request, error))
        return complete(art, request);
    discard(&art->artwork);
    return NULL;
}

static struct artwork *prepare_warm_up(void)
{
    static const struct brick_settings SETTINGS = {.styles = {2, {STYLE_BRICKS, STYLE_PLAIN}},
                                                   .style_hold = 1,
                                                   .style_fade = 1,
                                                   .trail_size = 0.3};
    const int size = WARM_UP_SIZE;
    struct brick_artwork *art = g_new0(struct brick_artwork, 1);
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
    enum style first = art->settings.styles.items[0];
    struct brick_animation *brick = g_new(struct brick_animation, 1);
    *brick = (struct brick_animation){
        .animation.artwork = artwork,
        .art = art,
        .gpu = gpu,
        .style = {first, first, 0},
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
static double step_style(struct style_mix *style, const struct brick_settings *settings, double age)
{
    const struct choice_list *styles = &settings->styles;
    if (styles->count == 1)
        return INFINITY;
    double period = settings->style_hold + settings->style_fade;
    double turns = floor(age / period);
    double fading = age - turns * period - settings->style_hold;
    int turn = fmod(turns, styles->count);
    *style = (struct style_mix){styles->items[turn], styles->items[(turn + 1) % styles->count],
                                fading > 0 ? smoothstep(0, settings->style_fade, fading) : 0};
    return MAX(-fading, 0);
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

    const struct style_mix old_style = brick->style;
    const struct point old_tilt = cursors->tilt, old_lean = cursors->glow_lean;
    const struct box old_bounds = animation->covered;

    double style_rest = step_style(&brick->style, &brick->art->settings, input->age);
    double cursor_rest = cursors_step(cursors, &brick->art->settings, brick->frame.tile_size,
                                      matrix_invert(brick->frame.tile_to_card), input);
    bool peeling =
        trail_step(&brick->trail, brick->gpu, cursors->strokes, cursors->stroke_count, input);
    pose(brick);

    bool restyled = brick->style.from != old_style.from || brick->style.amount != old_style.amount;
    bool leant = !same_point(cursors->tilt, old_tilt) || !same_point(cursors->glow_lean, old_lean);
    struct animation_change change = {.rest = peeling ? 0 : MIN(style_rest, cursor_rest)};
    if (brick->art->framed && (restyled || leant))
        change.damage = box_union(old_bounds, animation->covered);
    else if ((peeling && relief_of(&brick->style) > 0) || restyled)
        change.damage = tile_bounds(&brick->frame);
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
    else
        quad_copy(view->gpu, picture_to_clip, brick->art->pictures[style->from].texture);
    float relief = relief_of(style);
    if (relief > 0 && !trail_is_healed(&brick->trail))
        patch_draw(&brick->patch, &brick->trail, view->gpu, tile_to_clip,
                   brick->art->pictures[STYLE_PLAIN].texture, relief);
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
