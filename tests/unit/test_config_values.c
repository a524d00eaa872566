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
        if (!config_has_errors(config))
            fail_msg("no error in:\n%s", rows[i].typed);
        g_autofree char *findings = configs_findings(config);
        assert_contains(findings, rows[i].expected);
    }
}

static void assert_warned(const struct row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        g_autoptr(Config) config = configs_read(rows[i].typed, -1);
        g_autofree char *findings = configs_findings(config);
        assert_contains(findings, rows[i].expected);
        assert_false(config_has_errors(config));
        assert_true(configs_read_back(config));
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
        {DISPLAY "render_limit = 1280 px", "render_limit = 1280"},
        {PLAYLIST "seconds = 12s", "seconds = 12"},
        {PLAYLIST "seconds = 1,5 Minutes", "seconds = 90"},
        {PLAYLIST "transition_seconds = 300ms", "transition_seconds = 0.3"},
        {PLAYLIST "seconds = 1h30", "seconds = 5400"},
        {PLAYLIST "seconds = 1m30s", "seconds = 90"},
        {PLAYLIST "seconds = 1 hour 5 min 3 s", "seconds = 3903"},
        {PLAYLIST "seconds = 3.1250", "seconds = 3.1250"},
        {DISPLAY "margin = 5 %", "margin = 5"},
        {DISPLAY "max_fps = 30 fps", "max_fps = 30"},
        {SCAN "size = 7%", "size = 0.07"},
    };
    static const struct row bad[] = {
        {DISPLAY "margin = 20.01", ":2: margin: \"20.01\" is out of range; use 0 to 20"},
        {DISPLAY "margin = -0.01", "0 to 20"},
        {DISPLAY "margin = nan", "0 to 20"},
        {DISPLAY "margin = inf", "0 to 20"},
        {DISPLAY "margin = 1e999", "0 to 20"},
        {DISPLAY "margin = 0x2", "not a number"},
        {DISPLAY "margin = 2 5", "not a number"},
        {DISPLAY "margin = 2;5", "not a number"},
        {DISPLAY "margin =", "margin has no value"},
        {PLAYLIST "seconds = 1,200", "two ways; write 1200 or 1.2"},
        {PLAYLIST "seconds = 1:30", "two ways; write 1m 30s or 1h 30m"},
        {PLAYLIST "seconds = 1s30", "unknown unit"},
        {PLAYLIST "seconds = 10秒", "unknown unit"},
        {DISPLAY "margin = 5px", "unknown unit; use a number from 0 to 20"},
        {PLAYLIST "seconds = 25h", "out of range"},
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
        {SCAN "ground = rgb(18, 171, 86)", "ground = #12ab56"},
        {SCAN "Text colour = navy", "text_color = #000080"},
        {SCAN "order = Random", "order = shuffle"},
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
        {DISPLAY "mode = 1080p", "mode = 1920x1080"},
        {DISPLAY "mode = 720p50", "mode = 1280x720@50"},
        {DISPLAY "mode = 4K @ 30Hz", "mode = 3840x2160@30"},
        {DISPLAY "rotate = 270°", "rotate = 270"},
        {DISPLAY "cards = LAKE , word,lake", "cards = lake, word, lake"},
        {INPUT "calibration = 0 -1 1 1 0 0", "calibration = 0 -1 1 1 0 0"},
        {INPUT "calibration = 1,05, 0, -0,02, 0, 1, 0", "calibration = 1.05 0 -0.02 0 1 0"},
        {INPUT "calibration = 1,0,0,0,1.5,0", "calibration = 1 0 0 0 1.5 0"},
        {INPUT "display = DSI-1", "display = DSI-1"},
        {"[input a]\nmatch = *Touch #2* ; left", "match = *Touch #2*"},
    };
    static const struct row bad[] = {
        {DISPLAY "mode = 1080i", "like 1280x720"},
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

        {SCHEDULE "on = mon 08:00-20:00, sat", "is not like"},
        {SCHEDULE "on = mon 08:00", "is not like"},
        {SCHEDULE "on = 08:00-24:01", "outside 00:00 to 24:00"},
        {SCHEDULE "on = 08:60-10:00", "outside 00:00 to 24:00"},
        {SCHEDULE "on = 08:00-08:00", "ends when it starts"},
        {SCHEDULE "closed = 01/02/2027", "two ways; write 1 February or January 2"},
        {SCHEDULE "closed = 24.12.27", "is not like Dec 25"},
        {SCHEDULE "closed = 2027-24-12", "not in the calendar"},
        {SCHEDULE "closed = 2027-02-29", "not in the calendar"},
        {SCHEDULE "closed = 2027-12-26..2027-12-25", "last day before its first"},
        {SCHEDULE "timezone = America/Dallas", "like Europe/Berlin or America/New_York"},
        {SCHEDULE "timezone = UTC+2", "like Europe/Berlin"},
        {SCHEDULE "timezone = /etc/passwd", "not a zone"},
        {SCAN "from = 2027-12-02\nuntil = 2027-12-01", ":4: until is earlier than from"},
    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void hours_are_read_as_on_a_door(void **state G_GNUC_UNUSED)
{
    static const struct row good[] = {
        {SCHEDULE "on = Mon-Fri 9-5pm", "on = mon-fri 09:00-17:00"},
        {SCHEDULE "on = 1-5pm", "on = mon-sun 13:00-17:00"},
        {SCHEDULE "on = 11-11pm", "on = mon-sun 11:00-23:00"},
        {SCHEDULE "on = 9am-5", "on = mon-sun 09:00-17:00"},
        {SCHEDULE "on = 6pm-2", "on = mon-sun 18:00-02:00"},
        {SCHEDULE "on = noon-10pm", "on = mon-sun 12:00-22:00"},
        {SCHEDULE "on = 9 - 12 noon", "on = mon-sun 09:00-12:00"},
        {SCHEDULE "on = 6pm till midnight", "on = mon-sun 18:00-24:00"},
        {SCHEDULE "on = Monday through Friday 9 a.m. to 5 p.m.", "on = mon-fri 09:00-17:00"},
        {SCHEDULE "on = 9am-5pm Mon-Fri, 10am-2pm Sat",
         "on = mon-fri 09:00-17:00\non = sat 10:00-14:00"},
        {SCHEDULE "on = Mo-Fr 9-18 Uhr", "on = mon-fri 09:00-18:00"},
        {SCHEDULE "on = 9h-12h30 / 14h-24h", "on = mon-sun 09:00-12:30\non = mon-sun 14:00-24:00"},
        {SCHEDULE "on = M-F 9a-5p; Sat & Sun - 10a-2p",
         "on = mon-fri 09:00-17:00\non = sat-sun 10:00-14:00"},
        {SCHEDULE "on = Open daily from 0900 to 1700 hrs", "on = mon-sun 09:00-17:00"},
        {SCHEDULE "on = tue t/m fri 09h às 20h", "on = tue-fri 09:00-20:00"},
        {SCHEDULE "on = 10-13 y 14-16、17-20",
         "on = mon-sun 14:00-16:00\non = mon-sun 17:00-20:00"},
        {SCHEDULE "on = sun~thu PM 2:00 ~ AM 2:00", "on = mon-thu,sun 14:00-02:00"},
        {SCHEDULE "on = 22-2", "on = mon-sun 22:00-02:00"},
        {SCHEDULE "on = 10:00-02:00", "on = mon-sun 10:00-02:00"},
        {SCHEDULE "on = 11am-10am", "on = mon-sun 11:00am-10:00am"},
        {SCHEDULE "on = Closed Monday, Tue-Sun 9-17", "on = mon closed\non = tue-sun 09:00-17:00"},
        {SCHEDULE "on = 9-17 mon-fri; Sat closed", "on = mon-fri 09:00-17:00\non = sat closed"},
        {SCHEDULE "on = 10am-9pm (Tuesday off)", "on = mon-sun 10:00-21:00\non = tue closed"},
        {SCHEDULE "on = All days 9-12 und 14-18",
         "on = mon-sun 09:00-12:00\non = mon-sun 14:00-18:00"},
        {SCHEDULE "on = Sat, Sun closed", "on = sat-sun closed"},
        {SCHEDULE "on = Daily 10-18 except Monday", "on = tue-sun 10:00-18:00"},
        {SCHEDULE "on = Mon-Sat: 9am-6pm, except Wed", "on = mon-tue,thu-sat 09:00-18:00"},
        {SCHEDULE "on = Mon-Wed-Fri 9-17", "on = mon,wed,fri 09:00-17:00"},
        {SCHEDULE "on = 9,30-13,00 / 15,30-19,30",
         "on = mon-sun 09:30-13:00\non = mon-sun 15:30-19:30"},
        {SCHEDULE "on = 8-9,10-13,15-18", "on = mon-sun 10:00-13:00\non = mon-sun 15:00-18:00"},
        {SCHEDULE "on = 07:00-08:30,10-12,12pm-5pm", "on = mon-sun 10:00-12:00"},
        {SCAN "when = until 11am", "when = mon-sun 00:00-11:00"},
        {SCAN "when = after 17:30", "when = mon-sun 17:30-24:00"},
        {SCHEDULE "on = 24/7", "on = mon-sun"},
        {SCHEDULE "on = Saturday Open 24 hours", "on = sat"},
        {SCHEDULE "on = every day except Sunday 9-18", "on = mon-sat 09:00-18:00"},
        {SCHEDULE "on = Sat 9-13, Sun: Closed", "on = sat 09:00-13:00\non = sun closed"},
        {SCHEDULE "on = 9-18, closed Sundays and Mondays",
         "on = mon-sun 09:00-18:00\non = mon,sun closed"},
    };
    static const struct row bad[] = {
        {SCHEDULE "on = 9-5", "write 09:00-17:00 (8 hours) or 9:00am-5:00am (20 hours)"},
        {SCHEDULE "on = 9:00-12:00, 1:00-5:00", "write 13:00-17:00 (4 hours) or 01:00-05:00"},
        {SCHEDULE "on = 9am-11", "write 09:00-23:00 (14 hours) or 09:00-11:00"},
        {SCHEDULE "on = 9-midnight", "write 21:00-24:00 (3 hours) or 09:00-24:00"},
        {SCHEDULE "on = 12-2am", "two ways"},
        {SCHEDULE "on = 9-17, sat 10-14", "is not like"},
        {SCHEDULE "on = Mon-Sat, Sunday closed", "may be open or closed"},
        {SCHEDULE "on = 9-17 mon-fri, sat, sun closed", "is not like"},
        {SCHEDULE "on = mon-sat 9-17 except wed 9-13", "is not like"},

    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void dates_are_read_with_or_without_a_year(void **state G_GNUC_UNUSED)
{
    static const struct row good[] = {
        {SCHEDULE "closed = Dec 25", "closed = Dec 25"},
        {SCHEDULE "closed = 25th of December; Jan 1st", "closed = Dec 25\nclosed = Jan 1"},
        {SCHEDULE "closed = Dec 24-26", "closed = Dec 24..Dec 26"},
        {SCHEDULE "closed = 24.-26.12.", "closed = Dec 24..Dec 26"},
        {SCHEDULE "closed = 24, 25 & 26 Dec 2027",
         "closed = 2027-12-24\nclosed = 2027-12-25\nclosed = 2027-12-26"},
        {SCHEDULE "closed = Dec 24, 26, 2027", "closed = 2027-12-24\nclosed = 2027-12-26"},
        {SCHEDULE "closed = Dec 24 - Jan 2, 2028", "closed = 2027-12-24..2028-01-02"},
        {SCHEDULE "closed = 12/24 to 1/15", "closed = Dec 24..Jan 15"},
        {SCHEDULE "closed = 01.05.2027", "closed = 2027-05-01"},
        {SCHEDULE "closed = 12/24-1/2", "closed = Dec 24..Jan 2"},
        {SCHEDULE "closed = 01/05/2027 - 15/05/2027", "closed = 2027-05-01..2027-05-15"},
        {SCHEDULE "closed = Dec 25, Dec 26, 2027", "closed = 2027-12-25\nclosed = 2027-12-26"},
        {SCHEDULE "closed = Dec 24-26, 2027-08-02", "closed = Dec 24..Dec 26\nclosed = 2027-08-02"},
        {SCHEDULE "closed = August", "closed = Aug 1..Aug 31"},
        {SCHEDULE "closed = Feb 2027", "closed = 2027-02-01..2027-02-28"},
        {SCHEDULE "closed = Christmas Day and New Year’s Day", "closed = Dec 25\nclosed = Jan 1"},
        {SCHEDULE "closed = Sundays", "closed = sun"},
        {SCAN "until = Saturday, December 25, 2027", "until = 2027-12-25"},
        {SCHEDULE "closed = Fri. 24 to Sun 26 Dec 2027", "closed = 2027-12-24..2027-12-26"},
        {SCAN "from = November\nuntil = February", "from = Nov 1\nuntil = Feb 29"},
    };
    static const struct row bad[] = {
        {SCHEDULE "closed = 12.24-1.2", "two orders"},
        {SCHEDULE "closed = 25-Dec-27", "is not like"},
        {SCHEDULE "closed = 5/1", "write 5 January or May 1"},
        {SCHEDULE "closed = Feb 30", "not in the calendar"},
        {SCHEDULE "closed = Dec 26-24", "last day before its first"},
        {SCHEDULE "closed = Sunday, Dec 25", "give it a line of its own"},
        {SCHEDULE "closed = Sunday, August 2027", "give it a line of its own"},
        {SCHEDULE "closed = Dec 25, Sunday", "on a line of its own"},
        {SCAN "until = Sunday 25 Dec 2027", "another day of the week"},
        {SCAN "until = 25/12/27", "A year has four digits"},
        {SCAN "from = 2027-12-01\nuntil = Dec 24", "or neither for every year"},
    };
    assert_means(good, G_N_ELEMENTS(good));
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void a_likely_slip_gets_both_readings(void **state G_GNUC_UNUSED)
{
    static const struct row rows[] = {
        {SCHEDULE "on = 11:00-10:00",
         "11:00am-10:00am (23 hours); write that, or else 11:00-22:00"},
        {SCHEDULE "on = 12-3pm, 6:30-10:30", "or else 18:30-22:30"},
        {SCHEDULE "on = 10:00-02:00, 04:00-08:00", "or else 16:00-20:00"},
        {SCHEDULE "on = 9-9:30pm", "or else 09:00-21:30"},
        {SCHEDULE "on = 6pm-12pm", "or else 18:00-24:00"},
        {SCHEDULE "on = 12:30am-3pm", "or else 12:30-15:00"},
        {SCHEDULE "on = 1-5", "01:00-05:00 (4 hours); write that, or else 13:00-17:00"},
        {SCHEDULE "on = Mon-Fri 9am-5pm ; Sat 10am-2pm", "to count \"Sat 10am-2pm\" too"},
        {SCHEDULE "on = daily 9-18, sun 10-14", "adds to 09:00-18:00 on sun"},
        {SCHEDULE "closed = Dec 25 ; Jan 1", "to count \"Jan 1\" too"},
        {DISPLAY "cards = lake ; word", "to count \"word\" too"},
        {PLAYLIST "seconds = 3.600", "is read as 3.6; write that, or else 3600"},
        {SCHEDULE "closed = Jan 1, May 1, Dec 25 2027", "starts with a date for every year"},
        {SCAN "row = | Small | Large\nrow = Espresso | 2.00", "goes under \"Large\""},
        {SCAN "row = Soup | 5\ndetail = vegan\nrow = Steak | 19",
         ":4: warning: this detail is shown with the one on line 2"},
        {SCAN "until = Dec 24", "every year, from Jan 1"},
        {SCAN "when = 10.01 - 20.01", "is read as times of day"},
        {SCHEDULE "on = Mon-Fri 9am-12pm\non = 2pm-6pm", "with daily, or else with mon-fri"},
        {SCHEDULE "timezone = Etc/GMT+1", "is 1:00 behind UTC"},
    };
    static const struct row quiet[] = {
        {SCHEDULE "closed = 2027-12-25 ; Christmas Day", "closed = 2027-12-25"},
        {SCAN "row = Latte\t\t3.40", "row = Latte | 3.40"},
        {SCAN "row = Latte | 3.40 | 3.90\nrow = Espresso | 2.00", "row = Espresso | 2.00"},
        {SCHEDULE "on = 9.00-17.10", "on = mon-sun 09:00-17:10"},
        {SCHEDULE "on = sat 9-12\non = daily 14-18", "on = mon-sun 14:00-18:00"},
        {SCHEDULE "on = 9-12\non = 14-18", "on = mon-sun 14:00-18:00"},
        {SCHEDULE "on = sat 9-13 ; since 2026", "on = sat 09:00-13:00"},
    };
    assert_warned(rows, G_N_ELEMENTS(rows));
    assert_means(quiet, G_N_ELEMENTS(quiet));
}

static void hints_name_what_the_owner_needs(void **state G_GNUC_UNUSED)
{
    static const struct row bad[] = {
        {SCAN "image = a.jpg", "did you mean \"picture\"?"},
        {PLAYLIST "shuffle = yes", "\"order = shuffle\" in a card"},
        {SCAN "on = 9-12", "\"when = "},
        {SCAN "rotate = 90", "a card has no such setting"},
        {SCHEDULE "enabled = no", "has no switch"},
        {SCHEDULE "on = 07:00\noff = 22:00", "\"on = 07:00-22:00\""},
        {SCHEDULE "timezone = Eastern", "like America/New_York"},
        {SCHEDULE "timezone = America/São Paulo", "like America/Sao_Paulo"},
        {SCHEDULE "closed = 2nd Saturday", "by their dates"},
        {SCHEDULE "closed = 14 juillet", "in English"},
        {SCHEDULE "on = 18:00-25:00", "after midnight"},
        {SCHEDULE "on = 25 December 8-11", "\"6pm-2am\". Dates go"},
        {SCHEDULE "timezone = Berlin", "like Europe/Berlin"},
        {"{\\rtf1\\ansi\n[card a]\\\ntext = Hi}", ":1: the file is rich text"},
    };
    assert_refused(bad, G_N_ELEMENTS(bad));
}

static void an_abbreviation_means_the_systems_zone_if_that_uses_it(void **state G_GNUC_UNUSED)
{
    g_setenv("TZ", "America/Toronto", TRUE);
    assert_means((struct row[]){{SCHEDULE "timezone = EST", "timezone = America/Toronto"},
                                {SCHEDULE "timezone = edt", "timezone = America/Toronto"},
                                {SCHEDULE "timezone = UTC", "timezone = UTC"}},
                 3);
    assert_warned(&(struct row){SCHEDULE "timezone = GMT",
                                "never changes to summer time; write a place, like Europe/London"},
                  1);
    assert_refused(&(struct row){SCHEDULE "timezone = PST", "like America/Los_Angeles"}, 1);
    g_unsetenv("TZ");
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
        {"<b>100%s</b> \\n a=b: [c]", "<b>100%s</b> \\n a=b: [c]", true},
        {"\"a\\nb\"", "a\\nb", false},
        {"one<br>two", "one<br>two", true},
        {"$15 # ask Jen", "$15 # ask Jen", true},
        {"Table # 4 #yum", "Table # 4 #yum", false},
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
        {"'Tis the season for bakin'", "Tis the season for bakin", true},
        {"\"'Tis the season for bakin'\"", "'Tis the season for bakin'", false},
        {"'80s night at Joe's", "'80s night at Joe's", false},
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
        cmocka_unit_test(hours_are_read_as_on_a_door),
        cmocka_unit_test(dates_are_read_with_or_without_a_year),
        cmocka_unit_test(a_likely_slip_gets_both_readings),
        cmocka_unit_test(hints_name_what_the_owner_needs),
        cmocka_unit_test(an_abbreviation_means_the_systems_zone_if_that_uses_it),
        cmocka_unit_test(paths_start_from_the_config),
        cmocka_unit_test(text_is_kept_as_typed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
