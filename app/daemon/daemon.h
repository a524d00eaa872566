/* The running sign: one main loop, with a screen for each display. It alone holds the sign's state:
 * the config, through its reloader; the clock's trust; and what each display has been told. */
#pragma once

/* Reads the config at `path`, or with NULL at the usual places, and runs the default main context
 * until SIGTERM or SIGINT. Returns the exit status. */
int daemon_run(const char *path);
