#include "app/player/slides/stage.h"

#include "app/player/moment.h"

static const float DRIFT = 0.14f; /* of the width */

static struct compositor *compositor_of(const struct stage *stage)
{
    return loader_setup(stage->loader)->compositor;
}

static void take_off(struct stage *stage, struct slide **slide)
{
    if (*slide)
        compositor_damage_all(compositor_of(stage));
    g_clear_pointer(slide, slide_destroy);
}

void stage_clear_cards(struct stage *stage)
{
    take_off(stage, &stage->current);
    take_off(stage, &stage->leaving);
}

void stage_finish(struct stage *stage)
{
    stage_clear_cards(stage);
    stage_show_builtin(stage, &stage->controls, NULL, NULL, 0, NULL);
    stage_show_builtin(stage, &stage->notice, NULL, NULL, 0, NULL);
    stage_show_builtin(stage, &stage->arrow, NULL, NULL, 0, NULL);
}

void stage_start_transition(struct stage *stage, struct slide *slide, double clock, double seconds,
                            int drift)
{
    if (stage->leaving)
        take_off(stage, stage->current->group.opacity < 0.5f ? &stage->current : &stage->leaving);
    stage->leaving = stage->leaving ?: stage->current;
    if (stage->leaving)
        stage->leaving->group.opacity = 1;
    stage->drift = drift;
    stage->current = slide;
    slide->group.has_ground = true;
    stage->fade_start = clock;
    stage->fade_seconds = seconds;
    compositor_damage_all(compositor_of(stage));
    stage_step_fade(stage, clock);
}

void stage_step_fade(struct stage *stage, double clock)
{
    if (!stage->leaving)
        return;
    bool over = clock_has_reached(clock, stage->fade_start + stage->fade_seconds);
    float time = over ? 1 : (clock - stage->fade_start) / stage->fade_seconds;
    /* A change that a visitor asked for starts at full speed. */
    float done = stage->drift ? 1 - powf(1 - time, 3) : smoothstep(0, 1, time);
    float distance = DRIFT * stage->drift * stage->current->group.size.width;
    stage->current->group.opacity = done;
    slide_shift(stage->current, lroundf((done - 1) * distance));
    slide_shift(stage->leaving, lroundf(done * distance));
    compositor_damage_all(compositor_of(stage));
    if (over)
        take_off(stage, &stage->leaving);
}

bool stage_is_builtin(const struct stage *stage, const struct slide *slide,
                      const struct effect *effect, const char *text)
{
    return slide && slide->builtin == effect && g_strcmp0(slide->text, text) == 0 &&
           size_equal(slide->group.size, compositor_of(stage)->viewport.card);
}

enum slide_state stage_load_builtin(struct stage *stage, struct slide **slot,
                                    const struct effect *effect, const char *text, double clock,
                                    double *due)
{
    if (!stage_is_builtin(stage, *slot, effect, text)) {
        slide_destroy(*slot);
        *slot = slide_for_builtin(stage->loader, effect, text, compositor_of(stage)->viewport.card);
    }
    enum slide_state state = slide_advance(*slot, clock, !stage->current, due);
    if (state == SLIDE_FAILED)
        warn_once(loader_setup(stage->loader)->warnings, (*slot)->failure, "can't show the %s: %s",
                  effect->name, (*slot)->failure);
    return state;
}

bool stage_show_builtin(struct stage *stage, struct builtin_slot *slot, const struct effect *effect,
                        const char *text, double clock, double *due)
{
    if (!effect || stage_is_builtin(stage, slot->shown, effect, text)) {
        g_clear_pointer(&slot->coming, slide_destroy);
        if (!effect)
            take_off(stage, &slot->shown);
        return effect != NULL;
    }
    if (stage_load_builtin(stage, &slot->coming, effect, text, clock, due) != SLIDE_READY)
        return false;
    slide_destroy(slot->shown);
    slot->shown = g_steal_pointer(&slot->coming);
    compositor_damage_all(compositor_of(stage));
    return true;
}

struct scene stage_scene(const struct stage *stage)
{
    const struct slide *const slides[MAX_GROUPS] = {stage->leaving, stage->current,
                                                    stage->controls.shown, stage->notice.shown,
                                                    stage->arrow.shown};
    struct scene scene = {0};
    for (int i = 0; i < MAX_GROUPS; i++)
        if (slides[i])
            scene.groups[scene.count++] = &slides[i]->group;
    return scene;
}
