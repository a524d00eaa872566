#include "effects/builtin/still.h"

#include "effects/gl/quad.h"
#include "effects/gl/texture.h"

struct still {
    struct artwork artwork;
    struct image picture, mark;
    struct box picture_box;
    struct box mark_box; /* about its pointer */
};

struct marks {
    struct animation animation;
    struct box boxes[MAX_POINTERS];
};

static struct box box_of(cairo_surface_t *surface, int left, int top)
{
    if (!surface)
        return (struct box){0};
    return (struct box){left, top, left + cairo_image_surface_get_width(surface),
                        top + cairo_image_surface_get_height(surface)};
}

struct artwork *still_create(const struct effect *effect, cairo_surface_t *picture,
                             struct point corner, cairo_surface_t *mark, struct point hotspot)
{
    struct still *still = g_new(struct still, 1);
    *still = (struct still){
        .artwork = {effect, .still = !mark},
        .picture.pixels = picture,
        .mark.pixels = mark,
        .picture_box = box_of(picture, corner.x, corner.y),
        .mark_box = box_of(mark, -hotspot.x, -hotspot.y),
    };
    still->artwork.bytes = image_bytes(&still->picture) + image_bytes(&still->mark);
    return &still->artwork;
}

struct artwork *still_create_placed(const struct effect *effect, cairo_surface_t *picture,
                                    const struct layer_context *context)
{
    struct box box =
        box_placed(cairo_image_surface_get_width(picture), cairo_image_surface_get_height(picture),
                   context->focus, context->area);
    return still_create(effect, picture, (struct point){box.left, box.top}, NULL,
                        (struct point){0, 0});
}

bool still_upload(struct artwork *artwork)
{
    struct still *still = (struct still *)artwork;
    return image_upload(&still->picture, GL_LINEAR) && image_upload(&still->mark, GL_LINEAR);
}

void still_discard(struct artwork *artwork)
{
    struct still *still = (struct still *)artwork;
    image_finish(&still->picture);
    image_finish(&still->mark);
    g_free(still);
}

struct animation *still_start(const struct artwork *artwork, struct gpu *gpu G_GNUC_UNUSED)
{
    struct marks *marks = g_new0(struct marks, 1);
    marks->animation.artwork = artwork;
    marks->animation.bounds = ((const struct still *)artwork)->picture_box;
    return &marks->animation;
}

struct animation_change still_step(struct animation *animation, const struct animation_input *input)
{
    const struct still *still = (const struct still *)animation->artwork;
    struct box *boxes = ((struct marks *)animation)->boxes;
    struct animation_change change = {.rest = INFINITY};
    animation->bounds = still->picture_box;
    for (int i = 0; still->mark.texture && i < MAX_POINTERS; i++) {
        const struct pointer *pointer = &input->pointers->slots[i];
        struct box mark = {0};
        if (pointer->present)
            mark = box_moved(still->mark_box, pointer->position.x, pointer->position.y);
        if (!box_equal(mark, boxes[i]))
            change.damage = box_union(change.damage, box_union(mark, boxes[i]));
        boxes[i] = mark;
        animation->bounds = box_union(animation->bounds, mark);
    }
    return change;
}

static void draw_image(const struct image *image, struct box box, const struct view *view)
{
    if (!box_is_empty(box))
        quad_overlay(view->gpu, matrix_chain(matrix_of_box(box), view->to_clip), image->texture);
}

void still_draw(const struct animation *animation, const struct view *view)
{
    const struct still *still = (const struct still *)animation->artwork;
    draw_image(&still->picture, still->picture_box, view);
    for (int i = 0; i < MAX_POINTERS; i++)
        draw_image(&still->mark, ((const struct marks *)animation)->boxes[i], view);
}

void still_stop(struct animation *animation)
{
    g_free(animation);
}

cairo_t *still_begin_painting(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

cairo_surface_t *still_end_painting(cairo_t *cairo)
{
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cairo));
    cairo_destroy(cairo);
    return surface;
}

void still_round_rectangle(cairo_t *cairo, struct box box, double radius)
{
    cairo_new_sub_path(cairo);
    cairo_arc(cairo, box.right - radius, box.bottom - radius, radius, 0, G_PI / 2);
    cairo_arc(cairo, box.left + radius, box.bottom - radius, radius, G_PI / 2, G_PI);
    cairo_arc(cairo, box.left + radius, box.top + radius, radius, G_PI, 3 * G_PI / 2);
    cairo_arc(cairo, box.right - radius, box.top + radius, radius, 3 * G_PI / 2, 2 * G_PI);
    cairo_close_path(cairo);
}
