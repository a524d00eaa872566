/* What a card holds, what it takes from [card], and files from earlier releases. */
#include "app/config/types/cells.h"
#include "effects/brick-reveal/settings.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"

static void a_card_takes_the_defaults_that_it_does_not_override(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read("[card a]\ntext = a\nlogo = none\ntilt = 1\n"
                                            "[card]\nlogo = /l.svg\nfont = /f.otf\ntilt = 3\n"
                                            "[card b]\npicture = /p.jpg\n[card]\nseconds = 5",
                                            -1);
    assert_int_equal(config->findings->len, 0);
    const struct card_config *a = config_card(config, "a"), *b = config_card(config, "b");
    assert_null(a->logo);
    assert_string_equal(b->logo, "/l.svg");
    assert_string_equal(a->font_file, "/f.otf");
    assert_null(b->font_file); /* it has no words */
    assert_true(((struct brick_settings *)a->settings)->tilt == 1 && a->seconds == 5);
    assert_true(((struct brick_settings *)b->settings)->tilt == 3);
    assert_int_equal(config_card_origin(b, "logo").line, 6);
    assert_true(configs_read_back(config));
}

static void cards_without_anything_to_show_do_not_play(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read("[card a]\neffect = pixel-scan\nlogo = l.svg\n"
                                            "[card b]\nenabled = no\npicture = gone.jpg\n",
                                            -1);
    configs_check(config);
    g_autofree char *findings = configs_findings(config);
    assert_contains(findings, "1: warning: [card a] has nothing to show");
    assert_true(config->findings->len == 1 && config->cards->len == 0 && !config->demo);
    assert_true(configs_read_back(config));
    g_autoptr(Config) only_defaults = configs_read("[card]\nground = red\n", -1);
    assert_true(only_defaults->demo && config_card(only_defaults, "word")->ground.given);
}

/* `line` is repeated. */
static void assert_found(const char *opening, const char *line, int count, const char *finding)
{
    g_autoptr(GString) text = g_string_new(opening);
    for (int i = 0; i < count; i++)
        g_string_append(text, line);
    g_autoptr(Config) config = configs_read(text->str, -1);
    configs_check(config);
    g_autofree char *findings = configs_findings(config);
    assert_contains(findings, finding);
    assert_int_equal(!*findings, !*finding);
}

static void mistakes_and_limits_are_named(void **state G_GNUC_UNUSED)
{
    assert_found("[card]\n", "text = a\n", 2, "2: text can't be a default for every card");
    assert_found("[card]\n", "when = sat\n", 1, "when can't be a default");
    assert_found("[card a]\nrow = a", " | b", 7, "");
    assert_found("[card a]\nrow = a", " | b", 8, "more cells than the limit of 8");
    assert_found("[card a]\n", "row = a | b\n", 101, "102: row: \"a | b\" takes the card past");
    assert_found("[card a]\nqr = ", "x", 1000, "");
    assert_found("[card a]\nqr = ", "x", 1001, "limit of 1,000 bytes");
    assert_found("[card a]\ntext = a\n", "count = 2.5", 1, "is not a whole number");
    assert_found("[card a]\ntext = a\n", "reveal = soon", 1, "0 to 3600, or auto or never");
    assert_found("[card a]\n", "row = a | \U0010FF01", 1, "2: no installed font has");
    assert_found("[card]\nlogo = /none.svg\n[card a]\ntext = a", "", 0, "2: can't read /none.svg");
}

static void words_that_cannot_be_read_are_warned_of(void **state G_GNUC_UNUSED)
{
    assert_found("[card a]\nseconds = 60\n", "row = Soup of the day | 5.50\n", 14, "");
    assert_found("[card a]\nseconds = 60\n", "row = Soup of the day | 5.50\n", 100, "under 2%");
    assert_found("[card a]\nseconds = 4\ndetail = ", "some words ", 12,
                 "2: warning: its words take");
    assert_found("[card a]\ndetail = a\n", "text_color = #999", 1, "hard to read");
    assert_found("[display]\nmode = 640x480\n[card a]\ntext = a\nqr = ", "x", 900, "too fine");
}

static void words_and_rows_are_taken_as_typed(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = configs_read("[card a]\ndetail = Combo #2\nrow = \"a ; b | #3\"\n"
                                            "qr = WIFI:S:Luna;P:a#b;;\nlogo = /No #1.svg",
                                            -1);
    const struct card_config *card = config_card(config, "a");
    assert_string_equal(card->words.detail, "Combo #2");
    assert_string_equal(card->words.row, "a ; b\t#3");
    assert_string_equal(card->qr, "WIFI:S:Luna;P:a#b;;");
    assert_string_equal(card->logo, "/No #1.svg");
    static const char *const ROWS[][2] = {
        {"a | b", "a/b"}, {"a|b", "a/b"},        {"a|b | c", "a|b/c"}, {"a | | c", "a//c"},
        {"| b", "/b"},    {"茶｜300", "茶/300"}, {"a |b", "a/b"},      {"", ""}};
    for (size_t i = 0; i < G_N_ELEMENTS(ROWS); i++) {
        g_auto(GStrv) cells = row_cells(ROWS[i][0]);
        g_autofree char *joined = g_strjoinv("/", cells);
        assert_string_equal(joined, ROWS[i][1]);
    }
}

static void the_files_of_0_1_0_open_whole(void **state G_GNUC_UNUSED)
{
    static const char *const NAMES[] = {"vitrine", "photo-wall", "shop-window", "welcome-kiosk",
                                        "everything"};
    for (size_t i = 0; i < G_N_ELEMENTS(NAMES); i++) {
        g_autofree char *path =
            g_strdup_printf(SOURCE_DIR "/tests/released/0.1.0/%s.ini", NAMES[i]);
        g_autofree char *text = NULL;
        assert_true(g_file_get_contents(path, &text, NULL, NULL));
        g_auto(GStrv) cards = g_strsplit(text, "\n[card ", -1);
        g_autoptr(Config) config = config_load(&(struct config_choice){.path = path});
        assert_int_equal(config->findings->len, 0);
        assert_int_equal(config->cards->len, g_strv_length(cards) - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_card_takes_the_defaults_that_it_does_not_override),
        cmocka_unit_test(cards_without_anything_to_show_do_not_play),
        cmocka_unit_test(mistakes_and_limits_are_named),
        cmocka_unit_test(words_that_cannot_be_read_are_warned_of),
        cmocka_unit_test(words_and_rows_are_taken_as_typed),
        cmocka_unit_test(the_files_of_0_1_0_open_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
