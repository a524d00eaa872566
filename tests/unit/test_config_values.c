/* Each type of value: what it takes, what that means, and what it says of the rest. */
#include "effects/pixel-scan/settings.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"

#define DISPLAY "[display]\n"
#define INPUT "[input]\n"
#define PLAYLIST "[playlist]\n"
#define SCHEDULE "[schedule]\n"
#define SCAN "[card a]\ndetail = a\n"
#define BRICK "[card a]\neffect = brick-reveal\n"

struct row {
    const char *typed, *expected;
};

static void assert_means(const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Config) config = configs_read(rows[i].typed, -1);
        g_autofree char *findings = configs_findings(config), *printed = config_print(config);
        g_autofree char *line = g_strconcat("\n", rows[i].expected, "\n", NULL);
        assert_string_equal(findings, "");
        assert_contains(printed, line);
        assert_true(configs_read_back(config));
    }
}

static void assert_refused(const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Config) config = configs_read(rows[i].typed, -1);
        if (!config_has_faults(config))
            fail_msg("no fault in:\n%s", rows[i].typed);
        g_autofree char *findings = configs_findings(config);
        assert_contains(findings, rows[i].expected);
    }
}

static void numbers_are_read_as_typed(void **state G_GNUC_UNUSED)
{
    static const struct row good[] = {
        {DISPLAY "margin = 2,5", "margin = 2.5"},
        {DISPLAY "margin = +.5", "margin = 0.5"},
        {DISPLAY "margin = -0", "margin = 0"},
        {DISPLAY "margin = 20", "margin = 20"},
        {DISPLAY "margin = 2,500", "margin = 2.5"},
        {DISPLAY "margin = １２", "margin = 12"},
        {DISPLAY "margin = ١٢٫٥", "margin = 12.5"},
        {DISPLAY "margin = \"3\" # the old TV", "margin = 3"},
        {DISPLAY "margin = 3\t;the old TV", "margin = 3"},
        {PLAYLIST "seconds = 0,125", "seconds = 0.125"},
        {DISPLAY "render_limit = NONE", "render_limit = none"},
        {DISPLAY "render_limit = 1280", "render_limit = 1280"},
    };
    static const struct row bad[] = {
        {DISPLAY "margin = 20.01", ":2: margin: \"20.01\" is out of range; use 0 to 20"},
        {DISPLAY "margin = -0.01", "0 to 20"},
        {DISPLAY "margin = nan", "0 to 20"},
        {DISPLAY "margin = inf", "0 to 20"},
        {DISPLAY "margin = 1e999", "0 to 20"},
        {DISPLAY "margin = 0x2", "not a plain number"},
        {DISPLAY "margin = 2 5", "not a plain number"},
        {DISPLAY "margin = 2;5", "not a plain number"},
        {DISPLAY "margin =", "margin has no value"},
        {PLAYLIST "seconds = 1,200", "two ways"},
        {DISPLAY "render_limit = 0", "160 to 16384, or none"},
        {DISPLAY "render_limit = 800.5", "whole number"},
    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void keywords_and_colours_are_read_as_typed(void **state G_GNUC_UNUSED)
{
    static const struct row good[] = {
        {PLAYLIST "sync = TRUE", "sync = yes"},
        {PLAYLIST "sync = On", "sync = yes"},
        {PLAYLIST "sync = 1", "sync = yes"},
        {DISPLAY "enabled = off", "enabled = no"},
        {SCAN "mode = Top_Down", "mode = top-down"},
        {SCAN "language = zh_TW", "language = zh-tw"},
        {SCAN "mode = 2", "mode = radial"},
        {SCHEDULE "off = no–signal", "off = no-signal"},
        {BRICK "styles = Toon,plain  bricks,", "styles = toon, plain, bricks"},
        {SCAN "ground = #FFF", "ground = #ffffff"},
        {SCAN "ground = #123456 # navy", "ground = #123456"},
        {SCAN "ground = 12AB56", "ground = #12ab56"},
        {SCAN "ground = Green", "ground = #008000"},
        {SCAN "ground = sky blue", "ground = #87ceeb"},
    };
    static const struct row bad[] = {
        {PLAYLIST "sync = maybe", "is not yes or no"},
        {SCAN "language = japanese", "like ja"},
        {SCAN "language = jp", "like ja"},
        {SCAN "mode = 4", "is not left-to-right, top-down, radial or diagonal"},
        {SCAN "mode = radail", "did you mean \"radial\"?"},
        {BRICK "tile = 1", "is not auto"},
        {BRICK "styles = bricks, lego", "\"lego\" is not"},
        {BRICK "styles = ,", "lists nothing"},
        {BRICK "styles = toon toon toon toon toon toon toon toon toon", "more than 8"},
        {SCAN "ground = #12345678", "not a colour"},
        {SCAN "ground = #12345", "not a colour"},
        {SCAN "ground = blurple", "not a colour"},
        {"[card a]\neffect = pixelscan", "did you mean \"pixel-scan\"?"},
    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void display_and_input_values_are_read_as_typed(void **state G_GNUC_UNUSED)
{
    static const struct row good[] = {
        {DISPLAY "mode = Preferred", "mode = preferred"},
        {DISPLAY "mode = 1280 × 720", "mode = 1280x720"},
        {DISPLAY "mode = 1920X1080 @ 59,94 Hz", "mode = 1920x1080@59.94"},
        {DISPLAY "rotate = 270", "rotate = 270"},
        {DISPLAY "cards = LAKE , word,lake", "cards = lake, word, lake"},
        {INPUT "calibration = 0 -1 1 1 0 0", "calibration = 0 -1 1 1 0 0"},
        {INPUT "calibration = 1,05, 0, -0,02, 0, 1, 0", "calibration = 1.05 0 -0.02 0 1 0"},
        {INPUT "calibration = 1,0,0,0,1.5,0", "calibration = 1 0 0 0 1.5 0"},
        {INPUT "display = DSI-1", "display = DSI-1"},
        {"[input a]\nmatch = *Touch #2* ; left", "match = *Touch #2*"},
    };
    static const struct row bad[] = {
        {DISPLAY "mode = 1080p", "like 1280x720"},
        {DISPLAY "mode = 99999x720", "16 to 16384"},
        {DISPLAY "mode = 1280x720@0", "1 to 500"},
        {DISPLAY "rotate = 45", "is not auto, 0, 90, 180 or 270"},
        {INPUT "rotate = auto", "is not 0, 90, 180 or 270"},
        {DISPLAY "cards = laek", "unknown card \"laek\"; did you mean \"lake\"?"},
        {INPUT "calibration = 1 0 0 0 1", "six numbers"},
        {INPUT "calibration = 1 0 0 0 1 nan", "-100 to 100"},
        {INPUT "match = *", "name it"},
        {"[input a]\nflip = x", "needs a line like match"},
    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void hours_and_dates_are_read_as_typed(void **state G_GNUC_UNUSED)
{
    static const struct row good[] = {
        {SCHEDULE "on = mon-fri 7:30-20:00", "on = mon-fri 07:30-20:00"},
        {SCHEDULE "on = Monday – Friday: 7.30 – 20.00", "on = mon-fri 07:30-20:00"},
        {SCHEDULE "on = Tues., Thurs. 9am to 5:30 PM", "on = tue,thu 09:00-17:30"},
        {SCHEDULE "on = 12am-12pm", "on = mon-sun 00:00-12:00"},
        {SCHEDULE "on = weekdays 9-17, weekends 10-12",
         "on = mon-fri 09:00-17:00\non = sat-sun 10:00-12:00"},
        {SCHEDULE "on = sat,sun", "on = sat-sun"},
        {SCHEDULE "on = fri-mon 18:00-02:00", "on = mon,fri-sun 18:00-02:00"},
        {SCHEDULE "on = daily 18:00-00:00", "on = mon-sun 18:00-24:00"},
        {SCHEDULE "on = mon 9-12, 14-18, sat 10-13",
         "on = mon 09:00-12:00\non = mon 14:00-18:00\non = sat 10:00-13:00"},
        {SCHEDULE "on = mon\non = wed", "on = mon\non = wed"},
        {SCHEDULE "closed = 2027-12-25–2027-12-26, 2028/1/1",
         "closed = 2027-12-25..2027-12-26\nclosed = 2028-01-01"},
        {SCHEDULE "timezone = america/new york", "timezone = America/New_York"},
        {SCHEDULE "closed = 24.12.2027 - 12/26/2027", "closed = 2027-12-24..2027-12-26"},
        {SCHEDULE "closed = 1 May 2027, Sept. 3, 2027", "closed = 2027-05-01\nclosed = 2027-09-03"},
        {SCAN "until = 2028-02-29", "until = 2028-02-29"},
    };
    static const struct row bad[] = {
        {SCHEDULE "on = mon-fry 08:00-20:00", "unknown day \"fry\""},
        {SCHEDULE "on = 9-5", "two ways"},
        {SCHEDULE "on = 1-5pm", "two ways"},
        {SCHEDULE "on = 08:00-20:00 mon-fri", "is not like"},
        {SCHEDULE "on = mon 08:00-20:00, sat", "is not like"},
        {SCHEDULE "on = mon 08:00", "is not like"},
        {SCHEDULE "on = 08:00-24:01", "outside 00:00 to 24:00"},
        {SCHEDULE "on = 08:60-10:00", "outside 00:00 to 24:00"},
        {SCHEDULE "on = 08:00-08:00", "ends when it starts"},
        {SCHEDULE "closed = 01/02/2027", "two ways; write YEAR-MONTH-DAY"},
        {SCHEDULE "closed = 24.12.27", "is not like 2027-12-25"},
        {SCHEDULE "closed = 2027-24-12", "not in the calendar"},
        {SCHEDULE "closed = 2027-02-29", "not in the calendar"},
        {SCHEDULE "closed = 2027-12-26..2027-12-25", "last day before its first"},
        {SCHEDULE "timezone = Europe/Lisbn", "not a zone like Europe/Lisbon"},
        {SCHEDULE "timezone = UTC+2", "not a zone"},
        {SCHEDULE "timezone = /etc/passwd", "not a zone"},
        {SCAN "from = 2027-12-02\nuntil = 2027-12-01", ":4: until is earlier than from"},
    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void paths_start_from_the_config(void **state G_GNUC_UNUSED)
{
    static const struct row good[] = {
        {BRICK "picture = photos\\No. #1;a.jpg", "picture = /sign/photos/No. #1;a.jpg"},
        {BRICK "picture = '../a ; b.png' ; why not", "picture = \"/a ; b.png\""},
        {BRICK "picture = /srv/photos/", "picture = /srv/photos"},
        {SCAN "font = Shop.TTF", "font = /sign/Shop.TTF"},
        {SCAN "font = Noto Serif", "font = Noto Serif"},
    };
    static const struct row bad[] = {
        {BRICK "picture = C:\\Users\\me\\a.jpg", "on another computer"},
        {BRICK "picture = https://example.com/a.jpg", "web address"},
    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void text_is_kept_as_typed(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *typed, *shown;
        bool warns;
    } rows[] = {
        {"No. #1 ;)", "No. #1 ;)", false},
        {"<b>100%s</b> \\n a=b: [c]", "<b>100%s</b> \\n a=b: [c]", false},
        {"\" tea ; cake \" ; a comment", " tea ; cake ", false},
        {"“Hello” # a comment", "Hello", false},
        {"'Joe's café'", "Joe's café", false},
        {"\"say \"hi\" now\"", "say \"hi\" now", false},
        {"\"tea\" and \"cake\"", "\"tea\" and \"cake\"", false},
        {"\"Best coffee\" #1 in town", "\"Best coffee\" #1 in town", false},
        {"'\"quoted\"'", "\"quoted\"", false},
        {"he said \"a ; b\" twice", "he said \"a ; b\" twice", false},
        {"12\" pizza", "12\" pizza", false},
        {"tea ; cake", "tea", true},
        {"'tis tea ; cake", "'tis tea", true},
        {"one\ntext =\ntext = three", "one\n\nthree", false},
        {"cafe\u0301\u00a0noir\u00a0", "café noir", false},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *text = g_strconcat(SCAN "text = ", rows[i].typed, NULL);
        g_autoptr(Config) config = configs_read(text, -1);
        const struct scan_settings *settings = &config_card(config, "a")->words;
        assert_string_equal(settings->text, rows[i].shown);
        assert_int_equal(config->findings->len, rows[i].warns);
        assert_true(configs_read_back(config));
    }
    static const struct row bad[] = {
        {SCAN "text =", "nothing to show"},
        {SCAN "text = a\033[2Jb", "\"a?[2Jb\" holds a control character"},
    };
    assert_refused(bad, G_N_ELEMENTS(bad));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_read_as_typed),
        cmocka_unit_test(keywords_and_colours_are_read_as_typed),
        cmocka_unit_test(display_and_input_values_are_read_as_typed),
        cmocka_unit_test(hours_and_dates_are_read_as_typed),
        cmocka_unit_test(paths_start_from_the_config),
        cmocka_unit_test(text_is_kept_as_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
