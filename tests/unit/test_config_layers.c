/* What is laid over a config: values, a sign's own file, and a USB stick. */
#include <glib/gstdio.h>

#include "app/config/template.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/shell.h"

static void placeholders_are_replaced_once_and_other_braces_stay(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"{shop}!", "Luna!"},
        {"{ SHOP }{Opening-Hour}", "Luna9"},
        {"{{shop}}", "{shop}"},
        {"{{shop}", "{Luna"},
        {"{shop}}", "Luna}"},
        {"{other} {{other}} {} {shop:x}", "{other} {{other}} {} {shop:x}"},
        {"{trick}", "{shop} <b>%s | #1"},
        {"a\n{none}\n\nb", "a\n\nb"},
        {"{none}\t{none}", NULL},
        {"{time} {date:%A %-d}", "19:10 Friday 1"},
        {"{time:%-I:%M %p}", "7:10 PM"},
        {"{{time}} {{time:%H}}", "{time} {time:%H}"},
        {"{time:%Q} {time:HH}", "{time:%Q} {time:HH}"},
        {"{time:%H%n%M}", "19 10"},
    };
    g_autoptr(Config) config =
        configs_read("[schedule]\ntimezone = Asia/Tokyo\n[values]\nShop = Luna\nopening_hour = 9\n"
                     "trick = {shop} <b>%s | #1\nnone =\n",
                     -1);
    assert_true(configs_read_back(config));
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *filled =
            template_expand(CASES[i][0], &(struct expansion){.config = config});
        assert_string_equal(filled ?: "NULL", CASES[i][1] ?: "NULL");
    }
}

static void mistakes_in_values_are_named(void **state G_GNUC_UNUSED)
{
    g_autofree char *long_value = g_strnfill(200, 'x');
    g_autofree char *too_long = g_strconcat("[values]\na = x", long_value, NULL);
    g_autofree char *too_much =
        g_strconcat("[card a]\nqr = {a}{a}{a}{a}{a}{a}\n[values]\na = ", long_value, NULL);
    const char *const CASES[][2] = {
        {"[values]\ntime = 1", "2: \"time\" is built in"},
        {"[values]\na-b = 1\nA_B = 2", "3: \"a_b\" is given twice"},
        {"[values]\n{a} = 1", "is not a name"},
        {too_long, "limit of 200 characters"},
        {too_much, "the qr of [card a] is past the limit"},
        {"[values]\nqueue = 1\n[card a]\ntext = {qeue}",
         "warning: {qeue} stands for nothing, and is shown as typed; did you mean {queue}?"},
        {"[card a]\ntext = {time:HH:MM}", "did you mean {time:%H:%M}?"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(Config) config = configs_read(CASES[i][0], -1);
        g_autofree char *findings = configs_findings(config);
        assert_contains(findings, CASES[i][1]);
    }
    g_autoptr(Config) mistyped = configs_read("[usb]\nplay = yes\nlable = SIGN", -1);
    assert_false(mistyped->usb.play);
}

static void a_signs_file_overrides_key_by_key(void **state)
{
    struct album *album = *state;
    assert_int_equal(g_mkdir(album_path(album, "signs"), 0755), 0);
    album_write(
        album, "a.ini",
        "[display]\nmargin = 2\n[schedule]\non = mon\non = tue\n[values]\nshop = Luna\nqueue = 0\n"
        "[card]\ntext_color = red\n[card menu]\ntext = Menu\nrow = a | 1\nrow = b | 2\n",
        -1);
    album_write(album, "signs/Door.ini",
                "[display]\nrotate = 90\n[schedule]\non = sun\n[values]\nShop = Sol\n"
                "[card]\ntext-color = blue\n[card extra]\ntext = {shop}\nlogo = a.svg\nenabled = "
                "no\n[card MENU]\nrow = c | 3\n",
                -1);
    g_auto(Outcome) door =
        shell(album, "vitrine check -c a.ini --sign door.example.org --print", 0);
    const char *const kept[] = {"rotate = 90\nmargin = 2", "[schedule]\non = sun\n",
                                "queue = 0\nshop = Sol",   "text = Menu\nrow = c | 3\nsize",
                                "text_color = #0000ff",    album_path(album, "a.svg")};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        assert_contains(door.out, kept[i]);
    assert_true(strstr(door.out, "[card menu]") < strstr(door.out, "[card extra]"));
    shell_expect(album, "vitrine check -c a.ini --sign dor", 0, "a.ini: OK",
                 "there is no signs/dor.ini, so this file alone counts; that folder has Door.ini");
    shell_expect(album, "echo txet = 1 >>signs/Door.ini; vitrine check -c a.ini --sign door", 1,
                 "a.ini and signs/Door.ini: 1 error", "signs/Door.ini:15: unknown key");
    shell_expect(album,
                 "for c in '' check render; do vitrine $c -c a.ini -c b.ini; echo -n $?; done", 0,
                 "222", "-c is given twice");
}

static struct config *read_stick(struct config *own, const char *text)
{
    return config_parse_stick(own, "/stick", text ? "/stick/vitrine/vitrine.ini" : NULL, text,
                              text ? strlen(text) : 0);
}

static void a_stick_has_its_own_show_on_the_signs_own_machine(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) own =
        configs_read("[display]\nrotate = 90\ncards = a\n[schedule]\non = mon\n[input]\nflip = "
                     "x\n[playlist]\nseconds = 5\n"
                     "[values]\nsecret = 1\n[card]\nlogo = logo.svg\n[card a]\ntext = a",
                     -1);
    g_autoptr(Config) pictures = read_stick(own, NULL);
    const struct card_config *card = pictures->cards->pdata[0];
    assert_string_equal(card->source, "/stick/");
    assert_string_equal(card->logo, "/sign/logo.svg");
    assert_true(card->seconds == 5 && !config_display(pictures, NULL)->cards);

    g_autoptr(Config) show = read_stick(
        own, "[display]\nrotate = 0\ncards = c\n[schedule]\non = sun\n[input]\nenabled = no\n"
             "[card b]\npicture = ../b.jpg\n[card c]\ntext = {secret}");
    g_autofree char *printed = config_print(show);
    const char *const kept[] = {"rotate = 90",           "cards = c", "on = mon\n",
                                "enabled = yes\nidle",   "flip = x",  "[values]\n\n",
                                "picture = /stick/b.jpg"};
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        assert_contains(printed, kept[i]);
    assert_false(config_has_errors(show));

    const char *const escapes[] = {"picture = /etc/a.png", "picture = ..\\..",
                                   "logo = ../../stick2/a.svg", "font = /a.ttf"};
    for (size_t i = 0; i < G_N_ELEMENTS(escapes); i++) {
        g_autofree char *text = g_strconcat("[card a]\ntext = a\n", escapes[i], NULL);
        g_autoptr(Config) config = read_stick(own, text);
        g_autofree char *findings = configs_findings(config);
        assert_contains(findings, "is not on the stick");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(placeholders_are_replaced_once_and_other_braces_stay),
        cmocka_unit_test(mistakes_in_values_are_named),
        album_test(a_signs_file_overrides_key_by_key),
        cmocka_unit_test(a_stick_has_its_own_show_on_the_signs_own_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
