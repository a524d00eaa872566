/* Each command gets the arguments after the program's name, and returns the exit status. */
#pragma once

enum { EXIT_USAGE = 2 };

int command_run(int argc, char **argv);
int command_check(int argc, char **argv);
int command_init(int argc, char **argv);
/* For those that go over the control socket; `kind` is an enum request_command. */
int command_remote(int kind, int argc, char **argv);
int command_render(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_devices(int argc, char **argv);
