#include "app/daemon/display/screen-private.h"

#include "app/daemon/display/mode_choice.h"
#include "base/clock.h"

/* A TV that is waking up answers the hot-plug pin before it can say what it is. */
static const double EDID_GRACE_SECONDS = 10;

static const struct display_config *settings(const struct screen *screen)
{
    return config_display(screen->host->config, screen->connector->name);
}

static void on_wake(void *screen)
{
    screen_request_step(screen);
}

/* Creates the player when given a gpu. */
static void set_up_player(struct screen *screen, struct gpu *gpu)
{
    const drmModeModeInfo *mode = &screen->video.mode;
    g_free(screen->mode_name);
    screen->mode_name = kms_mode_name(mode);
    g_autofree char *description = g_strjoin(" ", screen->connector->name, screen->mode_name, NULL);
    const struct player_setup setup = {
        .config = screen->host->config,
        .display = screen->connector->name,
        .width = mode->hdisplay,
        .height = mode->vdisplay,
        .panel_rotation = kms_connector_rotation(screen->connector),
        .description = description,
        .input = screen->input,
        .sign_starting = gpu && screen->host->starting,
    };
    kms_device_use_graphics(screen->device);
    if (gpu)
        screen->player = player_create(gpu, &setup, on_wake, screen);
    else
        player_configure(screen->player, &setup);
    pacing_set_rate(&screen->pacing, kms_mode_hertz(mode), settings(screen)->max_fps);
    screen_request_step(screen);
}

void screen_use_video_mode(struct screen *screen, const struct kms_video_mode *video)
{
    frames_stop(screen);
    screen->video = *video;
    set_up_player(screen, NULL);
}

void screen_set_input(struct screen *screen, const struct input_config *input)
{
    if (input == screen->input)
        return;
    screen->input = input;
    set_up_player(screen, NULL);
}

static void warn_of_mode(struct screen *screen, const struct mode_config *mode,
                         struct kms_modes modes)
{
    g_autofree char *names = kms_modes_names(modes), *said = screen->mode_warning;
    g_autofree char *hertz = mode->hertz > 0 ? g_strdup_printf("@%g", mode->hertz) : g_strdup("");
    screen->mode_warning =
        g_strdup_printf("%s has no mode %dx%d%s, so it gets auto. Its modes: %s",
                        screen->connector->name, mode->width, mode->height, hertz, names);
    if (g_strcmp0(said, screen->mode_warning) != 0)
        g_warning("%s", screen->mode_warning);
}

static struct kms_video_mode choose_video_mode(struct screen *screen)
{
    if (!kms_connector_lacks_edid(screen->connector)) {
        screen->edid_trusted_until = INFINITY;
    } else {
        double now = clock_seconds();
        screen->edid_trusted_until = fmin(screen->edid_trusted_until, now + EDID_GRACE_SECONDS);
        if (now < screen->edid_trusted_until)
            return screen->wanted;
    }
    struct kms_modes modes = screen->connector->modes;
    const struct display_config *config = settings(screen);
    bool lacking;
    struct kms_video_mode video = video_mode_choose(config, modes, &lacking);
    if (lacking)
        warn_of_mode(screen, &config->mode, modes);
    else
        g_clear_pointer(&screen->mode_warning, g_free);
    return video;
}

static int compare_names(const void *a, const void *b)
{
    return strverscmp((*(struct screen *const *)a)->connector->name,
                      (*(struct screen *const *)b)->connector->name);
}

struct screen *screen_create(struct screen_host *host, struct kms_device *device, struct gpu *gpu,
                             struct kms_connector *connector, int recovery_level)
{
    struct screen *screen = g_new(struct screen, 1);
    *screen = (struct screen){
        .host = host,
        .device = device,
        .connector = kms_connector_ref(connector),
        .connected = true,
        .recovery_level = recovery_level,
    };
    frames_init(screen);
    screen->video = screen->wanted = choose_video_mode(screen);
    set_up_player(screen, gpu);
    g_ptr_array_add(host->screens, screen);
    g_ptr_array_sort(host->screens, compare_names);
    host->added(host, screen);
    return screen;
}

void screen_destroy(struct screen *screen)
{
    if (!screen)
        return;
    g_ptr_array_remove(screen->host->screens, screen);
    screen->connected = false;
    frames_tell_waiters(screen, false);
    frames_stop(screen);
    player_destroy(screen_activate_player(screen));
    alarm_destroy(screen->alarm);
    kms_connector_unref(screen->connector);
    g_free(screen->mode_name);
    g_free(screen->mode_warning);
    g_free(screen->card);
    g_free(screen->problem);
    g_free(screen);
}

static void unplug(struct screen *screen)
{
    g_message("%s: unplugged", screen->connector->name);
    frames_stop(screen);
    frames_tell_waiters(screen, false);
    /* Its failures may have been only the cable coming out. */
    screen->recovery_level = 0;
    screen->retry_time = 0;
    screen->remedy = REMEDY_RETRY;
    g_clear_pointer(&screen->problem, g_free);
}

void screen_update(struct screen *screen, struct kms_connector *connector, bool connected,
                   bool new_config)
{
    bool was_connected = screen->connected, probed = connector != screen->connector;
    kms_connector_ref(connector);
    kms_connector_unref(screen->connector);
    screen->connector = connector;
    screen->connected = connected;
    if (new_config)
        screen->input = NULL;
    if (was_connected && !connected)
        unplug(screen);

    struct kms_video_mode wanted = connected ? choose_video_mode(screen) : screen->wanted;
    bool bad_link = connected && probed && kms_connector_link_is_bad(connector);
    if (bad_link)
        g_warning("%s: the link has failed; setting the mode again", connector->name);
    if (bad_link || (connected && !was_connected) || !video_mode_equal(&wanted, &screen->wanted)) {
        screen->wanted = wanted;
        screen_use_video_mode(screen, &wanted);
    } else if (new_config) {
        set_up_player(screen, NULL);
    }
}

struct player *screen_activate_player(struct screen *screen)
{
    kms_device_use_graphics(screen->device);
    return screen->player;
}

static enum screen_state state(const struct screen *screen)
{
    if (!screen->connected)
        return SCREEN_STATE_UNPLUGGED;
    if (screen->problem)
        return SCREEN_STATE_FAILING;
    if (screen->off)
        return SCREEN_STATE_OFF;
    return screen->presented ? SCREEN_STATE_ON : SCREEN_STATE_STARTING;
}

struct screen_status screen_status(const struct screen *screen)
{
    double now = clock_seconds();
    return (struct screen_status){
        .name = screen->connector->name,
        .state = state(screen),
        .mode = screen->mode_name,
        .card = screen->connected ? screen->card : NULL,
        .problem = screen->problem,
        .built_in = kms_connector_is_built_in(screen->connector),
        .frame_rate = pacing_frame_rate(&screen->pacing, now),
        .frames = screen->pacing.frames,
        .missed_frames = screen->pacing.missed,
        .seconds_since_flip = screen->pacing.frames ? now - screen->pacing.last_flip : NAN,
    };
}

const char *screen_state_name(enum screen_state state)
{
    static const char *const NAMES[] = {"starting", "on", "off", "failing", "unplugged"};
    return NAMES[state];
}
