#include "app/player/builtin/still.h"

#include "effects/gl/quad.h"
#include "effects/gl/texture.h"

struct plate {
    struct card card;
    struct image picture, mark;
    struct box picture_box;
    struct box mark_box; /* about its pointer */
    struct box marks[MAX_POINTERS];
};

static struct box box_of(cairo_surface_t *surface, int left, int top)
{
    if (!surface)
        return (struct box){0};
    return (struct box){left, top, left + cairo_image_surface_get_width(surface),
                        top + cairo_image_surface_get_height(surface)};
}

struct card *plate_create(const struct effect *effect, cairo_surface_t *picture,
                          struct point corner, cairo_surface_t *mark, struct point hotspot)
{
    struct plate *plate = g_new(struct plate, 1);
    *plate = (struct plate){
        .card.effect = effect,
        .picture.pixels = picture,
        .mark.pixels = mark,
        .picture_box = box_of(picture, corner.x, corner.y),
        .mark_box = box_of(mark, -hotspot.x, -hotspot.y),
    };
    return &plate->card;
}

bool plate_upload(struct card *card, struct gpu *gpu G_GNUC_UNUSED)
{
    struct plate *plate = (struct plate *)card;
    return image_upload(&plate->picture, GL_LINEAR) && image_upload(&plate->mark, GL_LINEAR);
}

struct card_change plate_step(struct card *card, const struct card_input *input)
{
    struct plate *plate = (struct plate *)card;
    struct card_change change = {.rest = INFINITY};
    for (int i = 0; plate->mark.texture && i < MAX_POINTERS; i++) {
        const struct pointer *pointer = &input->pointers->slots[i];
        int x = pointer->position.x, y = pointer->position.y;
        struct box mark = {0}, about = plate->mark_box;
        if (pointer->present)
            mark = (struct box){x + about.left, y + about.top, x + about.right, y + about.bottom};
        if (memcmp(&mark, &plate->marks[i], sizeof mark) != 0)
            change.damage = box_union(change.damage, box_union(mark, plate->marks[i]));
        plate->marks[i] = mark;
    }
    return change;
}

static void draw_image(const struct image *image, struct box box, const struct view *view)
{
    if (!box_is_empty(box))
        quad_overlay(view->gpu, matrix_chain(matrix_of_box(box), view->to_clip), image->texture);
}

void plate_draw(const struct card *card, const struct view *view)
{
    const struct plate *plate = (const struct plate *)card;
    draw_image(&plate->picture, plate->picture_box, view);
    for (int i = 0; i < MAX_POINTERS; i++)
        draw_image(&plate->mark, plate->marks[i], view);
}

void plate_destroy(struct card *card)
{
    struct plate *plate = (struct plate *)card;
    image_finish(&plate->picture);
    image_finish(&plate->mark);
    g_free(plate);
}

cairo_t *plate_begin_painting(int width, int height)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *cairo = cairo_create(surface);
    cairo_surface_destroy(surface);
    return cairo;
}

cairo_surface_t *plate_end_painting(cairo_t *cairo)
{
    cairo_surface_t *surface = cairo_surface_reference(cairo_get_target(cairo));
    cairo_destroy(cairo);
    return surface;
}
