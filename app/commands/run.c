/* Plain `vitrine`: runs the sign in the foreground. */
#include "app/commands/options.h"
#include "app/daemon/daemon.h"
#include "app/daemon/log.h"

int command_run(int argc, char **argv)
{
    g_autofree char *path = NULL;
    const GOptionEntry options[] = {OPTION_CONFIG(&path), {0}};
    const struct usage usage = {.summary = "Run the sign on every connected display.",
                                .options = options};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;

    log_start();
    /* A faulty config still plays as far as it is sound, and shows its faults. */
    g_autoptr(Config) config = config_load(path);
    g_message("config: %s", config->path ? config->path : "the built-in default");
    for (unsigned i = 0; i < config->findings->len; i++)
        g_warning("%s", ((const struct config_finding *)config->findings->pdata[i])->message);

    struct daemon *daemon = daemon_create(config);
    int status = daemon_run(daemon);
    daemon_destroy(daemon);
    return status;
}
