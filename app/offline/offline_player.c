#include "app/offline/offline_player.h"

#include "app/player/input/touch_script.h"
#include "effects/gl/texture.h"

bool headless_gl_init(struct headless_gl *gl, GError **error)
{
    *gl = (struct headless_gl){0};
    if (headless_context_init(&gl->egl, error))
        gl->gpu = gpu_create(egl_is_software(), error);
    return gl->gpu != NULL;
}

void headless_gl_finish(struct headless_gl *gl)
{
    gpu_destroy(gl->gpu);
    egl_finish(&gl->egl);
}

bool offline_start(struct offline_player *offline, const struct headless_gl *gl, GError **error)
{
    if (!headless_init(&offline->screen, offline->setup.width, offline->setup.height, error))
        return false;
    offline->host =
        (struct player_host){gl->gpu,
                             offline->files ? files_ref(offline->files) : files_create(NULL),
                             warnings_create(),
                             display_state_create(),
                             offline->sign_starting,
                             offline->threaded,
                             .cache_bytes = offline->cache_bytes,
                             offline->events,
                             offline->values};
    offline->player = player_create(&offline->host, &offline->setup);
    return true;
}

void offline_finish(struct offline_player *offline)
{
    g_clear_pointer(&offline->player, player_destroy);
    g_clear_pointer(&offline->host.state, display_state_destroy);
    g_clear_pointer(&offline->host.warnings, warnings_destroy);
    g_clear_pointer(&offline->host.files, files_unref);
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
        struct contact contact = next->contact;
        contact.idle_seconds = config_input(offline->setup.config, NULL, NULL)->idle_seconds;
        player_contact(offline->player, &contact);
        offline->touches_played++;
    }
    struct moment moment = {offline->uptime + seconds, offline->date + seconds, true};
    offline->change = player_step(offline->player, &moment);
    offline->frame++;
    return offline->change.changed;
}

bool offline_check(const struct offline_player *offline, GError **error)
{
    g_autoptr(GPtrArray) problems = player_problems(offline->player);
    if (problems->len > 0)
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED, problems->pdata[0]);
    return problems->len == 0;
}

bool offline_draw(struct offline_player *offline, GError **error)
{
    struct box changed;
    if (!player_draw(offline->player, headless_back(&offline->screen),
                     headless_back_age(&offline->screen), &changed, error))
        return false;
    headless_swap(&offline->screen);
    return true;
}

cairo_surface_t *offline_read(const struct offline_player *offline)
{
    return framebuffer_read(offline->setup.width, offline->setup.height);
}
