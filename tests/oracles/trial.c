#include "tests/oracles/oracle.h"

void trial_init(struct trial *trial, struct gpu *gpu, const char *ini, struct size size)
{
    *trial = (struct trial){.config = config_parse(NULL, ini, strlen(ini)),
                            .files = files_create(NULL),
                            .compositor.gpu = gpu};
    struct viewport viewport = viewport_plan(size, 0, 0, MAX(size.width, size.height));
    compositor_set_viewport(&trial->compositor, &viewport);
    target_init(&trial->literal, GL_RGBA8, size.width, size.height, GL_NEAREST);
    const struct card_config *card = trial->config->cards->pdata[0];
    trial->loader =
        loader_create(&(struct loader_setup){&trial->compositor, .files = trial->files});
    trial->slide = slide_for_card(trial->loader, trial->config, card,
                                  &(struct staging){.size = size}, &(struct pick){0});
    double due = INFINITY;
    g_assert_true(slide_advance(trial->slide, 0, true, &due) == SLIDE_READY);
}

void trial_finish(struct trial *trial)
{
    slide_destroy(trial->slide);
    target_finish(&trial->literal);
    compositor_finish(&trial->compositor);
    loader_destroy(trial->loader);
    files_unref(trial->files);
    config_unref(trial->config);
}

void trial_step(struct trial *trial, double clock, const struct point *finger)
{
    struct size size = trial->slide->group.size;
    struct pointers pointers = {.first = -1, .away_seconds = INFINITY, .virtual_cursor = true};
    if (finger)
        pointers = (struct pointers){
            .slots[0] = {true, clock == 0, {finger->x * size.width, finger->y * size.height}}};
    slide_step(trial->slide, clock, &pointers);
}

cairo_surface_t *trial_draw_fast(struct trial *trial)
{
    return compositor_screenshot(&trial->compositor, &(struct scene){1, {&trial->slide->group}},
                                 NULL);
}

void trial_draw_literally(const struct trial *trial)
{
    const struct slide *slide = trial->slide;
    struct size size = slide->group.size;
    struct view view = {trial->compositor.gpu,
                        matrix_placing(-1, 1, 2.0f / size.width, -2.0f / size.height), size.width,
                        size.height};
    target_begin(&trial->literal);
    if (g_str_equal(layer_effect(slide->group.layers)->name, "pixel-scan"))
        scan_draw_literally(slide->group.layers[0].animation, &view, slide->last_step);
    else
        brick_draw_literally(slide->group.layers[0].animation, &view);
}
