/* What every system test uses. They run as root inside the guest, on the installed service. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/clock.h"

/* Emulation on a busy host is slow. Nothing is judged by its speed; this only ends a hang. */
enum { PATIENCE_SECONDS = 90 };

/* Polls until the condition holds, and fails the test if it never does. */
#define eventually(condition)                                                                      \
    for (double deadline = clock_seconds() + PATIENCE_SECONDS; !(condition); nap(0.15))            \
        if (clock_seconds() > deadline)                                                            \
    give_up(#condition, __FILE__, __LINE__)

/* Prints the journal and keeps what the screens show, then fails. */
void give_up(const char *condition, const char *file, int line);
void nap(double seconds);

/* Shell commands. `run` fails the test unless the command succeeds. */
G_GNUC_PRINTF(1, 2) void run(const char *format, ...);
G_GNUC_PRINTF(1, 2) bool succeeds(const char *format, ...);
/* Its stdout, trimmed. Free it. */
G_GNUC_PRINTF(1, 2) char *output_of(const char *format, ...);
G_GNUC_PRINTF(1, 2) long number_from(const char *format, ...);

/* Every test starts with the service stopped, no faults, and one GPU with a 320x240 monitor on
 * Virtual-1 and nothing on Virtual-2. */
int system_reset(void **state);
#define system_test(test) cmocka_unit_test_setup(test, system_reset)

/* Runs the array of tests, or those that match the program's first argument. */
#define run_system_tests(tests, argc, argv)                                                        \
    (cmocka_set_test_filter((argc) > 1 ? (argv)[1] : NULL),                                        \
     cmocka_run_group_tests(tests, NULL, NULL))
