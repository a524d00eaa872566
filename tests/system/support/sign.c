#include "tests/system/support/sign.h"

#include <glib/gstdio.h>

#include "tests/support/expect.h"
#include "tests/system/faults.h"

#define OVERRIDES "/run/systemd/system/vitrine.service.d"
#define CURSOR "/run/journal-cursor"

void sign_reset(void)
{
    run("rm -f " FAULTS "/*; install -dm777 " FAULTS "; "
        "systemctl stop vitrine 'helper-*'; systemctl reset-failed; rm -f /run/vitrine/values; "
        "if [ -e " OVERRIDES "/test.conf ]; then "
        "rm " OVERRIDES "/test.conf; systemctl daemon-reload; fi; "
        "rm -f " FAULTS "/* " CURSOR "; journalctl --sync; "
        "journalctl -qn1 --cursor-file=" CURSOR " >/dev/null");
}

void sign_configure(const char *config)
{
    assert_true(g_file_set_contents(SIGN_CONFIG, config, -1, NULL));
}

void sign_override(const char *settings)
{
    g_autofree char *text = g_strconcat("[Service]\n", settings, "\n", NULL);
    assert_true(g_file_set_contents(OVERRIDES "/test.conf", text, -1, NULL));
    run("systemctl daemon-reload");
}

void sign_start(const char *config)
{
    sign_configure(config);
    run("systemctl start vitrine");
}

void sign_start_blinking(const char *config)
{
    sign_start(config);
    await_blinking(FIRST_MONITOR);
}

/* A first card also stands still while shaders are compiled, and any card while the sign waits for
 * a slow disk. In the first case the sign says "starting", and in the second it answers late. */
static bool rests(enum monitor monitor, struct shot *shot)
{
    shot_finish(shot);
    *shot = machine_await_still(monitor);
    return !succeeds("vitrine status 2>&1 | grep -q '^display .*: starting,'") &&
           machine_compare(monitor, shot).share == 0;
}

struct shot sign_await_still(enum monitor monitor)
{
    /* Until a display has its first card it keeps what it showed, and that is still too. */
    eventually(traced("modeset") > 0 && traced("modeset") >= sign_logged("@"));
    struct shot shot = {0};
    eventually(rests(monitor, &shot));
    return shot;
}

void sign_stop(void)
{
    run("systemctl stop vitrine && [ $(systemctl show -P Result vitrine) = success ]");
    assert_int_equal(sign_number("ExecMainStatus"), 0);
}

long sign_number(const char *property)
{
    return number_from("systemctl show -P %s vitrine", property);
}

bool sign_status_has(const char *text)
{
    g_autofree char *status = output_of("systemctl show -P StatusText vitrine");
    return strstr(status, text);
}

static char *sign_journal(void)
{
    return output_of("journalctl --sync; journalctl -qo cat -u vitrine "
                     "$(sed s/^/--after-cursor=/ " CURSOR " 2>/dev/null)");
}

int sign_logged(const char *text)
{
    g_autofree char *journal = sign_journal();
    g_auto(GStrv) lines = g_strsplit(journal, "\n", -1);
    int count = 0;
    for (char **line = lines; *line; line++)
        count += strstr(*line, text) != NULL;
    return count;
}

void expect(const char *command, int status, const char *text)
{
    g_autofree char *output = output_of("{ %s; } 2>&1; echo \"exit $?\"", command);
    g_autofree char *ending = g_strdup_printf("exit %d", status);
    assert_contains(output, text);
    if (!g_str_has_suffix(output, ending))
        fail_msg("`%s` did not end with %s:\n%s", command, ending, output);
}

void await_shade(enum shade shade)
{
    eventually(machine_shade(FIRST_MONITOR) == shade);
}

void await_blinking(enum monitor monitor)
{
    enum shade first;
    eventually((first = machine_shade(monitor)) == RED || first == BLUE);
    eventually(machine_shade(monitor) == (first == RED ? BLUE : RED));
}

void await_recovery(enum monitor monitor)
{
    double start = clock_seconds();
    enum shade before = machine_shade(monitor), now;
    eventually((now = machine_shade(monitor)) != before && (now == RED || now == BLUE));
    print_message("A new picture after %.1f s\n", clock_seconds() - start);
    await_blinking(monitor);
}

void fault_begin(const char *name)
{
    g_autofree char *path = g_build_filename(FAULTS, name, NULL);
    assert_true(g_file_set_contents(path, "", 0, NULL));
}

void fault_end(const char *name)
{
    g_autofree char *path = g_build_filename(FAULTS, name, NULL);
    assert_int_equal(g_unlink(path), 0);
}

bool fault_is_on(const char *name)
{
    g_autofree char *path = g_build_filename(FAULTS, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

GStrv trace_lines(const char *text)
{
    g_autofree char *trace = NULL;
    g_file_get_contents(TRACE, &trace, NULL, NULL);
    g_auto(GStrv) lines = g_strsplit(trace ? trace : "", "\n", -1);
    g_autoptr(GStrvBuilder) matches = g_strv_builder_new();
    for (char **line = lines; *line; line++)
        if (**line && g_str_has_prefix(*line, text))
            g_strv_builder_add(matches, *line);
    return g_strv_builder_end(matches);
}

int traced(const char *text)
{
    g_auto(GStrv) lines = trace_lines(text);
    return (int)g_strv_length(lines);
}
