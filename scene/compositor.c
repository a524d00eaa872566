#include "scene/compositor.h"

#include "effects/gl/quad.h"

/* Past this share of a target, clearing all of it beats having a tiled GPU load that part. */
static const double PARTIAL_SHARE = 0.6;
/* Software loads nothing, and clears all of a target in the time that it fills this share. */
static const double SOFTWARE_FILL_SHARE = 0.3;

/* In pixels: boxes are rounded outwards, once by the layer and once on their way to the canvas. */
static const float COVER_SLACK = 2;

/* A framebuffer, and the part of it to draw. */
struct pass {
    GLuint framebuffer;
    struct size size;
    struct region area;
};

static void forget_history(struct compositor *compositor)
{
    compositor_damage_all(compositor);
    for (int i = 0; i < DAMAGE_HISTORY; i++)
        compositor->history[i] = region_of(size_box(compositor->viewport.panel));
}

void compositor_set_viewport(struct compositor *compositor, const struct viewport *viewport)
{
    if (!size_equal(viewport->canvas, compositor->viewport.canvas) ||
        !size_equal(viewport->panel, compositor->viewport.panel))
        compositor_finish(compositor);
    compositor->viewport = *viewport;
    forget_history(compositor);
}

static void create_targets(struct compositor *compositor)
{
    struct size canvas = compositor->viewport.canvas;
    if (compositor->fading.texture)
        return;
    target_init(&compositor->fading, GL_RGBA8, canvas.width, canvas.height, GL_NEAREST);
    if (!size_equal(canvas, compositor->viewport.panel))
        target_init(&compositor->canvas, GL_RGBA8, canvas.width, canvas.height, GL_LINEAR);
}

void compositor_finish(struct compositor *compositor)
{
    target_finish(&compositor->canvas);
    target_finish(&compositor->fading);
    forget_history(compositor);
}

static struct box map_box(struct matrix matrix, struct box box, float spread)
{
    if (box_is_empty(box))
        return (struct box){0};
    return matrix_bounds(matrix, (struct point){box.left - spread, box.top - spread},
                         (struct point){box.right + spread, box.bottom + spread});
}

void compositor_damage(struct compositor *compositor, const struct layer_group *group,
                       struct box damage)
{
    struct box on_canvas = map_box(viewport_place(&compositor->viewport, group->size), damage, 0);
    region_add(&compositor->damage,
               box_intersection(on_canvas, size_box(compositor->viewport.canvas)));
}

void compositor_damage_all(struct compositor *compositor)
{
    compositor->damage = region_of(size_box(compositor->viewport.canvas));
}

static struct matrix pixels_to_clip(struct size size)
{
    return matrix_placing(-1, 1, 2.0f / size.width, -2.0f / size.height);
}

static struct matrix layer_to_canvas(const struct compositor *compositor,
                                     const struct layer_group *group, const struct layer *layer)
{
    return matrix_chain(matrix_placing(layer->box.left, layer->box.top, 1, 1),
                        viewport_place(&compositor->viewport, group->size));
}

/* Binds the pass. Returns the boxes to draw: its own, or all of the target, which it has cleared.
 */
static struct region begin(const struct compositor *compositor, const struct pass *pass,
                           struct color ground, struct box covered, bool *cleared)
{
    double whole = box_area(size_box(pass->size)), to_fill = 0;
    for (int i = 0; i < pass->area.count; i++)
        to_fill += box_area(pass->area.boxes[i]) -
                   box_area(box_intersection(pass->area.boxes[i], covered));
    /* A tiled GPU loads every tile within the bounds of what a frame draws. */
    *cleared = gpu_is_software(compositor->gpu)
                   ? to_fill >= SOFTWARE_FILL_SHARE * whole
                   : box_area(region_bounds(&pass->area)) >= PARTIAL_SHARE * whole;
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glViewport(0, 0, pass->size.width, pass->size.height);
    if (*cleared) {
        glDisable(GL_SCISSOR_TEST);
        glClearColor(ground.red, ground.green, ground.blue, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
    glEnable(GL_SCISSOR_TEST);
    return *cleared ? region_of(size_box(pass->size)) : pass->area;
}

static void scissor(const struct pass *pass, struct box box)
{
    glScissor(box.left, pass->size.height - box.bottom, box.right - box.left, box.bottom - box.top);
}

/* Lays a colour on the area, but for the hole. Not glClear: even scissored, that has a tiled GPU
 * load and store the whole target. */
static void fill_around(struct gpu *gpu, const struct pass *pass, struct box area, struct box hole,
                        struct color color, float opacity)
{
    hole = box_intersection(area, hole);
    if (box_is_empty(hole))
        hole = (struct box){area.left, area.top, area.left, area.top};
    const struct box sides[] = {
        {area.left, area.top, area.right, hole.top},
        {area.left, hole.bottom, area.right, area.bottom},
        {area.left, hole.top, hole.left, hole.bottom},
        {hole.right, hole.top, area.right, hole.bottom},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++)
        if (!box_is_empty(sides[i]))
            quad_fill(gpu, matrix_chain(matrix_of_box(sides[i]), pixels_to_clip(pass->size)), color,
                      opacity);
}

static struct box layer_bounds(const struct compositor *compositor, const struct layer_group *group,
                               const struct layer *layer)
{
    return map_box(layer_to_canvas(compositor, group, layer), layer->animation->bounds, 1);
}

static void draw_layers(const struct compositor *compositor, const struct layer_group *group,
                        struct box area)
{
    struct size canvas = compositor->viewport.canvas;
    for (const struct layer *layer = group->layers; layer < group->layers + group->count; layer++) {
        struct view view = {
            compositor->gpu,
            matrix_chain(layer_to_canvas(compositor, group, layer), pixels_to_clip(canvas)),
            canvas.width, canvas.height};
        if (box_overlaps(layer_bounds(compositor, group, layer), area))
            layer_effect(layer)->draw(layer->animation, &view);
    }
}

/* Outside this, it is only its ground. */
static struct box group_bounds(const struct compositor *compositor, const struct layer_group *group)
{
    struct box bounds = {0};
    for (int i = 0; i < group->count; i++)
        bounds = box_union(bounds, layer_bounds(compositor, group, &group->layers[i]));
    return box_intersection(bounds, size_box(compositor->viewport.canvas));
}

/* Where it needs no ground. */
static struct box group_covered(const struct compositor *compositor,
                                const struct layer_group *group)
{
    return group->count > 0 ? map_box(layer_to_canvas(compositor, group, group->layers),
                                      group->layers[0].animation->covered, -COVER_SLACK)
                            : (struct box){0};
}

/* Groups over the first one's ground, or over black. */
static void draw_groups(const struct compositor *compositor,
                        const struct layer_group *const *groups, int count, const struct pass *pass)
{
    bool has_ground = count > 0 && groups[0]->has_ground;
    struct color ground = has_ground ? groups[0]->ground : (struct color){0};
    struct box covered = has_ground ? group_covered(compositor, groups[0]) : (struct box){0};
    bool cleared;
    struct region area = begin(compositor, pass, ground, covered, &cleared);
    for (const struct box *box = area.boxes; box < area.boxes + area.count; box++) {
        scissor(pass, *box);
        if (!cleared)
            fill_around(compositor->gpu, pass, *box, covered, ground, 1);
        for (int i = 0; i < count; i++)
            draw_layers(compositor, groups[i], *box);
    }
}

/* The first two groups cross-fade. Only the smaller goes through a texture, and only its bounds:
 * beyond them it is a flat colour, and beyond both groups so is the mix. */
static void draw_fade(const struct compositor *compositor, const struct scene *scene,
                      const struct pass *pass)
{
    struct gpu *gpu = compositor->gpu;
    struct box bounds[] = {group_bounds(compositor, scene->groups[0]),
                           group_bounds(compositor, scene->groups[1])};
    int smaller = box_area(bounds[1]) <= box_area(bounds[0]);
    const struct layer_group *over = scene->groups[smaller], *under = scene->groups[!smaller];
    float amount = smaller ? scene->groups[1]->opacity : 1 - scene->groups[1]->opacity;
    struct box both = box_union(bounds[0], bounds[1]);
    /* Offscreen passes come first, so that a tiled GPU never has to break off the last one. */
    struct pass offscreen = {compositor->fading.framebuffer, pass->size,
                             region_of(bounds[smaller])};
    draw_groups(compositor, &over, 1, &offscreen);

    struct color mixed = color_lerp(under->ground, over->ground, amount);
    bool cleared;
    struct region area = begin(compositor, pass, mixed, both, &cleared);
    for (const struct box *box = area.boxes; box < area.boxes + area.count; box++) {
        struct box busy = box_intersection(*box, both),
                   textured = box_intersection(*box, bounds[smaller]);
        scissor(pass, *box);
        if (!cleared)
            fill_around(gpu, pass, *box, busy, mixed, 1);
        fill_around(gpu, pass, busy, group_covered(compositor, under), under->ground, 1);
        draw_layers(compositor, under, busy);
        fill_around(gpu, pass, busy, textured, over->ground, amount);
        if (!box_is_empty(textured)) {
            scissor(pass, textured);
            quad_fade_in(gpu, QUAD_WHOLE_TARGET, compositor->fading.texture, amount);
            scissor(pass, *box);
        }
        for (int i = 2; i < scene->count; i++)
            draw_layers(compositor, scene->groups[i], *box);
    }
}

static void draw_scene(const struct compositor *compositor, const struct scene *scene,
                       const struct pass *pass)
{
    if (scene->count > 1 && scene->groups[1]->has_ground)
        draw_fade(compositor, scene, pass);
    else
        draw_groups(compositor, scene->groups, scene->count, pass);
}

static void draw_panel(struct compositor *compositor, const struct scene *scene,
                       const struct pass *panel, struct region canvas_area)
{
    create_targets(compositor);
    const struct target *canvas = &compositor->canvas;
    if (!canvas->texture) {
        draw_scene(compositor, scene, panel);
        return;
    }
    draw_scene(compositor, scene,
               &(struct pass){canvas->framebuffer, compositor->viewport.canvas, canvas_area});
    bool cleared;
    struct region area =
        begin(compositor, panel, (struct color){0}, size_box(panel->size), &cleared);
    for (int i = 0; i < area.count; i++) {
        scissor(panel, area.boxes[i]);
        quad_copy(compositor->gpu, QUAD_WHOLE_TARGET, canvas->texture);
    }
}

void compositor_draw_pixel(struct compositor *compositor, const struct scene *scene,
                           GLuint framebuffer)
{
    struct region pixel = region_of((struct box){0, 0, 1, 1});
    draw_panel(compositor, scene, &(struct pass){framebuffer, compositor->viewport.panel, pixel},
               pixel);
    /* A fade fills only around its groups, so the scene may have used neither program. */
    quad_fill(compositor->gpu, QUAD_WHOLE_TARGET, (struct color){0}, 1);
    quad_fill(compositor->gpu, QUAD_WHOLE_TARGET, (struct color){0}, 0.5f);
    region_add(&compositor->damage, pixel.boxes[0]);
}

/* Scaling up filters, so a change reaches a texel further. */
static struct region damage_on_panel(const struct compositor *compositor)
{
    const struct viewport *viewport = &compositor->viewport;
    struct region damage = compositor->damage;
    struct matrix scale =
        matrix_placing(0, 0, (float)viewport->panel.width / viewport->canvas.width,
                       (float)viewport->panel.height / viewport->canvas.height);
    for (int i = 0; i < damage.count && !size_equal(viewport->canvas, viewport->panel); i++)
        damage.boxes[i] =
            box_intersection(map_box(scale, damage.boxes[i], 1), size_box(viewport->panel));
    return damage;
}

bool compositor_draw(struct compositor *compositor, const struct scene *scene, GLuint framebuffer,
                     int buffer_age, struct box *changed, GError **error)
{
    struct region damage = damage_on_panel(compositor);
    struct pass panel = {framebuffer, compositor->viewport.panel, damage};
    if (buffer_age < 1 || buffer_age > DAMAGE_HISTORY + 1)
        panel.area = region_of(size_box(panel.size));
    else
        for (int age = 0; age < buffer_age - 1; age++)
            for (int i = 0; i < compositor->history[age].count; i++)
                region_add(&panel.area, compositor->history[age].boxes[i]);
    draw_panel(compositor, scene, &panel, compositor->damage);
    if (!gpu_check(compositor->gpu, error)) {
        compositor_finish(compositor);
        return false;
    }
    memmove(compositor->history + 1, compositor->history, (DAMAGE_HISTORY - 1) * sizeof damage);
    compositor->history[0] = damage;
    compositor->damage = (struct region){0};
    *changed = region_bounds(&damage);
    return true;
}

cairo_surface_t *compositor_screenshot(struct compositor *compositor, const struct scene *scene,
                                       GError **error)
{
    struct size size = compositor->viewport.panel;
    struct target target;
    target_init(&target, GL_RGBA8, size.width, size.height, GL_NEAREST);
    draw_panel(compositor, scene,
               &(struct pass){target.framebuffer, size, region_of(size_box(size))},
               region_of(size_box(compositor->viewport.canvas)));
    cairo_surface_t *picture = framebuffer_read(size.width, size.height);
    target_finish(&target);
    if (!gpu_check(compositor->gpu, error))
        g_clear_pointer(&picture, cairo_surface_destroy);
    return picture;
}
