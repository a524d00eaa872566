#include "app/offline/stage.h"

#include "app/player/input/touch_script.h"
#include "effects/gl/texture.h"

bool studio_init(struct studio *studio, GError **error)
{
    *studio = (struct studio){0};
    if (headless_context_init(&studio->egl, error))
        studio->gpu = gpu_create(error);
    return studio->gpu != NULL;
}

void studio_finish(struct studio *studio)
{
    gpu_destroy(studio->gpu);
    egl_finish(&studio->egl);
}

/* A stage steps every frame, so it needs no waking. */
static void ignore_wake(void *data G_GNUC_UNUSED)
{
}

bool stage_start(struct stage *stage, const struct studio *studio, GError **error)
{
    if (!headless_init(&stage->screen, stage->setup.width, stage->setup.height, error))
        return false;
    stage->player =
        player_create(studio->gpu, &stage->setup, stage->use_worker ? ignore_wake : NULL, NULL);
    return true;
}

void stage_finish(struct stage *stage)
{
    g_clear_pointer(&stage->player, player_destroy);
    headless_finish(&stage->screen);
}

double stage_seconds(const struct stage *stage)
{
    return stage->frame / stage->fps;
}

bool stage_step(struct stage *stage)
{
    double seconds = stage_seconds(stage);
    while (stage->touches && stage->touches_played < stage->touches->len) {
        const struct timed_contact *next =
            &g_array_index(stage->touches, struct timed_contact, stage->touches_played);
        if (next->seconds > seconds + 1e-9)
            break;
        player_contact(stage->player, &next->contact);
        stage->touches_played++;
    }
    struct moment moment = {stage->uptime + seconds, stage->date + seconds, true};
    stage->change = player_step(stage->player, &moment);
    stage->frame++;
    return stage->change.changed;
}

void stage_step_to(struct stage *stage, double seconds)
{
    while (stage->frame <= llround(seconds * stage->fps))
        stage_step(stage);
}

void stage_draw(struct stage *stage)
{
    player_draw(stage->player, headless_back(&stage->screen), headless_back_age(&stage->screen));
    headless_swap(&stage->screen);
}

cairo_surface_t *stage_read(const struct stage *stage)
{
    return framebuffer_read(stage->setup.width, stage->setup.height);
}
