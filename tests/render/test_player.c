/* Which card the player shows when, and what it says on the screen. */
#include <glib/gstdio.h>

#include "tests/support/expect.h"
#include "tests/support/show.h"

/* Still cards that differ in their ground alone. */
#define CARD(name, color)                                                                          \
    "[card " name "]\neffect = pixel-scan\ntext = .\nentrance_seconds = 0.1\nground = " color "\n"
#define RED CARD("red", "#f00")
#define GREEN CARD("green", "#0f0")
#define BLUE CARD("blue", "#00f")
#define PLAYLIST NO_VIRTUAL_CURSOR "[playlist]\nseconds = 2\ntransition_seconds = 0.5\n"
#define HOURS "[schedule]\ntimezone = Europe/Berlin\non = 08:00-20:00\n"
#define TINY .width = 320, .height = 180, .fps = 10

static uint32_t ground_at(Offline *offline, double seconds)
{
    g_autoptr(Frame) frame = show_frame(offline, seconds);
    return picture_pixel(frame, 1, 1);
}

static bool is_notice(uint32_t pixel)
{
    return pixel_distance(pixel, 0x1a1c24) <= 1;
}

static bool notice_at(Offline *offline, double seconds)
{
    g_autoptr(Frame) frame = show_frame(offline, seconds);
    return frame_select(frame, is_notice).count > 2000;
}

static void cards_take_turns_through_a_crossfade(void **state)
{
    g_autoptr(Offline) offline =
        show_start(state, (struct plan){PLAYLIST RED GREEN "seconds = 1\n" BLUE, TINY});
    assert_int_equal(ground_at(offline, 1.9), 0xff0000);
    assert_between(pixel_distance(ground_at(offline, 2.2), 0xa55a00), 0, 1);
    assert_int_equal(ground_at(offline, 2.5), 0x00ff00);
    assert_string_equal(show_card_at(offline, 2.9), "green");
    assert_string_equal(show_card_at(offline, 3), "blue");
    assert_string_equal(show_card_at(offline, 5), "red");
}

static void a_fade_is_a_true_mix_whichever_card_is_larger(void **state)
{
    g_autoptr(Offline) offline = show_start(
        state,
        (struct plan){
            NO_VIRTUAL_CURSOR
            "[playlist]\nseconds = 2\ntransition_seconds = 1\n[card]\nentrance_seconds = 0.1\n"
            "[card small]\ntext = a\nground = #c00\n[card large]\nqr = a\ntext = Scan me\nground = "
            "#06f\n",
            .fps = 10});
    for (int change = 2; change <= 4; change += 2) {
        g_autoptr(Frame) before = show_frame(offline, change - 0.1),
                         half = show_frame(offline, change + 0.5),
                         after = show_frame(offline, change + 1.2);
        for (int i = 0; i < 640 * 360; i++) {
            uint32_t a = picture_pixel(before, i % 640, i / 640),
                     b = picture_pixel(after, i % 640, i / 640);
            assert_in_range(pixel_distance(picture_pixel(half, i % 640, i / 640),
                                           (a & b) + ((a ^ b) >> 1 & 0x7f7f7f)),
                            0, 2);
        }
    }
}

static void reduced_motion_cuts_and_ignores_touch(void **state)
{
    struct plan plan = {PLAYLIST "reduced_motion = yes\n" RED GREEN, .touches = "1 0 down 0.5 0.5",
                        TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_int_equal(show_play(offline, 1.9), 1);
    assert_int_equal(ground_at(offline, 2), 0x00ff00);
}

static void a_display_plays_its_own_list(void **state)
{
    struct plan plan = {"[display]\ncards = blue, red, blue, green\n" PLAYLIST RED GREEN BLUE,
                        TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    const char *const expected[] = {"blue", "red", "blue", "green", "blue", "red"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        assert_string_equal(show_card_at(offline, 2 * i + 1), expected[i]);
}

static void a_touch_holds_the_card_but_not_for_ever(void **state)
{
    struct plan plan = {PLAYLIST "max_hold_seconds = 6\n" RED GREEN,
                        .touches = "1 0 down 0.5 0.5\n3 0 up\n7 0 down 0.5 0.5", TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_string_equal(show_card_at(offline, 5.9), "red");
    assert_string_equal(show_card_at(offline, 6.1), "green");
    assert_string_equal(show_card_at(offline, 13.9), "green");
    assert_string_equal(show_card_at(offline, 14.1), "red");
}

static void a_reload_keeps_the_place_and_the_time(void **state)
{
    g_autoptr(Offline) offline = show_start(state, (struct plan){PLAYLIST RED GREEN BLUE, TINY});
    assert_string_equal(show_card_at(offline, 2.6), "green");
    show_reload(offline, PLAYLIST CARD("new", "#000") CARD("green", "#0ff") RED);
    struct ending reload = {0};
    show_command(offline, COMMAND_SETTLE, NULL, &reload);
    assert_int_equal(ground_at(offline, 2.9) >> 8, 0x00ff);
    assert_int_equal(reload.calls, 0);
    assert_int_equal(ground_at(offline, 3.3), 0x00ffff);
    assert_int_equal(reload.calls, 1);
    assert_string_equal(show_card_at(offline, 3.9), "green");
    assert_string_equal(show_card_at(offline, 4), "red");

    show_step_to(offline, 4.6);
    show_reload(offline, PLAYLIST BLUE);
    assert_string_equal(show_card_at(offline, 4.7), "blue");
}

static void commands_are_carried_out_at_once(void **state)
{
    struct plan plan = {PLAYLIST RED GREEN BLUE, .touches = "0 0 down 0.5 0.5", TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    show_step_to(offline, 0.5);
    struct ending overtaken = {0}, shown = {0}, refused = {0};
    show_command(offline, COMMAND_SHOW, "green", &overtaken);
    show_command(offline, COMMAND_SHOW, "blue", &shown);
    assert_string_equal(overtaken.failure, "another command overtook this one");
    assert_string_equal(show_card_at(offline, 0.6), "blue");
    show_command(offline, COMMAND_NEXT, NULL, NULL);
    assert_string_equal(show_card_at(offline, 1.2), "red");
    assert_true(shown.calls == 1 && !*shown.failure && overtaken.calls == 1);

    offline->host.state->test_card = true;
    assert_string_equal(show_card_at(offline, 30), "test-card");
    show_command(offline, COMMAND_NEXT, NULL, &refused);
    offline_step(offline);
    assert_contains(refused.failure, "the test card is on");
    offline->host.state->test_card = false;
    assert_string_equal(show_card_at(offline, 30.2), "green");
}

static void a_command_completes_even_among_endless_fades(void **state)
{
    struct plan plan = {"[playlist]\nseconds = 0.2\n" RED GREEN, TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    show_step_to(offline, 1);
    struct ending next = {0};
    show_command(offline, COMMAND_NEXT, NULL, &next);
    while (next.calls == 0 && offline_seconds(offline) < 5)
        offline_step(offline);
    assert_between(offline_seconds(offline), 1.6, 2.4);
}

static bool is_mark(uint32_t pixel)
{
    return pixel_distance(pixel, 0x33ff80) < 4;
}

static void the_test_card_marks_a_finger(void **state)
{
    g_autoptr(Offline) offline = show_start(
        state, (struct plan){"[display]\nrotate = 270\n" RED, .touches = "1 0 down 0.8 0.25"});
    offline->host.state->test_card = true;
    g_autoptr(Frame) frame = show_frame(offline, 1);
    assert_between(point_distance(frame_select(frame, is_mark).centre, (struct point){512, 90}), 0,
                   1.5);
    assert_int_equal(picture_pixel(frame, 0, 100), 0xffbf33);
}

static void outside_its_hours_nothing_is_drawn(void **state)
{
    g_autoptr(Offline) offline =
        show_start(state, (struct plan){PLAYLIST HOURS RED, .date = "2027-03-01 19:59", TINY});
    assert_int_equal(ground_at(offline, 59.9), 0xff0000);
    assert_int_equal(ground_at(offline, 60), 0);
    assert_true(player_status(offline->player).off);
    assert_int_equal(show_play(offline, 200), 0);

    show_override(offline, POWER_ON);
    assert_int_equal(ground_at(offline, 201), 0xff0000);
    offline->date += 13 * 3600;
    assert_int_equal(ground_at(offline, 202), 0xff0000);
    offline->date += 12 * 3600;
    assert_int_equal(ground_at(offline, 203), 0);
}

static void a_card_leaves_when_its_hours_end(void **state)
{
    struct plan plan = {PLAYLIST HOURS RED "seconds = 600\nwhen = 09:00-12:00\n" GREEN
                                           "until = 2027-02-28\n" BLUE "when = 12:00-12:01\n",
                        .date = "2027-03-01 11:59", TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_string_equal(show_card_at(offline, 59.9), "red");
    assert_string_equal(show_card_at(offline, 60), "blue");
    assert_string_equal(show_card_at(offline, 120), "none");
    assert_true(player_status(offline->player).off);
}

static void a_start_outside_hours_says_so_briefly(void **state)
{
    struct plan plan = {HOURS RED, .date = "2027-03-01 21:00", .sign_starting = true, TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_true(notice_at(offline, 9.9));
    assert_false(player_status(offline->player).off);
    assert_false(notice_at(offline, 10.1));
    assert_true(player_status(offline->player).off);

    plan.sign_starting = false;
    g_autoptr(Offline) plugged_in = show_start(state, plan);
    assert_false(notice_at(plugged_in, 0));
}

static void signs_in_sync_change_cards_together(void **state)
{
    struct plan plan = {PLAYLIST "sync = yes\n" RED GREEN "seconds = 3.5\n" BLUE,
                        .date = "2027-03-01 10:00", TINY};
    g_autoptr(Offline) first = show_start(state, plan);
    plan.uptime = 1234.56;
    g_autoptr(Offline) second = show_start(state, plan);
    second->date += 4.3;
    show_step_to(first, 1);
    show_command(first, COMMAND_NEXT, NULL, NULL);
    int changes = 0;
    for (int tenth = 100; tenth < 400; tenth++) {
        g_autofree char *before = g_strdup(show_card_at(first, (tenth - 1) / 10.0));
        assert_string_equal(show_card_at(first, tenth / 10.0),
                            show_card_at(second, (tenth - 43) / 10.0));
        changes += !g_str_equal(before, player_status(first->player).card);
    }
    assert_int_equal(changes, 12);
}

static void errors_are_on_screen_for_30_seconds(void **state)
{
    struct plan plan = {PLAYLIST RED "txt = oops\n" GREEN, .bad = true, TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_true(notice_at(offline, 0));
    assert_int_equal(ground_at(offline, 0.1), 0x00ff00);
    assert_true(notice_at(offline, 29.9));
    assert_false(notice_at(offline, 30.1));
}

static void errors_stay_on_screen_when_no_card_is_left(void **state)
{
    g_autoptr(Offline) offline =
        show_start(state, (struct plan){RED "txt = oops\n", .bad = true, TINY});
    assert_true(notice_at(offline, 100));
    assert_false(player_status(offline->player).off);
    show_reload(offline, PLAYLIST GREEN);
    assert_false(notice_at(offline, 101));
    assert_int_equal(ground_at(offline, 101), 0x00ff00);
}

static void an_override_ends_with_the_schedule_though_no_step_is_taken(void **state)
{
    g_autoptr(Offline) offline =
        show_start(state, (struct plan){PLAYLIST HOURS RED, .date = "2027-03-01 19:00", TINY});
    assert_int_equal(ground_at(offline, 1), 0xff0000);
    show_override(offline, POWER_OFF);
    assert_int_equal(ground_at(offline, 2), 0);
    offline->date += 14 * 3600; /* unplugged for the night */
    assert_int_equal(ground_at(offline, 3), 0xff0000);
}

static void commands_work_while_no_card_is_due(void **state)
{
    struct plan plan = {PLAYLIST RED "until = 2027-02-28\n" GREEN "when = sun\n",
                        .date = "2027-03-01 10:00", TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_string_equal(show_card_at(offline, 1), "none");
    struct ending shown = {0};
    show_command(offline, COMMAND_SHOW, "red", &shown);
    assert_string_equal(show_card_at(offline, 3), "red");
    assert_true(shown.calls == 1 && !*shown.failure);
    assert_string_equal(show_card_at(offline, 3.3), "none");
    assert_true(player_status(offline->player).off);

    show_override(offline, POWER_ON);
    for (int second = 4; second < 10; second++)
        assert_string_equal(show_card_at(offline, second), "green");
    show_reload(offline, PLAYLIST RED "until = 2027-02-28\n");
    assert_true(notice_at(offline, 11));
}

static void a_finger_holds_the_card_for_its_own_devices_time(void **state)
{
    g_autoptr(Offline) offline = show_start(state, (struct plan){PLAYLIST RED GREEN, TINY});
    show_step_to(offline, 0.9);
    player_contact(offline->player,
                   &(struct contact){CONTACT_DOWN, 0, 0.5f, 0.5f, .idle_seconds = 20});
    player_contact(offline->player, &(struct contact){.kind = CONTACT_UP});
    assert_string_equal(show_card_at(offline, 20.9), "red");
    assert_string_equal(show_card_at(offline, 21.2), "green");
}

static void a_reload_leaves_an_unchanged_card_alone(void **state)
{
    struct plan plan = {PLAYLIST RED GREEN, .touches = "0.5 0 down 0.5 0.5", TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    show_step_to(offline, 1);
    show_reload(offline, PLAYLIST RED "seconds = 9\n" BLUE);
    struct ending reload = {0};
    show_command(offline, COMMAND_SETTLE, NULL, &reload);
    offline_step(offline);
    assert_false(player_status(offline->player).fading);
    assert_int_equal(reload.calls, 1);
}

#define SYNCED PLAYLIST "sync = yes\n"
#define MONDAY .date = "2027-03-01 10:00"

static void in_sync_a_reload_finds_its_new_slot(void **state)
{
    g_autoptr(Offline) offline = show_start(
        state, (struct plan){SYNCED RED "seconds = 3600\n" GREEN "seconds = 3600\n", MONDAY, TINY});
    g_autoptr(Offline) fresh =
        show_start(state, (struct plan){SYNCED RED GREEN BLUE, MONDAY, TINY});
    show_step_to(offline, 2.7);
    show_reload(offline, SYNCED RED GREEN BLUE);
    for (int second = 3; second < 12; second++)
        assert_string_equal(show_card_at(offline, second), show_card_at(fresh, second));
}

static void in_sync_next_goes_on_each_time(void **state)
{
    g_autoptr(Offline) offline =
        show_start(state, (struct plan){"[playlist]\nsync = yes\nseconds = 20\n" RED GREEN BLUE,
                                        MONDAY, TINY});
    const char *const expected[] = {"red", "green", "blue", "red"};
    for (int i = 0; i < 4; i++) {
        assert_string_equal(show_card_at(offline, i + 1), expected[i]);
        show_command(offline, COMMAND_NEXT, NULL, NULL);
    }
}

/* A picture that is there when the config is read, and then goes. */
struct vanishing {
    char *folder, *path;
};

static void picture_returns(const struct vanishing *picture)
{
    g_file_set_contents(picture->path,
                        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>", -1, NULL);
}

static Offline *show_without_picture(void **state, struct vanishing *picture, struct plan plan)
{
    picture->folder = g_dir_make_tmp(NULL, NULL);
    picture->path = g_build_filename(picture->folder, "a.svg", NULL);
    g_autofree char *ini = g_strconcat(plan.ini, LAKE_CARD "picture = ", picture->path, "\n", NULL);
    picture_returns(picture);
    plan.ini = ini;
    Offline *offline = show_start(state, plan);
    g_remove(picture->path);
    return offline;
}

static void vanishing_finish(struct vanishing *picture)
{
    g_remove(picture->path);
    g_rmdir(picture->folder);
    g_free(picture->path);
    g_free(picture->folder);
}

static void a_vanished_picture_is_skipped(void **state)
{
    struct vanishing picture;
    g_autoptr(Offline) offline =
        show_without_picture(state, &picture, (struct plan){PLAYLIST RED GREEN, TINY});
    assert_string_equal(show_card_at(offline, 3.9), "green");
    assert_string_equal(show_card_at(offline, 4.2), "red");
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "[card lake]: can't read ");
    picture_returns(&picture);
    assert_string_equal(show_card_at(offline, 12.1), "lake");
    assert_true(offline_check(offline, NULL));
    vanishing_finish(&picture);
}

static void a_card_that_has_ended_goes_even_if_the_rest_fail(void **state)
{
    struct vanishing picture;
    struct plan plan = {PLAYLIST RED "when = 09:00-10:01\n", MONDAY, TINY};
    g_autoptr(Offline) offline = show_without_picture(state, &picture, plan);
    assert_string_equal(show_card_at(offline, 59), "red");
    assert_string_equal(show_card_at(offline, 66), "none");
    assert_true(notice_at(offline, 67));
    picture_returns(&picture);
    player_recheck_files(offline->player);
    assert_false(notice_at(offline, 67.3));
    assert_string_equal(show_card_at(offline, 67.3), "lake");
    vanishing_finish(&picture);
}

static void in_sync_an_outage_leaves_no_debt(void **state)
{
    struct vanishing picture;
    struct plan plan = {"[playlist]\nsync = yes\nseconds = 20\n", MONDAY, .width = 64, .height = 64,
                        .fps = 2};
    g_autoptr(Offline) offline = show_without_picture(state, &picture, plan);
    show_step_to(offline, 100);
    picture_returns(&picture);
    player_recheck_files(offline->player);
    assert_string_equal(show_card_at(offline, 119.5), "lake");
    assert_false(player_status(offline->player).fading);
    show_step_to(offline, 120.5);
    assert_true(player_status(offline->player).fading);
    vanishing_finish(&picture);
}

static void the_hours_are_told_once_the_clock_is_sure(void **state)
{
    struct plan plan = {HOURS RED, .date = "2027-03-01 21:00", .sign_starting = true, TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    player_step(offline->player, &(struct moment){0, offline->date, .date_sure = false});
    assert_string_equal(player_status(offline->player).card, "red");
    assert_true(notice_at(offline, 1));
}

static void a_lone_still_is_drawn_once_for_good(void **state)
{
    g_autoptr(Offline) offline =
        show_start(state, (struct plan){PLAYLIST "reduced_motion = yes\n" RED, TINY});
    assert_int_equal(show_play(offline, 9), 1);
    assert_true(isinf(offline->change.due));
}

static void a_lone_poster_is_drawn_once_for_good(void **state)
{
    g_autoptr(Offline) offline = show_start(
        state, (struct plan){PLAYLIST LAKE_CARD "tile = screen\nstyles = plain\n", TINY});
    assert_int_equal(show_play(offline, 9), 1);
    assert_true(isinf(offline->change.due));
}

static void next_succeeds_whatever_the_card_after_it_does(void **state)
{
    struct plan plan = {PLAYLIST RED GREEN LAKE_CARD "picture = gone.jpg\n", .threaded = true,
                        TINY};
    g_autoptr(Offline) offline = show_start(state, plan);
    show_await_card(offline, "red");
    struct ending next = {0}, gone = {0};
    show_command(offline, COMMAND_NEXT, NULL, &next);
    show_await_card(offline, "green");
    show_step_to(offline, 1);
    assert_true(next.calls == 1 && !*next.failure);
    show_command(offline, COMMAND_SHOW, "lake", &gone);
    while (gone.calls == 0)
        show_idle(offline);
    assert_contains(gone.failure, "[card lake]: can't read /sign/gone.jpg: No such file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cards_take_turns_through_a_crossfade),
        cmocka_unit_test(a_fade_is_a_true_mix_whichever_card_is_larger),
        cmocka_unit_test(reduced_motion_cuts_and_ignores_touch),
        cmocka_unit_test(a_display_plays_its_own_list),
        cmocka_unit_test(a_touch_holds_the_card_but_not_for_ever),
        cmocka_unit_test(a_reload_keeps_the_place_and_the_time),
        cmocka_unit_test(commands_are_carried_out_at_once),
        cmocka_unit_test(a_command_completes_even_among_endless_fades),
        cmocka_unit_test(the_test_card_marks_a_finger),
        cmocka_unit_test(outside_its_hours_nothing_is_drawn),
        cmocka_unit_test(a_card_leaves_when_its_hours_end),
        cmocka_unit_test(a_start_outside_hours_says_so_briefly),
        cmocka_unit_test(signs_in_sync_change_cards_together),
        cmocka_unit_test(errors_are_on_screen_for_30_seconds),
        cmocka_unit_test(errors_stay_on_screen_when_no_card_is_left),
        cmocka_unit_test(in_sync_a_reload_finds_its_new_slot),
        cmocka_unit_test(in_sync_next_goes_on_each_time),
        cmocka_unit_test(a_vanished_picture_is_skipped),
        cmocka_unit_test(a_card_that_has_ended_goes_even_if_the_rest_fail),
        cmocka_unit_test(in_sync_an_outage_leaves_no_debt),
        cmocka_unit_test(the_hours_are_told_once_the_clock_is_sure),
        cmocka_unit_test(a_lone_still_is_drawn_once_for_good),
        cmocka_unit_test(an_override_ends_with_the_schedule_though_no_step_is_taken),
        cmocka_unit_test(commands_work_while_no_card_is_due),
        cmocka_unit_test(a_finger_holds_the_card_for_its_own_devices_time),
        cmocka_unit_test(a_reload_leaves_an_unchanged_card_alone),
        cmocka_unit_test(a_lone_poster_is_drawn_once_for_good),
        cmocka_unit_test(next_succeeds_whatever_the_card_after_it_does),
    };
    return cmocka_run_group_tests(tests, gl_setup, gl_teardown);
}
