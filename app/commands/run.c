/* Plain `vitrine`: runs the sign in the foreground. */
#include "app/commands/options.h"
#include "app/daemon/daemon.h"
#include "platform/console.h"
#include "platform/egl.h"

int command_run(int argc, char **argv)
{
    g_autofree char *path = NULL;
    gboolean reset = FALSE;
    const GOptionEntry options[] = {
        {"reset-console", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &reset, NULL, NULL},
        {0},
    };
    const struct usage usage = {
        .summary = "Run the sign on every connected display.", .options = options, .config = &path};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;
    if (reset) {
        console_give_back(); /* for the unit, after any exit */
        return EXIT_SUCCESS;
    }

    egl_avoid_full_cache();
    return daemon_run(path);
}
