#include "app/offline/offline_player.h"

#include "app/player/input/touch_script.h"
#include "effects/gl/texture.h"

bool headless_gl_init(struct headless_gl *gl, GError **error)
{
    *gl = (struct headless_gl){0};
    if (headless_context_init(&gl->egl, error))
        gl->gpu = gpu_create(error);
    return gl->gpu != NULL;
}

void headless_gl_finish(struct headless_gl *gl)
{
    gpu_destroy(gl->gpu);
    egl_finish(&gl->egl);
}

/* A stage steps every frame, so it needs no waking. */
static void ignore_wake(void *data G_GNUC_UNUSED)
{
}

bool offline_start(struct offline_player *offline, const struct headless_gl *gl, GError **error)
{
    if (!headless_init(&offline->screen, offline->setup.width, offline->setup.height, error))
        return false;
    offline->player =
        player_create(gl->gpu, &offline->setup, offline->use_worker ? ignore_wake : NULL, NULL);
    return true;
}

void offline_finish(struct offline_player *offline)
{
    g_clear_pointer(&offline->player, player_destroy);
    headless_finish(&offline->screen);
}

double offline_seconds(const struct offline_player *offline)
{
    return offline->frame / offline->fps;
}

bool offline_step(struct offline_player *offline)
{
    double seconds = offline_seconds(offline);
    while (offline->touches && offline->touches_played < offline->touches->len) {
        const struct timed_contact *next =
            &g_array_index(offline->touches, struct timed_contact, offline->touches_played);
        if (next->seconds > seconds + 1e-9)
            break;
        player_contact(offline->player, &next->contact);
        offline->touches_played++;
    }
    struct moment moment = {offline->uptime + seconds, offline->date + seconds, true};
    offline->change = player_step(offline->player, &moment);
    offline->frame++;
    return offline->change.changed;
}

void offline_step_to(struct offline_player *offline, double seconds)
{
    while (offline->frame <= llround(seconds * offline->fps))
        offline_step(offline);
}

void offline_draw(struct offline_player *offline)
{
    player_draw(offline->player, headless_back(&offline->screen),
                headless_back_age(&offline->screen));
    headless_swap(&offline->screen);
}

cairo_surface_t *offline_read(const struct offline_player *offline)
{
    return framebuffer_read(offline->setup.width, offline->setup.height);
}
