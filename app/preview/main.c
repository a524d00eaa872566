/* vitrine-preview: the sign's player in a desktop window. */
#include <stdio.h>

#include "app/commands/options.h"
#include "app/player/player.h"
#include "app/process.h"
#include "app/reload/reloader.h"
#include "base/clock.h"
#include "platform/window.h"

/* SDL's wait cannot hear GLib's sources, so the worker and the reloader are polled. */
static const double LONGEST_WAIT = 0.05;

struct preview {
    struct window *window;
    struct player *player;
    struct player_setup setup;
    bool refused; /* the file on disk is not the one playing */
    bool closed;
};

static void ignore_wake(void *data G_GNUC_UNUSED)
{
}

static void configure(struct preview *preview)
{
    window_size(preview->window, &preview->setup.width, &preview->setup.height);
    player_configure(preview->player, &preview->setup);
}

static void on_reload(const struct reload *reload, void *data)
{
    struct preview *preview = data;
    options_print_findings(reload->config);
    preview->refused = !reload->accepted;
    if (preview->refused)
        return;
    fputs("Reloaded.\n", stderr);
    config_unref(preview->setup.config);
    preview->setup.config = config_ref(reload->config);
    configure(preview);
}

static void on_key(struct preview *preview, int key)
{
    bool full = window_is_full_screen(preview->window);
    if (key == ' ' || key == 'n')
        player_next(preview->player);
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
        [WINDOW_FINGER_UP] = CONTACT_UP,
    };
    const struct input_config *input = config_input(preview->setup.config, NULL, NULL);
    if (event->kind == WINDOW_CLOSED)
        preview->closed = true;
    else if (event->kind == WINDOW_REDRAW)
        configure(preview);
    else if (event->kind == WINDOW_KEY)
        on_key(preview, event->key);
    else if (input->enabled)
        player_contact(preview->player,
                       &(struct contact){CONTACTS[event->kind], event->finger, event->x, event->y,
                                         .idle_seconds = input->idle_seconds});
}

static void show_title(const struct preview *preview)
{
    g_autofree char *title =
        g_strdup_printf("Vitrine: %s%s", player_status(preview->player).card ?: "no card",
                        preview->refused ? " (the saved config has faults: see the terminal)" : "");
    window_set_title(preview->window, title);
}

/* Returns when to come again. */
static double play_frame(struct preview *preview)
{
    struct moment now = {clock_seconds(), clock_date(), true};
    struct player_change change = player_step(preview->player, &now);
    if (change.changed) {
        player_draw(preview->player, 0, 0);
        window_present(preview->window);
    }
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

static bool run(const char *path, const char *display, GError **error)
{
    gint64 loaded_at = g_get_real_time();
    struct preview preview = {
        .setup = {config_load(path), display, .in_window = true, .sign_starting = true}};
    options_print_findings(preview.setup.config);
    bool portrait = config_display(preview.setup.config, display)->rotate % 180 == 90;
    preview.window = window_create(portrait ? 432 : 1280, portrait ? 768 : 720, error);
    struct gpu *gpu = preview.window ? gpu_create(error) : NULL;
    if (gpu) {
        puts("Space: next card   F: full screen   Q: quit");
        window_size(preview.window, &preview.setup.width, &preview.setup.height);
        preview.player = player_create(gpu, &preview.setup, ignore_wake, NULL);
        struct reloader *reloader = reloader_create(&(struct reloader_setup){
            path, CONFIG_PLACES, preview.setup.config, loaded_at, RELOAD_QUIET_SECONDS,
            .finished = on_reload, .data = &preview});
        play(&preview);
        reloader_destroy(reloader);
    }
    player_destroy(preview.player);
    gpu_destroy(gpu);
    window_destroy(preview.window);
    config_unref(preview.setup.config);
    return preview.closed;
}

int main(int argc, char **argv)
{
    process_init("vitrine-preview");
    g_autofree char *path = NULL, *display = NULL;
    gboolean version = false;
    const GOptionEntry options[] = {
        OPTION_CONFIG(&path),
        OPTION_DISPLAY(&display),
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, "Print the version", NULL},
        {0},
    };
    const struct usage usage = {.summary =
                                    "Play the config in a window, and again whenever it is saved.\n"
                                    "Keys: Space for the next card, F for full screen, Q to quit.",
                                .options = options};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;
    if (version) {
        puts("vitrine-preview " VERSION);
        return options_flush(EXIT_SUCCESS);
    }
    g_autoptr(GError) error = NULL;
    return run(path, display, &error) ? EXIT_SUCCESS : options_failed("%s", error->message);
}
