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
    if (!*cleared) {
        glEnable(GL_SCISSOR_TEST);
        return pass->area;
    }
    glDisable(GL_SCISSOR_TEST);
    glClearColor(ground.red, ground.green, ground.blue, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    return region_of(size_box(pass->size));
}

static void scissor(const struct pass *pass, struct box box)
{
    glScissor(box.left, pass->size.height - box.bottom, box.right - box.left, box.bottom - box.top);
}

/* Not glClear: even scissored, it has a tiled GPU load and store the whole target. */
static void fill_around(struct gpu *gpu, const struct pass *pass, struct box area,
                        struct box covered, struct color ground)
{
    struct box hole = box_intersection(area, covered);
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
            quad_fill(gpu, matrix_chain(matrix_of_box(sides[i]), pixels_to_clip(pass->size)),
                      ground);
}

static void draw_layers(const struct compositor *compositor, const struct layer_group *group,
                        struct box area)
{
    struct size canvas = compositor->viewport.canvas;
    for (const struct layer *layer = group->layers; layer < group->layers + group->count; layer++) {
        struct matrix to_canvas = layer_to_canvas(compositor, group, layer);
        struct view view = {compositor->gpu, matrix_chain(to_canvas, pixels_to_clip(canvas)),
                            canvas.width, canvas.height};
        if (box_overlaps(map_box(to_canvas, layer->animation->bounds, 1), area))
            layer_effect(layer)->draw(layer->animation, &view);
    }
}

/* The lowest group's ground, and then each group. A higher one with a ground of its own has been
 * drawn into `fading` already. */
static void draw_groups(const struct compositor *compositor,
                        const struct layer_group *const *groups, int count, const struct pass *pass)
{
    const struct layer_group *lowest = count > 0 && groups[0]->has_ground ? groups[0] : NULL;
    struct color ground = lowest ? lowest->ground : (struct color){0};
    struct box covered = {0};
    if (lowest && lowest->count > 0)
        covered = map_box(layer_to_canvas(compositor, lowest, lowest->layers),
                          lowest->layers[0].animation->covered, -COVER_SLACK);
    bool cleared;
    struct region area = begin(compositor, pass, ground, covered, &cleared);
    for (const struct box *box = area.boxes; box < area.boxes + area.count; box++) {
        scissor(pass, *box);
        if (!cleared)
            fill_around(compositor->gpu, pass, *box, covered, ground);
        for (int i = 0; i < count; i++) {
            if (i > 0 && groups[i]->has_ground)
                quad_fade_in(compositor->gpu, QUAD_WHOLE_TARGET, compositor->fading.texture,
                             groups[i]->opacity);
            else
                draw_layers(compositor, groups[i], *box);
        }
    }
}

/* Offscreen passes come first, so that a tiled GPU never has to break off the last one. */
static void draw_scene(const struct compositor *compositor, const struct scene *scene,
                       const struct pass *pass)
{
    for (int i = 1; i < scene->count; i++)
        if (scene->groups[i]->has_ground)
            draw_groups(compositor, &scene->groups[i], 1,
                        &(struct pass){compositor->fading.framebuffer, pass->size, pass->area});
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
