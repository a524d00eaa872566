#include "app/player/draw/compositor.h"

#include "app/player/builtin/builtin.h"
#include "effects/gl/quad.h"

/* Past this share of a target, clearing all of it beats having a tiled GPU load that part. */
static const double PARTIAL_SHARE = 0.6;
/* Software loads nothing, and clears all of a target in the time that it fills this share. */
static const double SOFTWARE_FILL_SHARE = 0.3;

/* In pixels: boxes are rounded outwards, once by the card and once on their way to the canvas. */
static const float COVER_SLACK = 2;

/* A framebuffer, and the part of it to draw. */
struct pass {
    GLuint framebuffer;
    struct size size;
    struct box area;
};

void compositor_set_layout(struct compositor *compositor, const struct layout *layout)
{
    struct size canvas = layout->canvas;
    if (!size_equal(canvas, compositor->layout.canvas) ||
        !size_equal(layout->panel, compositor->layout.panel)) {
        compositor_finish(compositor);
        target_init(&compositor->fading, GL_RGBA8, canvas.width, canvas.height, GL_NEAREST);
        if (!size_equal(canvas, layout->panel))
            target_init(&compositor->canvas, GL_RGBA8, canvas.width, canvas.height, GL_LINEAR);
        compositor->warmed_up = false;
    }
    compositor->layout = *layout;
    compositor_damage_all(compositor);
    for (int i = 0; i < DAMAGE_HISTORY; i++)
        compositor->history[i] = size_box(layout->panel);
}

void compositor_finish(struct compositor *compositor)
{
    target_finish(&compositor->canvas);
    target_finish(&compositor->fading);
}

static struct box map_box(struct matrix matrix, struct box box, float spread)
{
    if (box_is_empty(box))
        return (struct box){0};
    return matrix_bounds(matrix, (struct point){box.left - spread, box.top - spread},
                         (struct point){box.right + spread, box.bottom + spread});
}

void compositor_damage(struct compositor *compositor, const struct showing *showing,
                       struct box damage)
{
    struct box on_canvas = map_box(layout_place(&compositor->layout, showing->size), damage, 0);
    compositor->damage = box_union(
        compositor->damage, box_intersection(on_canvas, size_box(compositor->layout.canvas)));
}

void compositor_damage_all(struct compositor *compositor)
{
    compositor->damage = size_box(compositor->layout.canvas);
}

static struct matrix pixels_to_clip(struct size size)
{
    return matrix_placing(-1, 1, 2.0f / size.width, -2.0f / size.height);
}

static void fill_around(struct gpu *gpu, const struct pass *pass, struct box hole,
                        struct color ground)
{
    struct box area = pass->area;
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

/* Lays the ground, except where it is about to be `covered`. */
static void begin(const struct compositor *compositor, const struct pass *pass, struct color ground,
                  struct box covered)
{
    struct box area = pass->area, hole = box_intersection(area, covered);
    double whole = box_area(size_box(pass->size));
    bool partial = compositor->software
                       ? box_area(area) - box_area(hole) < SOFTWARE_FILL_SHARE * whole
                       : box_area(area) < PARTIAL_SHARE * whole;
    glBindFramebuffer(GL_FRAMEBUFFER, pass->framebuffer);
    glViewport(0, 0, pass->size.width, pass->size.height);
    if (partial) {
        glEnable(GL_SCISSOR_TEST);
        glScissor(area.left, pass->size.height - area.bottom, area.right - area.left,
                  area.bottom - area.top);
        /* Not glClear: even scissored, it has a tiled GPU load and store the whole target. */
        fill_around(compositor->gpu, pass, hole, ground);
    } else {
        glDisable(GL_SCISSOR_TEST);
        glClearColor(ground.red, ground.green, ground.blue, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }
}

static void draw_showing(const struct compositor *compositor, const struct showing *showing)
{
    if (!showing)
        return;
    struct size canvas = compositor->layout.canvas;
    struct view view = {
        compositor->gpu,
        matrix_chain(layout_place(&compositor->layout, showing->size), pixels_to_clip(canvas)),
        canvas.width,
        canvas.height,
    };
    showing->effect->draw(showing->card, &view);
}

static void draw_card(const struct compositor *compositor, const struct showing *showing,
                      const struct pass *pass)
{
    struct card card = showing ? *showing->card : (struct card){0};
    if (showing)
        card.covered =
            map_box(layout_place(&compositor->layout, showing->size), card.covered, -COVER_SLACK);
    begin(compositor, pass, card.ground, card.covered);
    draw_showing(compositor, showing);
}

/* Offscreen passes come first, so that a tiled GPU never has to break off the last one. */
static void draw_scene(const struct compositor *compositor, const struct scene *scene,
                       const struct pass *pass)
{
    if (scene->leaving) {
        draw_card(compositor, scene->current,
                  &(struct pass){compositor->fading.framebuffer, pass->size, pass->area});
        draw_card(compositor, scene->leaving, pass);
        quad_fade_in(compositor->gpu, QUAD_WHOLE_TARGET, compositor->fading.texture, scene->fade);
    } else {
        draw_card(compositor, scene->current, pass);
    }
    draw_showing(compositor, scene->notice);
    draw_showing(compositor, scene->arrow);
}

static void draw_panel(const struct compositor *compositor, const struct scene *scene,
                       const struct pass *panel, struct box canvas_area)
{
    const struct target *canvas = &compositor->canvas;
    if (!canvas->texture) {
        draw_scene(compositor, scene, panel);
        return;
    }
    draw_scene(compositor, scene,
               &(struct pass){canvas->framebuffer, compositor->layout.canvas, canvas_area});
    begin(compositor, panel, (struct color){0}, size_box(panel->size));
    quad_copy(compositor->gpu, QUAD_WHOLE_TARGET, canvas->texture);
}

/* A driver compiles a program when it is first drawn with, and again for each kind of target.
 * So each effect is drawn, into one pixel, in all the ways that it will be. */
static void warm_up_shaders(const struct compositor *compositor, const struct effect *effect,
                            GLuint framebuffer)
{
    if (!effect->prepare_warm_up)
        return;
    const struct box pixel = {0, 0, 1, 1};
    const struct pointers finger = {.slots[0] = {.present = true, .position = {1, 1}}};
    struct showing showing = {
        .effect = effect,
        .size = {WARM_UP_SIZE, WARM_UP_SIZE},
        .card = effect->prepare_warm_up(),
        .last_step = NAN,
    };
    while (effect->upload && !effect->upload(showing.card, compositor->gpu))
        continue;
    for (int second = 0; second < 2; second++) {
        showing_step(&showing, second + 0.5, &finger);
        draw_panel(compositor, &(struct scene){.current = &showing, .leaving = &showing},
                   &(struct pass){framebuffer, compositor->layout.panel, pixel}, pixel);
    }
    effect->destroy(showing.card);
}

/* Scaling up filters, so a change reaches a texel further. */
static struct box damage_on_panel(const struct compositor *compositor)
{
    const struct layout *layout = &compositor->layout;
    if (!compositor->canvas.texture)
        return compositor->damage;
    struct matrix scale = matrix_placing(0, 0, (float)layout->panel.width / layout->canvas.width,
                                         (float)layout->panel.height / layout->canvas.height);
    return box_intersection(map_box(scale, compositor->damage, 1), size_box(layout->panel));
}

struct box compositor_draw(struct compositor *compositor, const struct scene *scene,
                           GLuint framebuffer, int buffer_age)
{
    if (!compositor->warmed_up) {
        for (int i = 0; EFFECTS[i]; i++)
            warm_up_shaders(compositor, EFFECTS[i], framebuffer);
        warm_up_shaders(compositor, &ARROW_PLATE, framebuffer);
        compositor->warmed_up = true;
    }

    struct box damage = damage_on_panel(compositor);
    struct pass panel = {framebuffer, compositor->layout.panel, damage};
    if (buffer_age < 1 || buffer_age > DAMAGE_HISTORY + 1)
        panel.area = size_box(panel.size);
    else
        for (int i = 0; i < buffer_age - 1; i++)
            panel.area = box_union(panel.area, compositor->history[i]);
    draw_panel(compositor, scene, &panel, compositor->damage);

    memmove(compositor->history + 1, compositor->history, (DAMAGE_HISTORY - 1) * sizeof damage);
    compositor->history[0] = damage;
    compositor->damage = (struct box){0};
    return damage;
}

cairo_surface_t *compositor_screenshot(struct compositor *compositor, const struct scene *scene)
{
    struct size size = compositor->layout.panel;
    struct target target;
    target_init(&target, GL_RGBA8, size.width, size.height, GL_NEAREST);
    draw_panel(compositor, scene, &(struct pass){target.framebuffer, size, size_box(size)},
               size_box(compositor->layout.canvas));
    cairo_surface_t *picture = framebuffer_read(size.width, size.height);
    target_finish(&target);
    return picture;
}
