#include "effects/kiosk/controls.h"

#include "effects/gl/quad.h"

static const char PLATE_FRAGMENT[] = {
#include "shaders/plate.frag.inc"
};
static const struct program PLATE = {"plate", QUAD_VERTEX_SHADER, PLATE_FRAGMENT, BLEND_OVER, NULL};

static const float RING = 0.007f;   /* of the screen's shorter side */
static const float STROKE = 0.062f; /* of an icon's disc */
enum { MOST_DOTS = 8 };

/* Each is one line through these points, in shares of the disc from its centre. */
static const struct {
    int count;
    struct point points[10];
} ICONS[] = {
    [ICON_HOME] = {10,
                   {{-0.2f, -0.04f},
                    {0, -0.22f},
                    {0.2f, -0.04f},
                    {0.2f, 0.19f},
                    {0.07f, 0.19f},
                    {0.07f, 0.04f},
                    {-0.07f, 0.04f},
                    {-0.07f, 0.19f},
                    {-0.2f, 0.19f},
                    {-0.2f, -0.04f}}},
    [ICON_BACK] = {5, {{-0.04f, -0.17f}, {-0.21f, 0}, {0.21f, 0}, {-0.21f, 0}, {-0.04f, 0.17f}}},
    [ICON_PREVIOUS] = {3, {{0.06f, -0.18f}, {-0.12f, 0}, {0.06f, 0.18f}}},
    [ICON_NEXT] = {3, {{-0.06f, -0.18f}, {0.12f, 0}, {-0.06f, 0.18f}}},
};

struct controls_artwork {
    struct artwork artwork;
    int side; /* the screen's shorter */
};

struct controls_animation {
    struct animation animation;
    struct controls_view view;
    int side, ring;
};

static struct artwork *prepare(const struct artwork_request *request, GError **error G_GNUC_UNUSED)
{
    struct controls_artwork *art = g_new(struct controls_artwork, 1);
    *art = (struct controls_artwork){{.effect = &CONTROLS_EFFECT},
                                     MIN(request->width, request->height)};
    return &art->artwork;
}

static struct artwork *prepare_warm_up(void)
{
    return prepare(&(struct artwork_request){.width = WARM_UP_SIZE, .height = WARM_UP_SIZE}, NULL);
}

static void discard(struct artwork *artwork)
{
    g_free(artwork);
}

static struct animation *start(const struct artwork *artwork, struct gpu *gpu G_GNUC_UNUSED)
{
    struct controls_animation *controls = g_new(struct controls_animation, 1);
    int side = ((const struct controls_artwork *)artwork)->side;
    *controls = (struct controls_animation){
        .animation.artwork = artwork, .side = side, .ring = MAX(lroundf(RING * side), 2)};
    return &controls->animation;
}

static struct animation_change step(struct animation *animation,
                                    const struct animation_input *input)
{
    static const struct controls_view WARM_UP = {
        .count = 1, .boxes = {{0, 0, 9, 9}}, .icons = {ICON_NEXT}};
    struct controls_animation *controls = (struct controls_animation *)animation;
    const struct controls_view *view = input->controls ?: &WARM_UP;
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bytes are all that is asked */
    if (memcmp(view, &controls->view, sizeof *view) == 0)
        return (struct animation_change){.rest = INFINITY};
    struct box before = animation->bounds;
    controls->view = *view;
    animation->bounds = view->places > 1 ? box_grown(view->mark, 1) : (struct box){0};
    for (int i = 0; i < view->count; i++)
        if (view->icons[i] || i == view->pressed || i == view->focused)
            animation->bounds =
                box_union(animation->bounds, box_grown(view->boxes[i], 2 * controls->ring + 2));
    return (struct animation_change){box_union(before, animation->bounds), INFINITY};
}

struct plate {
    struct point centre, half_size;
    float radius, angle;
    float thickness; /* of its outline; 0 to fill it */
};

static void draw_plate(const struct view *view, struct plate plate, struct color color,
                       float opacity)
{
    gpu_use(view->gpu, &PLATE);
    gpu_set_point(view->gpu, "half_size", plate.half_size);
    gpu_set_float(view->gpu, "radius", plate.radius);
    gpu_set_float(view->gpu, "thickness", plate.thickness ?: G_MAXINT16);
    gpu_set_float(view->gpu, "opacity", opacity);
    gpu_set_color(view->gpu, "fill", color);
    struct point half = {plate.half_size.x + 1, plate.half_size.y + 1};
    float cosine = cosf(plate.angle), sine = sinf(plate.angle);
    const struct matrix turned = {
        {{cosine, -sine, plate.centre.x}, {sine, cosine, plate.centre.y}, {0, 0, 1}}};
    quad_draw(
        view->gpu,
        matrix_chain(matrix_chain(matrix_placing(-half.x, -half.y, 2 * half.x, 2 * half.y), turned),
                     view->to_clip));
}

static void draw_line(const struct view *view, struct point from, struct point to, float width,
                      struct color color, float opacity)
{
    draw_plate(view,
               (struct plate){point_lerp(from, to, 0.5f),
                              {(point_distance(from, to) + width) / 2, width / 2},
                              width / 2,
                              .angle = atan2f(to.y - from.y, to.x - from.x)},
               color, opacity);
}

static struct plate plate_around(struct box box, float radius, float beyond, float thickness)
{
    return (struct plate){box_centre(box),
                          {box_width(box) / 2.0f + beyond, box_height(box) / 2.0f + beyond},
                          radius + beyond,
                          .thickness = thickness};
}

static void draw_icon(const struct controls_view *controls, int index, const struct view *view)
{
    struct box box = controls->boxes[index];
    bool pressed = index == controls->pressed;
    float side = box_width(box), across = controls->right_to_left ? -side : side;
    draw_plate(view, plate_around(box, side / 2, 0, 0), controls->ink, pressed ? 1 : 0.14f);
    const struct point centre = box_centre(box), *points = ICONS[controls->icons[index]].points;
    for (int i = 1; i < ICONS[controls->icons[index]].count; i++)
        draw_line(
            view,
            (struct point){centre.x + points[i - 1].x * across, centre.y + points[i - 1].y * side},
            (struct point){centre.x + points[i].x * across, centre.y + points[i].y * side},
            STROKE * side, pressed ? controls->ground : controls->ink, 1);
}

/* A dot for each place, or where there are many, a knob on a track. */
static void draw_mark(const struct controls_view *controls, const struct view *view)
{
    struct point centre = box_centre(controls->mark);
    float dot = 0.15f * box_height(controls->mark), room = box_width(controls->mark) - 2 * dot;
    bool dots = controls->places <= MOST_DOTS && room > 1.3f * dot * controls->places;
    float length = dots ? MIN(room, 2.2f * dot * (controls->places - 1)) : MAX(room, 0);
    float half = controls->right_to_left ? -length / 2 : length / 2;
    struct point first = {centre.x - half, centre.y}, last = {centre.x + half, centre.y};
    if (!dots)
        draw_line(view, first, last, dot / 3, controls->ink, 0.3f);
    for (int i = dots ? 0 : controls->place; i <= (dots ? controls->places - 1 : controls->place);
         i++) {
        struct point at = point_lerp(first, last, (float)i / (controls->places - 1));
        draw_line(view, at, at, dot, controls->ink, i == controls->place ? 1 : 0.3f);
    }
}

static void draw(const struct animation *animation, const struct view *view)
{
    const struct controls_animation *state = (const struct controls_animation *)animation;
    const struct controls_view *controls = &state->view;
    float ring = state->ring;
    for (int i = 0; i < controls->count; i++) {
        struct box box = controls->boxes[i];
        float radius = controls->icons[i] ? box_width(box) / 2.0f : button_radius(box, state->side);
        if (controls->icons[i])
            draw_icon(controls, i, view);
        else if (i == controls->pressed)
            draw_plate(view, plate_around(box, radius, 0, 0), controls->ground, 0.35f);
        if (i != controls->focused && (i != controls->pressed || controls->icons[i]))
            continue;
        /* On a band of the ground, so that it shows over a picture too. */
        draw_plate(view, plate_around(box, radius, 2 * ring + 1, 2 * ring + 1), controls->ground,
                   1);
        draw_plate(view, plate_around(box, radius, 2 * ring, ring), controls->ink, 1);
    }
    if (controls->places > 1 && box_width(controls->mark) > box_height(controls->mark) / 2)
        draw_mark(controls, view);
}

static void stop(struct animation *animation)
{
    g_free(animation);
}

const struct effect CONTROLS_EFFECT = {.name = "controls",
                                       .prepare = prepare,
                                       .prepare_warm_up = prepare_warm_up,
                                       .discard = discard,
                                       .start = start,
                                       .step = step,
                                       .draw = draw,
                                       .stop = stop};
