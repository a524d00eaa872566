#include "app/daemon/display/screen-private.h"

#include "app/daemon/display/mode_choice.h"
#include "base/clock.h"

/* A TV that is waking up answers the hot-plug pin before it can say what it is. */
static const double EDID_GRACE_SECONDS = 10;
/* A mode may have been refused only because memory was short just then. Each try blanks the
 * display, so the tries grow rare. */
static const double FIRST_MODE_RETRY_SECONDS = 15, LONGEST_MODE_RETRY_SECONDS = 24 * 3600;

static const struct display_config *settings(const struct screen *screen)
{
    return config_display(screen->host->loaded->playing, screen->connector->name);
}

static void on_wake(void *screen)
{
    screen_request_step(screen);
}

static void on_event(const struct player_event *event, void *data)
{
    struct screen *screen = data;
    screen->host->happened(screen->host, screen, event);
}

/* Creates the player when given a gpu. */
static void set_up_player(struct screen *screen, struct gpu *gpu)
{
    const struct loaded *loaded = screen->host->loaded;
    const drmModeModeInfo *mode = &screen->video.mode;
    g_free(screen->mode_name);
    screen->mode_name = kms_mode_name(mode);
    g_autofree char *description = g_strjoin(" ", screen->connector->name, screen->mode_name, NULL);
    const struct player_setup setup = {
        .config = loaded->playing,
        .display = screen->connector->name,
        .width = mode->hdisplay,
        .height = mode->vdisplay,
        .millimetres =
            (int)MAX(screen->connector->info->mmWidth, screen->connector->info->mmHeight),
        .panel_rotation = kms_connector_rotation(screen->connector),
        .description = description,
    };
    kms_device_use_graphics(screen->device);
    if (gpu)
        screen->player =
            player_create(&(struct player_host){gpu, loaded->files, loaded->warnings, screen->state,
                                                screen->host->starting, .threaded = true,
                                                .wake = on_wake, .data = screen,
                                                .events = {on_event, screen}, screen->host->values},
                          &setup);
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
    if (video_mode_equal(video, &screen->wanted))
        return;
    screen->mode_retry_wait =
        CLAMP(8 * screen->mode_retry_wait, FIRST_MODE_RETRY_SECONDS, LONGEST_MODE_RETRY_SECONDS);
    alarm_set(screen->mode_retry, clock_seconds() + screen->mode_retry_wait);
}

static void retry_wanted_mode(void *data)
{
    struct screen *screen = data;
    if (screen->connected && !video_mode_equal(&screen->video, &screen->wanted))
        screen_use_video_mode(screen, &screen->wanted);
}

static void warn_of_mode(struct screen *screen, const struct mode_config *mode,
                         struct kms_modes modes)
{
    g_autofree char *names = kms_modes_names(modes);
    g_autofree char *hertz = mode->hertz > 0 ? g_strdup_printf("@%g", mode->hertz) : g_strdup("");
    g_autofree char *warning =
        g_strdup_printf("%s has no mode %dx%d%s, so it gets auto. Its modes: %s",
                        screen->connector->name, mode->width, mode->height, hertz, names);
    warn_once(screen->host->loaded->warnings, warning, "%s", warning);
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
    g_free((void *)screen->modes.list);
    struct kms_modes modes = screen->modes =
        kms_modes_within(screen->connector->modes, screen->largest_side);
    const struct display_config *config = settings(screen);
    bool lacking;
    struct kms_video_mode video = video_mode_choose(config, modes, &lacking);
    if (lacking)
        warn_of_mode(screen, &config->mode, modes);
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
        .state = host->state_of(host, connector->name),
        .connected = true,
        .largest_side = gpu_largest_texture(gpu),
        .mode_retry = alarm_create(retry_wanted_mode, screen),
        .recovery_level = recovery_level,
    };
    frames_init(screen);
    screen->video = screen->wanted = choose_video_mode(screen);
    set_up_player(screen, gpu);
    g_ptr_array_add(host->screens, screen);
    g_ptr_array_sort(host->screens, compare_names);
    host->added(host);
    return screen;
}

void screen_destroy(struct screen *screen)
{
    if (!screen)
        return;
    g_ptr_array_remove(screen->host->screens, screen);
    screen->connected = false;
    frames_fail_waiters(screen, "the display has gone");
    frames_stop(screen);
    struct player *player = screen_activate_player(screen);
    screen->player = NULL; /* its last events still ask for the status */
    player_destroy(player);
    alarm_destroy(screen->alarm);
    alarm_destroy(screen->mode_retry);
    kms_connector_unref(screen->connector);
    g_free((void *)screen->modes.list);
    g_free(screen->mode_name);
    g_free(screen->card);
    g_free(screen->problem);
    g_free(screen);
}

static void unplug(struct screen *screen)
{
    g_message("%s: unplugged", screen->connector->name);
    frames_stop(screen);
    frames_fail_waiters(screen, "the display has gone");
    /* Its failures may have been only the cable coming out. */
    screen->recovery_level = 0;
    screen->retry_time = 0;
    screen->remedy = REMEDY_RETRY;
    g_clear_pointer(&screen->problem, g_free);
}

void screen_update(struct screen *screen, struct kms_connector *connector, bool connected)
{
    bool was_connected = screen->connected, probed = connector != screen->connector;
    kms_connector_ref(connector);
    kms_connector_unref(screen->connector);
    screen->connector = connector;
    screen->connected = connected;
    if (was_connected && !connected)
        unplug(screen);

    struct kms_video_mode wanted = connected ? choose_video_mode(screen) : screen->wanted;
    bool bad_link = connected && probed && kms_connector_link_is_bad(connector);
    if (bad_link)
        g_warning("%s: the link has failed; setting the mode again", connector->name);
    if (bad_link || (connected && !was_connected) || !video_mode_equal(&wanted, &screen->wanted)) {
        screen->wanted = wanted;
        screen->mode_retry_wait = 0;
        screen_use_video_mode(screen, &wanted);
    }
}

void screen_configure(struct screen *screen)
{
    screen_update(screen, screen->connector, screen->connected);
    set_up_player(screen, NULL);
}

struct display_state *screen_display_state(struct screen *screen)
{
    return screen->state;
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
    return screen->presented && !player_status(screen->player).warming_up ? SCREEN_STATE_ON
                                                                          : SCREEN_STATE_STARTING;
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
        .visited = screen->player && player_status(screen->player).visited,
        .built_in = kms_connector_is_built_in(screen->connector),
        .frame_rate = pacing_frame_rate(&screen->pacing, now),
        .slowed_to = pacing_slowed_to(&screen->pacing),
        .frames = screen->pacing.frames,
        .missed_frames = screen->pacing.missed,
        .seconds_since_flip = screen->pacing.frames ? now - screen->pacing.last_flip : NAN,
    };
}

GPtrArray *screen_card_problems(const struct screen *screen)
{
    return screen->connected ? player_problems(screen->player) : g_ptr_array_new();
}

struct screen *screens_find(const GPtrArray *screens, const char *name)
{
    for (guint i = 0; name && i < screens->len; i++)
        if (g_ascii_strcasecmp(((struct screen *)screens->pdata[i])->connector->name, name) == 0)
            return screens->pdata[i];
    return NULL;
}

const char *screen_state_name(enum screen_state state)
{
    static const char *const NAMES[] = {"starting", "on", "off", "failing", "unplugged"};
    return NAMES[state];
}
