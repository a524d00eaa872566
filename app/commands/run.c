/* Plain `vitrine`: runs the sign in the foreground. */
#include "app/commands/options.h"
#include "app/control/control.h"
#include "app/daemon/daemon.h"
#include "app/daemon/log.h"
#include "platform/console.h"

/* Hundreds of pictures must not keep the screen dark, or outlast systemd's patience. */
static const double CHECK_SECONDS = 0.25;

int command_run(int argc, char **argv)
{
    g_autofree char *path = NULL;
    gboolean reset = FALSE;
    const GOptionEntry options[] = {
        OPTION_CONFIG(&path),
        {"reset-console", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &reset, NULL, NULL},
        {0},
    };
    const struct usage usage = {.summary = "Run the sign on every connected display.",
                                .options = options};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;
    if (reset) {
        console_give_back(); /* for the unit, after any exit */
        return EXIT_SUCCESS;
    }

    log_start();
    gint64 loaded_at = g_get_real_time();
    /* A faulty config still plays as far as it is sound, and shows its faults. */
    g_autoptr(Config) config = config_load_within(path, CHECK_SECONDS);
    g_message("config: %s", config->path ? config->path : "the built-in default");
    finding_list_log(config->findings);

    struct daemon *daemon = daemon_create(config);
    struct control *control = control_create(daemon, path, loaded_at);
    int status = daemon_run(daemon);
    control_destroy(control);
    daemon_destroy(daemon);
    return status;
}
