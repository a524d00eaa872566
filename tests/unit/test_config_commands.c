/* The program itself, as a shell sees it. */
#include "app/commands/fstab.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/shell.h"

static void check_catches_what_newcomers_write(void **state)
{
    static const struct {
        const char *ini, *said;
        int status;
    } SLIPS[] = {
        {"[schedule]\non = 8:30-5:30", "two ways", 1},
        {"[schedule]\non = 8:30-12:00, 1:00-5:00", "two ways", 1},
        {"[schedule]\non = sat & sun 18:00-2:00, 01:00-05:00, 5:30-13:00", "", 0},
        {"[schedule]\non = mon-fri\non = 9:00-17:00", "on one line", 0},
        {"[schedule]\ntimezone = London", "Europe/London", 1},
        {"[display]\nrotate = 45", "180 or 270", 1},
        {"[schedule]\non = sun\nclosed = sun", "keeps the screen off", 0},
        {"[schedule]\non = mon-sat 9-18, sun 10-14\nclosed = Sunday",
         "sun has hours and is also closed", 0},
        {"[card a]\ntext = a\nwhen = mon closed\nwhen = mon-tue\nwhen = mon 9-12",
         "mon has hours and", 0},
        {"[schedule]\non = Mon-Sat 7:30-9:30",
         "mon-sat 07:30-09:30; write that, or else 07:30-21:30", 0},
        {"[schedule]\non = Daily 11-12", "or else 11:00-24:00", 0},
        {"[schedule]\non = Mon-Sat 7-9pm", "or else 07:00-21:00", 0},
        {"[schedule]\non = Mon-Thu 11am-10pm, Fri-Sat 11am-12pm", "only for fri-sat 11:00-12:00",
         0},
        {"[schedule]\non = mon-fri 8-12, 14-18, sat 9-12", "", 0},
        {"[schedule]\non = mon-fri 10:00-12:00, sat-sun 11:00-12:00", "", 0},
        {"[schedule]\non = daily 6-10pm\n[card a]\ntext = a\nwhen = 7-9pm", "", 0},
        {"[schedule]\non = Mon-Thu 10.30-23.30, Fri/Sat 10.30-12.30", "midnight, write 10:30-00:30",
         0},
        {"[schedule]\non = Thu-Sun 17.00-12.30", "midnight, write 17:00-00:30", 0},
        {"[schedule]\non = mon-fri 6-23, sat 8:00-12:30", "", 0},
        {"[schedule]\non = thu-sun 7pm-3am\n[card a]\ntext = a\nwhen = thursday",
         "hours too, such as thu 19:00-03:00", 0},
        {"[schedule]\non = thu 7pm-3am\n[card a]\ntext = a\nwhen = thu-fri", "", 0},
        {"[card a]\ntext = “Best”\ndetail = – The Age", "without its quotation marks", 0},
        {"[card a]\ntext = '“Best”'\ndetail = – The Age", "", 0},
        {"[welcome]", "[card NAME]", 1},
        {"[card a]\ntext = scanline\nground = black\ntext_color = #111", "hard to read", 0},
        {"[card a]\ntext = scanline\nsize = 48", "fraction of the screen", 1},
        {"[card a]\neffect = brick-reveal\npicture = Photo.SVG", "mean \"photo.svg\"", 1},
        {"[card a]\neffect = brick-reveal\npicture = *.svg", "one file or one folder", 1},
    };
    album_write(*state, "photo.svg", "<svg/>", -1);
    for (size_t i = 0; i < G_N_ELEMENTS(SLIPS); i++) {
        album_write(*state, "a.ini", SLIPS[i].ini, -1);
        shell_expect(*state, "vitrine check -c a.ini", SLIPS[i].status, "", SLIPS[i].said);
    }
    album_write(*state, "a.ini", "[display]\n", -1);
    shell_expect(*state, "vitrine check -c a.ini", 0, "the demo's", "");
}

static void a_card_that_its_values_leave_blank_is_no_slip(void **state)
{
    album_write(*state, "a.ini", "[values]\nnotice =\n[card a]\ntext = {notice}", -1);
    shell_expect(*state, "vitrine check -c a.ini", 0, "OK, with 1 card\n", "");
}

static void check_says_what_is_on_and_what_is_wrong(void **state)
{
    album_write(*state, "a.ini",
                "[schedule]\non = 8:00-20:00\n[display DSI-1]\ncards = past\n"
                "[card café]\ntext = scanline\n"
                "[card past]\ntext = scanline\nuntil = 2020-01-01\n",
                -1);
    shell_expect(*state, "vitrine check -c a.ini", 0, "a.ini: OK, with 2 cards and 1 warning\n",
                 "a.ini:7: warning: [card past] will never be due again");
    shell_expect(*state, "LC_ALL=C vitrine check -c a.ini --at '2019-06-01 08:00'", 0,
                 "screen: on\ncards: café, past\n", "");
    shell_expect(*state, "vitrine check -c a.ini --at '2027-03-28 07:30'", 0,
                 "screen: off\ncards: café\n", "");
    album_write(*state, "blank.ini",
                "[values]\nnews =\n[card a]\ntext = {news}\n[card b]\ntext = b", -1);
    shell_expect(*state, "vitrine check -c blank.ini --at '2027-03-28 07:30'", 0, "cards: b\n", "");
    shell_expect(*state, "vitrine check -c a.ini --display DSI-1 --at '2027-03-28 09:00'", 0,
                 "screen: off\ncards:\n", "");
    shell_expect(
        *state, "vitrine check -c a.ini --print >b.ini; vitrine check -c b.ini --print | cmp b.ini",
        0, "", "");
    shell_expect(*state, "echo size = 0 >>a.ini; vitrine check -c a.ini", 1, "a.ini: 1 error",
                 "a.ini:10: size");
    shell_expect(*state, "vitrine check -c b.ini --print >/dev/full", 1, "", "No space left");
    shell_expect(*state, "vitrine check -c none.ini", 1, "",
                 "none.ini: can't read the file: No such");
    shell_expect(*state, "vitrine check -c b.ini --at noon", 2, "", "is not like");
    shell_expect(*state, "vitrine check a.ini", 2, "", "unexpected argument \"a.ini\"");
}

static void init_writes_a_valid_config_and_overwrites_no_owners(void **state)
{
    shell_expect(*state,
                 "umask 077; vitrine init my/sign && vitrine check -c my/sign/vitrine.ini --print",
                 0, "/my/sign/photos\n", "");
    shell_expect(*state, "find my ! -perm -044 | wc -l", 0, "0\n", "");
    shell_expect(*state,
                 "mkdir etc; cp \"$1\"/config/vitrine.ini etc; vitrine init etc && cmp "
                 "etc/vitrine.ini my/sign/vitrine.ini",
                 0, "in place of the default", "");
    shell_expect(*state, "echo mine >my/sign/vitrine.ini; vitrine init my/sign", 1, "",
                 "there already");
    shell_expect(*state, "cat my/sign/vitrine.ini", 0, "mine\n", "");
    shell_expect(*state,
                 "mkdir -p own/photos; : >own/photos/a; vitrine init own; echo own/photos/*", 0,
                 "\nown/photos/a\n", "");
}

static void fstab_gains_utf8_and_nothing_else(void **state G_GNUC_UNUSED)
{
    /* An @ marks where it goes. */
    static const struct {
        const char *text;
        enum fstab_edit edit;
    } CASES[] = {
        {"proc /proc proc defaults 0 0\nPARTUUID=ab-01  /boot/firmware  vfat    defaults@          "
         "0       2\n# \xff",
         FSTAB_CHANGED},
        {"#LABEL=a /boot/firmware vfat ro\n\t/dev/a\t/boot/firmware/\tvfat\tro,utf8=0@\r\n",
         FSTAB_CHANGED},
        {"a /boot/firmware2 vfat ro\na /boot/firmware auto ro@", FSTAB_CHANGED},
        {"a /boot/firmware vfat ro,utf8 0 2\n", FSTAB_RIGHT_ALREADY},
        {"a /boot/firmware vfat iocharset=utf8\n", FSTAB_RIGHT_ALREADY},
        {"a /boot/firmware vfat\nb /x vfat ro\n", FSTAB_NO_SUCH_LINE},
        {"a /boot/firmware ext4 ro\n # a /boot/firmware vfat ro", FSTAB_NO_SUCH_LINE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GString) fstab = g_string_new(CASES[i].text),
                           expected = g_string_new(CASES[i].text);
        g_string_replace(fstab, "@", "", 0);
        g_string_replace(expected, "@", ",utf8", 0);
        assert_int_equal(fstab_add_utf8(fstab, "/boot/firmware"), CASES[i].edit);
        assert_string_equal(fstab->str, expected->str);
    }
}

static void commands_say_when_there_is_no_sign(void **state)
{
    shell_expect(*state, "vitrine next", 1, "", "the sign is not running");
    shell_expect(*state, "vitrine status --json", 1, "\"healthy\" : false",
                 "the sign is not running");
    shell_expect(*state, "echo old >a.png; vitrine screenshot a.png; cat a.png", 0, "old\n",
                 "not running");
    shell_expect(*state, "vitrine screenshot a.ini", 2, "", ".png");
    shell_expect(*state, "vitrine screen of", 2, "", "is not on, off or auto");
    shell_expect(*state, "vitrine show", 2, "", "CARD is missing");
}

static void the_manual_names_every_command_and_option(void **state)
{
    g_auto(Outcome) outcome = shell(
        *state,
        "for command in $(vitrine --help | sed -nE '/^Commands:/,/^$/s/^  ([a-z-]+) .*/\\1/p'); do"
        "  echo -n +; grep -qx \"### $command\" \"$1/docs/commands.md\" || echo \"$command\" >&2;"
        "  for option in $(vitrine $command --help | grep -oE -- ' --[a-z-]+'); do"
        "    grep -qw -e $option \"$1/docs/commands.md\" || echo \"$command $option\" >&2;"
        "done; done",
        0);
    assert_contains(outcome.out, "++++++++++++");
    assert_string_equal(outcome.err, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        album_test(check_catches_what_newcomers_write),
        album_test(a_card_that_its_values_leave_blank_is_no_slip),
        album_test(check_says_what_is_on_and_what_is_wrong),
        album_test(init_writes_a_valid_config_and_overwrites_no_owners),
        cmocka_unit_test(fstab_gains_utf8_and_nothing_else),
        album_test(commands_say_when_there_is_no_sign),
        album_test(the_manual_names_every_command_and_option),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
