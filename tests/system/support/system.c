#include "tests/system/support/system.h"

#include <errno.h>
#include <stdio.h>

#include "tests/system/support/gadgets.h"
#include "tests/system/support/machine.h"
#include "tests/system/support/sign.h"

void give_up(const char *condition, const char *file, int line)
{
    printf("The end of the journal:\n");
    (void)fflush(stdout);
    (void)succeeds("journalctl --sync; journalctl -qn60 -o short-monotonic --no-hostname; "
                   "systemctl list-jobs; timeout 10 vitrine status");
    g_autofree char *name =
        g_strdup_printf("failed-%s-%d.ppm", program_invocation_short_name, line);
    machine_save_screen(FIRST_MONITOR, name);
    print_error("This never came true: %s\nThe screen is in /host/%s\n", condition, name);
    _fail(file, line);
}

void nap(double seconds)
{
    g_usleep(seconds * G_USEC_PER_SEC);
}

G_GNUC_PRINTF(1, 0)
static bool shell(const char *format, va_list arguments, char **output)
{
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    const char *argv[] = {"/bin/sh", "-c", command, NULL};
    int status;
    assert_true(g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, output, NULL,
                             &status, NULL));
    return status == 0;
}

#define SHELL(output)                                                                              \
    ({                                                                                             \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        bool succeeded = shell(format, arguments, output);                                         \
        va_end(arguments);                                                                         \
        succeeded;                                                                                 \
    })

void run(const char *format, ...)
{
    if (!SHELL(NULL))
        give_up(format, __FILE__, __LINE__);
}

bool succeeds(const char *format, ...)
{
    return SHELL(NULL);
}

char *output_of(const char *format, ...)
{
    char *output = NULL;
    SHELL(&output);
    return g_strstrip(output);
}

long number_from(const char *format, ...)
{
    g_autofree char *output = NULL;
    SHELL(&output);
    gint64 number = 0;
    if (!g_ascii_string_to_signed(g_strstrip(output), 10, G_MININT64, G_MAXINT64, &number, NULL))
        fail_msg("`%s` printed \"%s\"", format, output);
    return number;
}

int system_reset(G_GNUC_UNUSED void **state)
{
    setvbuf(stdout, NULL, _IOLBF, 0);
    sign_reset();
    gadgets_unplug_all();
    machine_reset();
    return 0;
}
