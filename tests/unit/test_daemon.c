/* The daemon with no display, through its commands. Given an argument, this program is that daemon:
 * the real one, but finding no device, so that it can't take a developer's screen or TV. */
#include "app/daemon/daemon.h"
#include "app/process.h"
#include "base/log.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/hard_pictures.h"
#include "tests/support/shell.h"

#define WORDS(text) "[card words]\neffect = pixel-scan\ntext = " text "\n"
#define PICTURE(name) "[card " name "]\neffect = brick-reveal\npicture = " name "\n"

GStrv no_nodes(const char *subsystem, const char *prefix) __asm__("__wrap_udev_nodes_list");

GStrv no_nodes(const char *subsystem G_GNUC_UNUSED, const char *prefix G_GNUC_UNUSED)
{
    return g_new0(char *, 1);
}

/* Runs the script beside a daemon that plays a.ini, which must then stop cleanly and promptly. */
static struct outcome beside_daemon(struct album *album, const char *script)
{
    g_autofree char *whole = g_strconcat(
        "$TEST_RUNNER \"$0/tests/unit/test_daemon\" a.ini 2>log & sign=$!; trap 'kill $sign' EXIT;"
        "await() { for i in $(seq 400); do eval \"$1\" && return; sleep 0.05; done;"
        "  echo \"never: $1\"; cat log; exit 1; };"
        "says() { vitrine status --json 2>&1 | grep -q \"$1\"; };"
        "try() { vitrine \"$@\" 2>&1; echo \"exit $?.\"; };"
        "await 'says \"running. : true\"';",
        script,
        "; trap - EXIT; kill $sign; await '! kill -0 $sign 2>/dev/null'; cat log >&2; wait $sign",
        NULL);
    return shell(album, whole, 0);
}

static void commands_say_that_there_is_no_display(void **state)
{
    album_write(*state, "a.ini", WORDS("a"), -1);
    g_auto(Outcome) outcome = beside_daemon(
        *state,
        "for c in next 'show words' 'screen off' 'test-card on' 'screenshot a.png' status;"
        "do try $c; done | grep -A9 'no display: there is no DRM device' | grep -cx 'exit 1.'");
    assert_string_equal(outcome.out, "6\n");
}

static void reloads_come_by_command_by_signal_and_by_edit(void **state)
{
    album_write(*state, "a.ini", WORDS("a"), -1);
    g_auto(Outcome) outcome = beside_daemon(
        *state, "echo 'text = b' >>a.ini; try reload; says $(sha256sum <a.ini | cut -c-64) || exit;"
                "kill -HUP $sign; await '[ $(grep -c reloaded log) = 2 ]';"
                "echo 'text = c' >>a.ini; await 'says $(sha256sum <a.ini | cut -c-64)';"
                "echo 'txet = d' >>a.ini; try reload; try status");
    assert_contains(outcome.out, "reloaded a.ini\nexit 0.");
    assert_contains(outcome.out, "a.ini:6: unknown key \"txet\"; did you mean \"text\"?\n"
                                 "vitrine: refused a.ini; the last good config plays on\nexit 1.");
    assert_contains(outcome.out, "the last good one plays on\n  a.ini:6: unknown key");
}

static void a_missing_picture_costs_only_its_card_and_joins_when_it_comes(void **state)
{
    album_write(*state, "a.ini", WORDS("2.40") PICTURE("gone.svg") PICTURE("late"), -1);
    album_write(*state, "good.svg", FLAT_SVG("red"), -1);
    g_auto(Outcome) outcome = beside_daemon(
        *state, "await 'says \"a.ini:9: can.t read\"'; sed -i s/2.40/2.60/ a.ini; try reload;"
                "says $(sha256sum <a.ini | cut -c-64) || exit;"
                "mkdir late; cp good.svg late; await '! says a.ini:9'; try status");
    assert_contains(outcome.out, "the cards that have no errors play\nexit 1.");
    assert_contains(strstr(outcome.out, "config: "), "a.ini:6: can't read");
    assert_lacks(outcome.out, "refused");
}

static void a_picture_that_never_finishes_delays_no_start_reload_or_stop(void **state)
{
    g_autofree char *slow = slow_svg();
    album_write(*state, "slow.svg", slow, -1);
    album_write(*state, "a.ini", WORDS("a") PICTURE("slow.svg"), -1);
    g_auto(Outcome) outcome = beside_daemon(
        *state, "await 'grep -qsa \"verify.$PWD/slow\" /proc/[0-9]*/cmdline';"
                "echo 'tilt = 3' >>a.ini; await 'says $(sha256sum <a.ini | cut -c-64)';"
                "try reload");
    assert_contains(outcome.out,
                    "some of its files are slow to read, see `vitrine status`\nexit 0");
    assert_lacks(outcome.err, "gave up");
}

static void a_font_that_is_installed_later_is_found(void **state)
{
    album_write(*state, "a.ini", WORDS("مرحبا"), -1);
    g_autofree char *latin = font_file_of("Vollkorn"), *arabic = font_file_of("Noto Sans Arabic");
    g_autofree char *text =
        g_markup_printf_escaped("<fontconfig><dir>%s</dir><cachedir>%s</cachedir></fontconfig>",
                                album_path(*state, "fonts"), album_path(*state, "cache"));
    const char *rules = album_write(*state, "fonts.conf", text, -1);
    g_autofree char *install =
        g_strdup_printf("mkdir fonts; cp '%s' fonts; touch -d '1 min ago' fonts", latin);
    shell_expect(*state, install, 0, "", "");
    g_autofree char *script =
        g_strdup_printf("try reload; sleep 1; cp '%s' fonts; try reload", arabic);
    g_setenv("FONTCONFIG_FILE", rules, true);
    g_auto(Outcome) outcome = beside_daemon(*state, script);
    g_unsetenv("FONTCONFIG_FILE");
    assert_contains(outcome.out, "no installed font has");
    assert_true(g_str_has_suffix(outcome.out, "exit 1.\nreloaded a.ini\nexit 0.\n"));
}

static void values_are_set_refused_and_kept(void **state)
{
    album_write(*state, "a.ini",
                "[values]\nqueue = 0\nnote = a\n" WORDS(
                    "{queue}") "qr = {note}{note}{note}{note}{note}{note}\n",
                -1);
    g_setenv("RUNTIME_DIRECTORY", ".", true);
    g_auto(Outcome) first =
        beside_daemon(*state, "try set qeue 1; try set queue $'\\xff'; try set queue $'a\\nb'; try "
                              "set queue $(printf %0201d 1);"
                              "try set queue \U0010FF01; try set note $(printf %0200d 1); try set "
                              "note -5; try set Queue '\"<b>%s {note}';"
                              "echo '; edited' >>a.ini; try reload");
    g_auto(Outcome) second = beside_daemon(*state, "try status --json; try set queue; try status");
    g_unsetenv("RUNTIME_DIRECTORY");
    const char *const said[] = {"did you mean \"queue\"?\nexit 1",
                                "isn't UTF-8\nexit 2",
                                "control character\nexit 2",
                                "limit of 200 characters\nexit 2",
                                "no installed font has",
                                "past the limit of 1000 bytes\nexit 1.\nexit 0.\nexit 0."};
    for (size_t i = 0; i < G_N_ELEMENTS(said); i++)
        assert_contains(first.out, said[i]);
    assert_contains(second.out, "\"text\" : \"\\\"<b>%s {note}\"");
    assert_contains(second.out, "value note: \"-5\", set\nvalue queue: \"0\"\n");
}

static void a_signs_own_file_is_watched_like_the_main_one(void **state)
{
    album_write(*state, "a.ini", "[values]\nshop = Luna\n" WORDS("{shop}"), -1);
    g_auto(Outcome) outcome = beside_daemon(
        *state,
        "own=signs/$(uname -n).ini; mkdir signs; printf '[values]\\nshop = Sol\\n' >$own; await "
        "'says Sol';"
        "says $(sha256sum <a.ini | cut -c-64) && says $(sha256sum <$own | cut -c-64) || exit;"
        "echo oops >>$own; await 'says \"refused. : true\"'; says Sol || exit; rm $own; await "
        "'says Luna'");
    assert_contains(outcome.err, ".ini:3: \"oops\" is not");
}

static void an_empty_config_is_an_error_and_not_the_demo(void **state)
{
    static const char ZEROS[4096] = "";
    for (size_t length = 0; length <= sizeof ZEROS; length += sizeof ZEROS) {
        album_write(*state, "a.ini", ZEROS, (gssize)length);
        g_auto(Outcome) outcome = beside_daemon(*state, "try status --json");
        assert_contains(outcome.out, "a.ini: the file is empty");
        assert_contains(outcome.out, "\"cards\" : 0");
    }
}

int main(int argc, char **argv)
{
    if (argc > 1) {
        process_init("vitrine");
        log_start();
        return daemon_run(argv[1]);
    }
    const struct CMUnitTest tests[] = {
        album_test(commands_say_that_there_is_no_display),
        album_test(reloads_come_by_command_by_signal_and_by_edit),
        album_test(a_missing_picture_costs_only_its_card_and_joins_when_it_comes),
        album_test(a_picture_that_never_finishes_delays_no_start_reload_or_stop),
        album_test(a_font_that_is_installed_later_is_found),
        album_test(values_are_set_refused_and_kept),
        album_test(a_signs_own_file_is_watched_like_the_main_one),
        album_test(an_empty_config_is_an_error_and_not_the_demo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
