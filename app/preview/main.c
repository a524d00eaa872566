/* vitrine-preview: the sign's player in a desktop window. */
#include <stdio.h>

#include "app/commands/options.h"
#include "app/player/player.h"
#include "app/process.h"
#include "app/reload/reloader.h"
#include "base/clock.h"
#include "base/log.h"
#include "platform/egl.h"
#include "platform/window.h"

/* SDL's wait cannot hear GLib's sources, so they are polled. */
static const double LONGEST_WAIT = 0.05;

struct preview {
    struct window *window;
    struct player *player;
    struct player_setup setup;
    struct reloader *reloader;
    bool closed;
};

static void configure(struct preview *preview)
{
    window_size(preview->window, &preview->setup.width, &preview->setup.height);
    player_configure(preview->player, &preview->setup);
}

static void on_adopted(const struct config *old G_GNUC_UNUSED, void *data)
{
    struct preview *preview = data;
    preview->setup.config = reloader_loaded(preview->reloader)->playing;
    configure(preview);
}

static void on_files_changed(void *preview)
{
    player_recheck_files(((struct preview *)preview)->player);
}

static void on_key(struct preview *preview, const struct window_event *event)
{
    int key = event->key;
    bool full = window_is_full_screen(preview->window);
    if (config_is_kiosk(preview->setup.config) && event->pressed != PRESSED_OTHER)
        player_contact(preview->player,
                       &(struct contact){.kind = CONTACT_KEY, .id = event->pressed});
    else if (key == ' ' || key == 'n')
        player_command(preview->player, &(struct command){.kind = COMMAND_NEXT});
    else if (key == 'f' || (key == WINDOW_ESCAPE && full))
        window_set_full_screen(preview->window, !full);
    else if (key == 'q' || key == WINDOW_ESCAPE)
        preview->closed = true;
}

static void on_event(struct preview *preview, const struct window_event *event)
{
    static const enum contact_kind CONTACTS[] = {
        [WINDOW_MOUSE] = CONTACT_MOUSE_PLACE, [WINDOW_CLICK] = CONTACT_MOUSE_CLICK,
        [WINDOW_FINGER_DOWN] = CONTACT_DOWN,  [WINDOW_FINGER_MOVE] = CONTACT_MOVE,
        [WINDOW_FINGER_UP] = CONTACT_UP,      [WINDOW_RELEASE] = CONTACT_MOUSE_RELEASE,
    };
    const struct input_config *input = config_input(preview->setup.config, NULL, NULL);
    if (event->kind == WINDOW_CLOSED)
        preview->closed = true;
    else if (event->kind == WINDOW_REDRAW)
        configure(preview);
    else if (event->kind == WINDOW_KEY)
        on_key(preview, event);
    else if (input->enabled)
        player_contact(preview->player,
                       &(struct contact){CONTACTS[event->kind], event->finger, event->x, event->y,
                                         .idle_seconds = input->idle_seconds});
}

static void show_title(const struct preview *preview)
{
    g_autofree char *title =
        g_strdup_printf("Vitrine: %s%s", player_status(preview->player).card ?: "no card",
                        reloader_loaded(preview->reloader)->refused
                            ? " (the saved config has errors: see the terminal)"
                            : "");
    window_set_title(preview->window, title);
}

/* Returns when to come again. */
static double play_frame(struct preview *preview)
{
    struct moment now = {clock_seconds(), clock_date(), true};
    struct player_change change = player_step(preview->player, &now);
    struct box changed;
    g_autoptr(GError) error = NULL;
    if (change.changed && player_draw(preview->player, 0, 0, &changed, &error))
        window_present(preview->window);
    if (error)
        g_warning("%s", error->message);
    show_title(preview);
    return MIN(change.due, now.clock + LONGEST_WAIT);
}

static void play(struct preview *preview)
{
    while (!preview->closed) {
        double max_fps = config_display(preview->setup.config, preview->setup.display)->max_fps;
        /* A little early, so that a swap that waits for the monitor sets the pace. */
        double next_frame = clock_seconds() + 0.9 / max_fps;
        double due = play_frame(preview);
        g_usleep(MAX(next_frame - clock_seconds(), 0) * G_USEC_PER_SEC);

        struct window_event event;
        for (double wait = due - clock_seconds(); window_next_event(preview->window, wait, &event);
             wait = 0)
            on_event(preview, &event);
        while (g_main_context_iteration(NULL, false))
            continue;
    }
}

static bool run(struct config_choice choice, const char *display, GError **error)
{
    struct preview preview = {.setup = {.display = display, .in_window = true}};
    preview.reloader = reloader_create(&(struct reloader_setup){
        choice, RELOAD_QUIET_SECONDS, on_adopted, on_files_changed, .data = &preview});
    const struct loaded *loaded = reloader_loaded(preview.reloader);
    preview.setup.config = loaded->playing;
    bool portrait = config_display(loaded->playing, display)->rotate % 180 == 90;
    preview.window = window_create(portrait ? 432 : 1280, portrait ? 768 : 720, error);
    const struct player_host host = {preview.window ? gpu_create(egl_is_software(), error) : NULL,
                                     loaded->files,
                                     loaded->warnings,
                                     display_state_create(),
                                     .sign_starting = true,
                                     .threaded = true};
    if (host.gpu) {
        puts("Space: next card   F: full screen   Q: quit");
        window_size(preview.window, &preview.setup.width, &preview.setup.height);
        preview.player = player_create(&host, &preview.setup);
        reloader_allow_checks(preview.reloader);
        play(&preview);
    }
    player_destroy(preview.player);
    display_state_destroy(host.state);
    gpu_destroy(host.gpu);
    window_destroy(preview.window);
    reloader_destroy(preview.reloader);
    return preview.closed;
}

int main(int argc, char **argv)
{
    process_init("vitrine-preview");
    g_autofree char *path = NULL, *sign = NULL, *display = NULL;
    gboolean version = false;
    const GOptionEntry options[] = {
        OPTION_SIGN(&sign),
        OPTION_DISPLAY(&display),
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL},
        {0},
    };
    const struct usage usage = {.summary =
                                    "Play the config in a window, and again whenever it is saved.\n"
                                    "Keys: Space for the next card, F for full screen, Q to quit.",
                                .options = options,
                                .config = &path};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;
    if (version) {
        puts("vitrine-preview " VERSION);
        return options_flush(EXIT_SUCCESS);
    }
    log_start();
    g_autoptr(GError) error = NULL;
    return run((struct config_choice){path, .sign = sign}, display, &error)
               ? EXIT_SUCCESS
               : options_failed("%s", error->message);
}
