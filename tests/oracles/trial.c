#include "tests/oracles/oracle.h"

void trial_init(struct trial *trial, struct gpu *gpu, const char *ini, struct size size)
{
    *trial = (struct trial){.config = config_parse(NULL, ini, strlen(ini)),
                            .workshop = workshop_create(NULL, NULL),
                            .compositor.gpu = gpu};
    struct layout layout = layout_plan(size, 0, 0, MAX(size.width, size.height));
    compositor_set_layout(&trial->compositor, &layout);
    target_init(&trial->literal, GL_RGBA8, size.width, size.height, GL_NEAREST);
    const struct card_config *card = trial->config->cards->pdata[0];
    trial->showing = showing_request(
        trial->workshop, &(struct showing){trial->config, card, card->effect, .size = size});
    showing_upload(trial->showing, trial->workshop, gpu);
}

void trial_finish(struct trial *trial)
{
    showing_destroy(trial->showing);
    target_finish(&trial->literal);
    compositor_finish(&trial->compositor);
    workshop_destroy(trial->workshop);
    config_unref(trial->config);
}

void trial_step(struct trial *trial, double clock, const struct point *finger)
{
    struct size size = trial->showing->size;
    struct pointers pointers = {.first = -1, .away_seconds = INFINITY, .virtual_cursor = true};
    if (finger)
        pointers = (struct pointers){
            .slots[0] = {true, clock == 0, {finger->x * size.width, finger->y * size.height}}};
    showing_step(trial->showing, clock, &pointers);
}

cairo_surface_t *trial_draw_fast(struct trial *trial)
{
    return compositor_screenshot(&trial->compositor, &(struct scene){.current = trial->showing});
}

void trial_draw_literally(const struct trial *trial)
{
    const struct showing *showing = trial->showing;
    struct size size = showing->size;
    struct view view = {trial->compositor.gpu,
                        matrix_placing(-1, 1, 2.0f / size.width, -2.0f / size.height), size.width,
                        size.height};
    target_begin(&trial->literal);
    if (g_str_equal(showing->effect->name, "pixel-scan"))
        scan_draw_literally(showing->card, &view, showing->last_step);
    else
        brick_draw_literally(showing->card, &view);
}
