/* In Berlin the clocks go forward on Sunday 2027-03-28 at 02:00, and back on 2027-10-31 at 03:00.
 */
#include <math.h>

#include "app/daemon/display/mode_choice.h"
#include "app/schedule/clock_trust.h"
#include "app/schedule/schedule.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"

#define BERLIN "[schedule]\ntimezone = Europe/Berlin\n"
#define CARD(name) "[card " name "]\ntext = scanline\n"

enum { HOUR = 3600, DAY = 24 * HOUR };

static struct config *valid(const char *text)
{
    struct config *config = configs_read(text, -1);
    g_autofree char *findings = configs_findings(config);
    assert_string_equal(findings, "");
    return config;
}

static double at(const struct config *config, const char *local)
{
    double date = NAN;
    assert_true(schedule_parse_time(config, local, &date, NULL));
    return date;
}

static bool is_on(const struct config *config, const char *local)
{
    return schedule_screen_on(config, at(config, local), true);
}

static void assert_time(const struct config *config, double date, const char *expected)
{
    g_autofree char *text = config_format_time(config, date, "%F %T %Z");
    assert_string_equal(text, expected);
}

static void assert_due(const struct config *config, double date, bool sure, const char *expected)
{
    g_autoptr(GPtrArray) due = schedule_due_cards(config, config->cards, date, sure);
    g_autofree char *names = configs_names(due);
    assert_string_equal(names, expected);
}

static void local_times_are_read_in_the_zone(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = valid(BERLIN);
    assert_int_equal(at(config, "2027-01-01 01:00"), 1798761600);
    assert_time(config, at(config, "2027-03-28T07:30:15"), "2027-03-28 07:30:15 CEST");
    assert_time(config, at(config, "2027-03-28 02:30"), "2027-03-28 03:00:00 CEST");
    assert_time(config, at(config, "2027-10-31 02:30"), "2027-10-31 02:30:00 CEST");
    assert_time(config, at(config, "2027-10-31 03:00"), "2027-10-31 03:00:00 CET");
    assert_time(config, at(config, "2027-12-31 24:00"), "2028-01-01 00:00:00 CET");
    static const char *const bad[] = {"",     "2027-03-28",          "07:30", "02/03/2027 07:30",
                                      "\xff", "2027-03-28 07:30 UTC"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(schedule_parse_time(config, bad[i], &(double){0}, NULL));
}

static void a_span_belongs_to_the_day_it_starts(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = valid(BERLIN "on = fri-mon 18:00-02:00\nclosed = 2027-12-25");
    assert_false(is_on(config, "2027-12-24 01:00")); /* Friday, after a Thursday */
    assert_false(is_on(config, "2027-12-24 17:59:59"));
    assert_true(is_on(config, "2027-12-24 18:00"));
    assert_true(is_on(config, "2027-12-25 01:59:59"));
    assert_false(is_on(config, "2027-12-25 02:00"));
    assert_false(is_on(config, "2027-12-25 20:00"));
    assert_false(is_on(config, "2027-12-26 01:00"));
    assert_true(is_on(config, "2027-12-28 01:00")); /* Tuesday, after a Monday */
    assert_time(config, schedule_next_switch(config, at(config, "2027-12-25 02:00")),
                "2027-12-26 18:00:00 CET");
}

static void hours_follow_both_clock_changes(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) shop = valid(BERLIN "on = 07:30-20:00");
    double spring = at(shop, "2027-03-27 20:00"), autumn = at(shop, "2027-10-30 20:00");
    assert_int_equal(schedule_next_switch(shop, spring) - spring, 10.5 * HOUR);
    assert_int_equal(schedule_next_switch(shop, autumn) - autumn, 12.5 * HOUR);

    g_autoptr(Config) bar = valid(BERLIN "on = 18:00-02:30");
    assert_time(bar, schedule_next_switch(bar, spring), "2027-03-28 03:00:00 CEST");
    assert_time(bar, schedule_next_switch(bar, autumn), "2027-10-31 02:30:00 CEST");
}

static void cards_keep_their_hours_and_dates(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = valid(BERLIN CARD("brunch") "when = sat-sun 09:00-14:00\n" CARD(
        "plain") CARD("advent") "from = 2027-12-01\nuntil = 2027-12-24\n");
    assert_due(config, at(config, "2027-11-30 23:59:59"), true, "plain");
    assert_due(config, at(config, "2027-12-01 00:00"), true, "plain advent");
    assert_due(config, at(config, "2027-12-04 09:00"), true, "brunch plain advent");
    assert_due(config, at(config, "2027-12-24 23:59:59"), true, "plain advent");
    assert_due(config, at(config, "2027-12-25 00:00"), true, "plain");
    assert_due(config, NAN, true, "brunch plain advent");
    assert_due(config, at(config, "2027-12-04 09:00"), false, "plain");
}

static void an_unsure_clock_never_darkens_the_sign(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config =
        valid(BERLIN "on = mon\n" CARD("a") "when = mon\n" CARD("b") "from = 2030-01-01");
    double sunday = at(config, "2027-03-28 12:00");
    assert_false(schedule_screen_on(config, sunday, true));
    assert_true(schedule_screen_on(config, sunday, false));
    assert_due(config, sunday, true, "");
    assert_due(config, sunday, false, "a b");
}

static void the_screen_comes_on_when_a_card_is_due_too(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = valid(
        BERLIN "on = 10:00-18:00\n" CARD("a") "when = sat 09:00-11:00\nuntil = 2027-04-03\n" CARD(
            "night") "when = 20:00-22:00\n" CARD("later") "from = 2031-01-01\n");
    double monday = at(config, "2027-03-29 12:00"), after = at(config, "2027-04-03 11:00");
    assert_time(config, schedule_next_on(config, config->cards, monday),
                "2027-04-03 10:00:00 CEST");
    assert_true(isinf(schedule_next_on(config, config->cards, after)));
    assert_true(schedule_ever_due(config, config_card(config, "a"), monday));
    assert_false(schedule_ever_due(config, config_card(config, "a"), after));
    assert_false(schedule_ever_due(config, config_card(config, "night"), monday));
    assert_true(schedule_ever_due(config, config_card(config, "later"), monday));

    g_autoptr(Config) always = valid("");
    assert_true(isinf(schedule_next_change(always, monday)));
}

/* The rule for one span as the manual states it, on GLib's own calendar. */
static bool by_the_book(GTimeZone *zone, const struct span *span, gint64 instant)
{
    g_autoptr(GDateTime) utc = g_date_time_new_from_unix_utc(instant);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(utc, zone);
    int weekday = g_date_time_get_day_of_week(local) - 1;
    int minute = g_date_time_get_hour(local) * 60 + g_date_time_get_minute(local);
    return (span->days >> weekday & 1 && minute >= span->start && minute < span->end) ||
           (span->days >> (weekday + 6) % 7 & 1 && minute + DAY_MINUTES < span->end);
}

static void nothing_changes_before_the_next_change(void **state G_GNUC_UNUSED)
{
    /* Their clocks change at 02:00, at midnight, and by half an hour. */
    static const char *const changes[][2] = {
        {"Europe/Berlin", "2027-03-27 0:00"},       {"Europe/Berlin", "2027-10-30 0:00"},
        {"America/Santiago", "2027-04-02 12:00"},   {"America/Santiago", "2027-09-04 0:00"},
        {"Australia/Lord_Howe", "2027-04-03 0:00"}, {"Australia/Lord_Howe", "2027-10-02 0:00"}};
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    for (size_t round = 0; round < 10 * G_N_ELEMENTS(changes); round++) {
        const char *const *change = changes[round % G_N_ELEMENTS(changes)];
        int start = g_rand_int_range(random, 88, 112) % 96 * 15;
        int end = (start + g_rand_int_range(random, 1, round % 5 ? 12 : 96) * 15) % DAY_MINUTES;
        g_autofree char *text = g_strdup_printf(
            "[schedule]\ntimezone = %s\non = %s %02d:%02d-%02d:%02d", change[0],
            round % 4 ? "sat-sun" : "sun", start / 60, start % 60, end / 60, end % 60);
        g_autoptr(Config) config = valid(text);
        const struct span *span = &g_array_index(config->schedule.timetable.spans, struct span, 0);
        gint64 first = at(config, change[1]);
        double promised = 0;
        bool was_on = false;
        for (gint64 now = first; now < first + 3 * DAY; now += 300) {
            bool on = schedule_screen_on(config, now, true);
            assert_int_equal(on, by_the_book(config->schedule.zone, span, now));
            assert_true(now >= promised || on == was_on);
            promised = schedule_next_change(config, now + 0.5);
            assert_true(promised > now + 0.5);
            was_on = on;
        }
    }
}

static void yearly_dates_and_closed_weekdays_come_round(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) config = valid(
        BERLIN "on = 9-18\non = mon closed\nclosed = Dec 30-Jan 2, Feb 29\nclosed = sunday\n" CARD(
            "winter") "from = Nov 15\nuntil = February\n" CARD("may") "from = May\nuntil = May\n");
    static const struct {
        const char *time;
        bool on;
        const char *due;
    } DAYS[] = {
        {"2027-11-13 12:00", true, ""},        {"2027-11-14 12:00", false, ""},
        {"2027-11-15 12:00", false, "winter"}, {"2027-12-29 12:00", true, "winter"},
        {"2027-12-30 12:00", false, "winter"}, {"2030-01-02 12:00", false, "winter"},
        {"2030-01-03 12:00", true, "winter"},  {"2028-02-29 12:00", false, "winter"},
        {"2028-03-01 12:00", true, ""},        {"2031-05-31 12:00", true, "may"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(DAYS); i++) {
        assert_int_equal(is_on(config, DAYS[i].time), DAYS[i].on);
        assert_due(config, at(config, DAYS[i].time), true, DAYS[i].due);
    }
    assert_true(schedule_ever_due(config, config_card(config, "may"), at(config, DAYS[0].time)));
    g_autoptr(Config) lone = valid(BERLIN "on = closed on Sundays");
    assert_true(is_on(lone, "2027-11-13 23:59") && !is_on(lone, "2027-11-14 00:00"));
}

static void off_is_black_on_hdmi_unless_told(void **state G_GNUC_UNUSED)
{
    g_autoptr(Config) usual = valid(""), cut = valid("[schedule]\noff = no-signal");
    g_autoptr(Config) black = valid("[schedule]\noff = black");
    assert_false(off_cuts_signal(usual, "HDMI-A-1", false));
    assert_true(off_cuts_signal(usual, "DSI-1", true));
    assert_true(off_cuts_signal(cut, "HDMI-A-1", false));
    assert_false(off_cuts_signal(black, "DSI-1", true));
    g_autoptr(Config) standby = valid("[schedule]\noff = standby\n");
    assert_false(off_cuts_signal(standby, "DP-1", false));
    assert_true(off_cuts_signal(standby, "DSI-1", true));
}

static void the_clock_is_trusted_only_on_evidence(void **state G_GNUC_UNUSED)
{
    const double now = 1798761600;
    const struct {
        struct clock_evidence evidence;
        bool sure;
    } rows[] = {
        {{.synchronised = true, .system = now}, true},
        {{.system = now}, false},                             /* a Pi 4, offline */
        {{.has_rtc = true, .rtc = 40, .system = now}, false}, /* a Pi 5 with no battery */
        {{.has_rtc = true, .rtc = 40, .system = 40}, false},  /* and nothing saved */
        {{.has_rtc = true, .rtc = now - DAY, .system = now}, false},
        {{.has_rtc = true, .rtc = now - 2, .system = now}, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        assert_int_equal(clock_trust_judge(&rows[i].evidence).sure, rows[i].sure);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(local_times_are_read_in_the_zone),
        cmocka_unit_test(a_span_belongs_to_the_day_it_starts),
        cmocka_unit_test(hours_follow_both_clock_changes),
        cmocka_unit_test(cards_keep_their_hours_and_dates),
        cmocka_unit_test(an_unsure_clock_never_darkens_the_sign),
        cmocka_unit_test(the_screen_comes_on_when_a_card_is_due_too),
        cmocka_unit_test(nothing_changes_before_the_next_change),
        cmocka_unit_test(yearly_dates_and_closed_weekdays_come_round),
        cmocka_unit_test(off_is_black_on_hdmi_unless_told),
        cmocka_unit_test(the_clock_is_trusted_only_on_evidence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
