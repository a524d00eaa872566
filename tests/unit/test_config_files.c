/* Whole files: how they are saved, their errors and limits, and what plays in spite of them. */
#include <glib/gstdio.h>

#include "app/check/audit.h"
#include "app/schedule/schedule.h"
#include "effects/brick-reveal/settings.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/pictures.h"

#define CARD(name) "[card " name "]\ntext = a\n"

static void assert_plays(const char *text, const char *names, const char *finding)
{
    g_autoptr(Config) config = config_parse("a.ini", text, strlen(text));
    g_autoptr(GPtrArray) cards = config_display_cards(config, config_display(config, NULL));
    g_autofree char *playing = configs_names(cards), *findings = configs_findings(config);
    assert_contains(findings, finding ?: "");
    assert_int_equal(config_has_errors(config), finding != NULL);
    assert_string_equal(playing, names);
}

static void files_as_people_save_them_read_the_same(void **state G_GNUC_UNUSED)
{
    static const char *const saved[] = {
        "[display]\nmax_fps = 30\n[card café]\neffect = pixel-scan\ntext = thé vert\n",
        "\ufeff[display]\r\nmax_fps = 30\r\n[card café]\r\neffect = pixel-scan\r\ntext = thé vert",
        "[display]\rmax_fps = 30\r[card café]\reffect = pixel-scan\rtext = thé vert\r",
        "  [ DISPLAY ] ; all\n\tMax-FPS=30\n\n # note\n [Card  café]\n    EFFECT: Pixel-Scan\n"
        "      Text = \"thé vert\"  \n",
        "\u00a0[display]\nmax_fps\u00a0=\u00a030\u00a0\n\u00a0\n[card\u00a0cafe\u0301]\n"
        "\u200feffect = pixel-scan\ntext =\u00a0the\u0301\u00a0vert\n",
        "[display]\nmax_fps＝３０\n[card\u3000café]\neffect ＝ pixel-scan\ntext ＝\u3000thé vert\n",
        "[display]\n[card café]\ntext = thé vert\neffect = pixel-scan\n[display]\nmax_fps = 30\n",
    };
    g_autoptr(Config) clean = configs_read(saved[0], -1);
    g_autofree char *expected = config_print(clean);
    assert_contains(expected, "max_fps = 30\n");
    assert_contains(expected, "text = thé vert\n");
    for (size_t i = 1; i < G_N_ELEMENTS(saved); i++) {
        g_autoptr(Config) config = configs_read(saved[i], -1);
        g_autofree char *printed = config_print(config), *findings = configs_findings(config);
        assert_string_equal(findings, "");
        assert_string_equal(printed, expected);
    }
}

static void every_error_is_named_in_order(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read("early = 1\r\n"
                                            "[card a]\r\n"
                                            "max_fps = 3\r\n"
                                            "effect = pixel-scan\r\n"
                                            "txet = hi\r\n"
                                            "[dispaly]\r\n"
                                            "[playlist]\r\n"
                                            "sync = no\r\n"
                                            "Sync = no\r\n"
                                            "seconds 12\r\n"
                                            "[card A]\r\n",
                                            -1);
    g_autofree char *findings = configs_findings(config);
    g_autoptr(GString) plain = g_string_new(findings);
    assert_int_equal(g_string_replace(plain, "/sign/vitrine.ini:", "", 0), 7);
    assert_string_equal(
        plain->str, "1: a setting needs a section above it, such as [display] or [card NAME]\n"
                    "3: unknown key \"max_fps\" here; a card has no such setting, only the whole "
                    "sign, in [display]\n"
                    "5: unknown key \"txet\"; did you mean \"text\"?\n"
                    "6: unknown section \"dispaly\"; did you mean \"display\"?\n"
                    "9: sync is given twice, first on line 8; keep one\n"
                    "10: \"seconds 12\" is not a \"key = value\", a [section] or a ; comment\n"
                    "11: [card A] is given twice, first on line 2; give each card its own name\n");
}

static void an_error_in_content_drops_only_that_card(void **state G_GNUC_UNUSED)
{
    static const char *const spoilers[][2] = {
        {"txet = Sale", "unknown key"},
        {"Sale", "is not a \"key = value\""},
        {"when = sat-snu", "unknown day"},
        {"until = 01/12/2027", "two ways"},
        {"qr = a\nqr = b", "given twice"},
        {"text = caf\xe9", "a.ini:5: the file isn't UTF-8"},
        {CARD("b") "text = which?", "given twice"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
        g_autofree char *text =
            g_strconcat(CARD("a") CARD("b"), spoilers[i][0], "\n" CARD("c"), NULL);
        assert_plays(text, "a c", spoilers[i][1]);
    }
    assert_plays(CARD("a") "[card b\neffect = pixel-scan\nwhen = sat", "a", "no closing ]");
    assert_plays(CARD("a") "; caf\xe9", "a", "isn't UTF-8");
}

static void an_error_in_a_font_or_picture_is_left_to_the_check(void **state G_GNUC_UNUSED)
{
    static const char *const cards[][2] = {
        {CARD("b") "detail = \U0010fffd", ":5: no installed font has"},
        {CARD("b") "font = missing.ttf", ":5: can't read /sign/missing.ttf"},
        {CARD("b") "font = /etc/passwd", ":5: /etc/passwd is not a font file"},
        {"[card b]\neffect = brick-reveal\npicture = gone.jpg", ":5: can't read /sign/gone.jpg"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cards); i++) {
        g_autofree char *text = g_strconcat(CARD("a"), cards[i][0], NULL);
        assert_plays(text, "a b", NULL);
        g_autoptr(Config) config = configs_read(text, -1);
        configs_check(config);
        g_autofree char *findings = configs_findings(config);
        assert_contains(findings, cards[i][1]);
    }
}

static void other_errors_take_their_defaults(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read("[display]\nmargin = 3\nrotate = 45\n"
                                            "[display DSI-1]\nmargin = 99\nmax_fps = 30\n"
                                            "[playlist]\nseconds = 5\n"
                                            "[card a]\neffect = brick-reveal\n"
                                            "tilt = 900\nseconds = soon\ntilt_auto = 2\n",
                                            -1);
    assert_int_equal(config->findings->len, 4);
    const struct display_config *panel = config_display(config, "dsi-1");
    assert_true(panel->margin == 3 && panel->max_fps == 30 && panel->rotate == ROTATE_AUTO);
    assert_true(config_display(config, "HDMI-A-1")->max_fps == 60);
    const struct card_config *card = config_card(config, "a");
    const struct brick_settings *settings = card->settings;
    assert_true(card->seconds == 5 && settings->tilt == 7 && settings->tilt_auto == 2);
}

static void errors_never_bring_other_cards_on(void **state G_GNUC_UNUSED)
{
    assert_plays("[display]\nrotate = 90", "word lake", NULL);
    assert_plays("[display]\nrotate = 45", "", "rotate");
    assert_plays("[crad a]\neffect = pixel-scan", "", "did you mean \"card\"?");
    assert_plays("[display]\ncards = c, typo, a\n" CARD("a") CARD("b") CARD("c"), "c a", "typo");
    assert_plays("[schedule]\ntimezone = Mars\n" CARD("a") CARD("b") "when = sat", "a", "Mars");
}

static void an_error_in_the_schedule_means_always_on(void **state G_GNUC_UNUSED)
{
    static const char *const errors[] = {"on = tue 9-5", "onn = tue", "closed = soon", "off = dim"};
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        g_autofree char *text = g_strconcat("[schedule]\non = mon 08:00-09:00\n", errors[i], NULL);
        g_autoptr(Config) config = configs_read(text, -1);
        assert_true(config_has_errors(config));
        assert_true(timetable_is_always(&config->schedule.timetable));
    }
}

static void input_sections_match_names_and_paths(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read("[input pen]\nmatch = *penmount*\nflip = x\n"
                                            "[input left]\nmatch = /dev/input/by-path/*usb-0:1*\n"
                                            "[input any]\nmatch = *Touch*\n"
                                            "[input]\nidle_seconds = 9\n",
                                            -1);
    const struct input_config *pen = config_input(config, "DIALOGUE PenMount USB", NULL);
    assert_true(pen->flip == FLIP_X && pen->idle_seconds == 9);
    char *paths[] = {(char *)"/dev/input/event3", (char *)"/dev/input/by-path/a-usb-0:1-event",
                     NULL};
    assert_string_equal(config_input(config, "Touch panel", paths)->label, "left");
    paths[1] = NULL;
    assert_string_equal(config_input(config, "Touch panel", paths)->label, "any");
    assert_null(config_input(config, "Mouse", paths)->label);
}

/* `count` of `piece`, with its # replaced by a running number, after `head`. */
static bool has_errors(const char *head, const char *piece, int count, const char *cause)
{
    g_autoptr(GString) text = g_string_new(head);
    size_t before = strcspn(piece, "#");
    for (int i = 0; i < count; i++) {
        g_string_append_len(text, piece, before);
        if (piece[before])
            g_string_append_printf(text, "%d%s", i, piece + before + 1);
    }
    g_autoptr(Config) config = text->len > CONFIG_MAX_BYTES
                                   ? config_parse("a.ini", text->str, text->len)
                                   : configs_read(text->str, text->len);
    g_autofree char *findings = configs_findings(config);
    assert_contains(findings, config_has_errors(config) ? cause : "");
    return config_has_errors(config);
}

static void limits_hold_to_the_last_unit(void **state G_GNUC_UNUSED)
{
    for (int over = 0; over <= 1; over++) {
        assert_int_equal(has_errors("", "\n", CONFIG_MAX_BYTES + over, "1 MiB"), over);
        assert_int_equal(has_errors("", ";", CONFIG_MAX_LINE_BYTES + over, "16 KiB"), over);
        assert_int_equal(has_errors("", CARD("#"), CONFIG_MAX_CARDS + over, "1,000"), over);
        assert_int_equal(has_errors("[card a]\ntext = ", "é", 2000 + over, "2,000"), over);
        assert_int_equal(has_errors("[schedule]\n", "on = mon\n", 500 + over, "500"), over);
    }
    assert_true(has_errors(CARD("a"), "text = 123456789\n", 201, "2,000"));
    assert_plays(CARD("0123456789012345678901234567890123456789"),
                 "0123456789012345678901234567890123456789", NULL);
    assert_plays(CARD("0123456789012345678901234567890123456789x"), "", "40 bytes");
    assert_true(has_errors("[display]\n", "k# = 1\n", 50000, "more to report than is shown"));
    g_autoptr(Config) utf16 = configs_read("\xff\xfe[\0d\0]\0", 8);
    g_autofree char *findings = configs_findings(utf16);
    assert_contains(findings, "isn't UTF-8");
}

static void the_first_place_is_read_and_the_rest_are_named(void **state)
{
    struct album *album = *state;
    const char *places[] = {album_path(album, "boot.ini"), album_path(album, "etc.ini"), NULL};
    album_write(album, "boot.ini.txt", CARD("lost"), -1);
    g_autoptr(Config) built_in = config_load(&(struct config_choice){.places = places});
    g_autofree char *names = configs_names(built_in->cards), *txt = configs_findings(built_in);
    assert_null(built_in->path);
    assert_string_equal(names, "word lake");
    assert_contains(txt, "boot.ini.txt is not read");

    album_write(album, "etc.ini", CARD("etc"), -1);
    album_write(album, "boot.ini", CARD("boot"), -1);
    g_autoptr(Config) boot = config_load(&(struct config_choice){.places = places});
    g_autofree char *hiding = configs_findings(boot);
    assert_non_null(config_card(boot, "boot"));
    assert_false(config_has_errors(boot));
    assert_contains(hiding, "etc.ini, which is not read");

    g_autoptr(Config) endless = config_load(&(struct config_choice){.path = (char *)"/dev/zero"}),
                      folder = config_load(&(struct config_choice){.path = album->folder});
    assert_true(config_has_errors(endless) && endless->cards->len == 0);
    assert_true(config_has_errors(folder) && folder->cards->len == 0);
}

static void sections_that_match_nothing_are_warned_of(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read("[display hdmi-a-1]\n[display HDMI-2]\n"
                                            "[input a]\nmatch = */event1\n"
                                            "[input b]\nmatch = *Pen*\ndisplay = DSI-9\n",
                                            -1);
    g_autoptr(GPtrArray) connectors = g_ptr_array_new(), inputs = g_ptr_array_new();
    audit_names(config, &(struct machine){connectors, inputs}, config->findings);
    assert_int_equal(config->findings->len, 0);

    g_ptr_array_add(connectors, (char *)"HDMI-A-1");
    g_ptr_array_add(connectors, (char *)"HDMI-A-2");
    g_ptr_array_add(inputs, (const char *[]){"Panel", "/dev/input/event1", NULL});
    audit_names(config, &(struct machine){connectors, inputs}, config->findings);
    g_autofree char *findings = configs_findings(config);
    assert_int_equal(config->findings->len, 3);
    assert_contains(findings, ":2: warning: \"HDMI-2\" matches no display; this machine has "
                              "HDMI-A-1 and HDMI-A-2");
    assert_contains(findings,
                    ":5: warning: [input b] matches no device; this machine has \"Panel\"");
    assert_contains(findings, "\"DSI-9\" matches no display");
}

static void files_hidden_from_the_service_are_warned_of(void **state)
{
    struct album *album = *state;
    assert_int_equal(symlink("/home/nobody/a.jpg", album_path(album, "link.jpg")), 0);
    assert_int_equal(g_chmod(album_write(album, "private.jpg", "", 0), 0600), 0);
    g_autofree char *text = g_strdup_printf(
        "[card a]\neffect = brick-reveal\npicture = /usr/share\n"
        "[card b]\neffect = brick-reveal\npicture = %s\n"
        "[card c]\neffect = brick-reveal\npicture = %s\n"
        "[card d]\neffect = brick-reveal\npicture = %s\n",
        album_path(album, "link.jpg"), album_path(album, "private.jpg"), album->folder);
    g_autoptr(Config) config = configs_read(text, -1);
    audit_files(config, config->files, config->findings);
    g_autofree char *findings = configs_findings(config);
    assert_false(config_has_errors(config));
    assert_lacks(findings, ".ini:3:");
    assert_contains(findings, "link.jpg: the service's sandbox hides /home; move it to /etc");
    assert_contains(findings, ".ini:9: warning: the mode of");
    assert_contains(findings, "to read 1 of the files in");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them_read_the_same),
        cmocka_unit_test(every_error_is_named_in_order),
        cmocka_unit_test(an_error_in_content_drops_only_that_card),
        cmocka_unit_test(other_errors_take_their_defaults),
        cmocka_unit_test(errors_never_bring_other_cards_on),
        cmocka_unit_test(an_error_in_the_schedule_means_always_on),
        cmocka_unit_test(input_sections_match_names_and_paths),
        cmocka_unit_test(limits_hold_to_the_last_unit),
        album_test(the_first_place_is_read_and_the_rest_are_named),
        cmocka_unit_test(an_error_in_a_font_or_picture_is_left_to_the_check),
        cmocka_unit_test(sections_that_match_nothing_are_warned_of),
        album_test(files_hidden_from_the_service_are_warned_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
