/* Values and clocks on the screen. */
#include "tests/support/expect.h"
#include "tests/support/hard_pictures.h"
#include "tests/support/show.h"
#include "tests/support/usage.h"

#define UTC "[schedule]\ntimezone = UTC\n"
#define VALUES UTC "[values]\nqueue = 7\nshop = Luna\nnotice =\n"
#define QUEUE                                                                                      \
    VALUES "[card a]\ntext = Now serving\ntext = {queue}\ndetail = {shop}, {time:%-I:%M %p} "      \
           "today\n"
#define NOON "2027-03-01 12:00"

typedef struct values Values;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Values, values_finish)

static Offline *start(struct wall *wall, struct values *values, struct plan plan)
{
    values_init(values, NULL);
    plan.values = values;
    return show_start(&wall->gl, plan);
}

static bool is_coloured(uint32_t pixel)
{
    return pixel_chroma(pixel) > 60;
}

static void the_changed_line_alone_scans_in_unless_it_has_just_changed(void **state)
{
    g_auto(Values) values;
    g_autoptr(Offline) offline = start(*state, &values, (struct plan){QUEUE, .date = NOON});
    g_autoptr(Frame) before = show_frame(offline, 5);
    values_set(&values, "queue", "42");
    struct ending ending = {0};
    show_command(offline, COMMAND_SET, NULL, &ending);
    g_autoptr(Frame) during = show_frame(offline, 5.04);
    assert_int_equal(ending.calls, 1);
    assert_false(player_status(offline->player).fading);
    assert_true(frame_select(during, is_coloured).count > 100);
    assert_between(box_height(frame_difference(before, during, 0).bounds), 20, 60);
    g_autoptr(Frame) after = show_frame(offline, 5.4);
    assert_int_equal(show_play(offline, 6), 0);
    g_autoptr(GString) ini = g_string_new(QUEUE);
    g_string_replace(ini, "queue = 7", "queue = 42", 1);
    g_autoptr(Frame) fresh =
        show_once(&((struct wall *)*state)->gl, (struct plan){ini->str, .date = NOON}, 5);
    assert_int_equal(frame_difference(after, fresh, 1).count, 0);

    values_set(&values, "queue", "43");
    assert_int_equal(show_play(offline, 7), 1);
    values_set(&values, "shop", "Sol");
    assert_between(show_play(offline, 8), 9, 12);
}

static void a_clock_wakes_once_a_minute_and_redraws_only_itself(void **state)
{
    const char *const inis[] = {
        (QUEUE), (QUEUE "layout = picture-left\neffect = brick-reveal\nreveal = 0\nseconds = 9999"),
        (UTC "[card a]\nrow = Open | {time:%-H:%M} | today\nrow = a | 1 | b"),
        (UTC "[card a]\ntext = الساعة {time:%-I:%M} الآن")};
    for (size_t i = 0; i < G_N_ELEMENTS(inis); i++) {
        g_auto(Values) values;
        g_autoptr(Offline) offline =
            start(*state, &values, (struct plan){inis[i], .date = "2027-03-01 09:59", .fps = 1});
        show_play(offline, 9);
        g_autoptr(Frame) first = show_frame(offline, 10);
        assert_between(offline->change.due, 59.99, 60.01);
        show_step_to(offline, 59);
        assert_true(offline_step(offline));
        struct box damage;
        assert_true(
            player_draw(offline->player, headless_back(&offline->screen), 1, &damage, NULL));
        assert_between(box_area(damage), 100, 0.05 * 640 * 360);
        assert_between(offline->change.due, 119.99, 120.01);
        offline->date += 4 * 3600 - 49 * 60; /* to 13:11 */
        offline_step(offline);
        g_autoptr(Frame) later = player_screenshot(offline->player, NULL);
        struct box changed = frame_difference(first, later, 0).bounds;
        assert_false(box_is_empty(changed));
        assert_true(box_equal(box_union(changed, box_grown(damage, 6)), box_grown(damage, 6)));
    }
}

static void partial_redraws_equal_full_ones_whatever_is_set(void **state)
{
    static const char *const TEXTS[] = {
        "",
        "8",
        "1234",
        "a | b",
        "many words that will need more than one line of the card, and then a few more",
        "ש"};
    const char *const inis[] = {(QUEUE "detail = {notice}\nrow = {shop} | {queue}\nqr = {notice}"),
                                (VALUES "[card a]\neffect = brick-reveal\nreveal = 0\nlayout = "
                                        "over\ntext = {notice}\ndetail = {queue}"),
                                (VALUES "[card a]\ntext = {shop}\nbutton = a | {queue}"),
                                (REDUCED_MOTION QUEUE)};
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (size_t i = 0; i < G_N_ELEMENTS(inis); i++) {
        g_auto(Values) values;
        g_autoptr(Offline) offline = start(*state, &values,
                                           (struct plan){inis[i], "6 0 down .5 .4\n6.5 0 up",
                                                         .date = "2027-03-01 09:59:55", .fps = 12});
        g_autoptr(Frame) shown = NULL;
        while (offline_seconds(offline) < 14) {
            if (g_rand_int_range(random, 0, 7) == 0)
                values_set(
                    &values,
                    (const char *[]){"queue", "shop", "notice"}[g_rand_int_range(random, 0, 3)],
                    TEXTS[g_rand_int_range(random, 0, G_N_ELEMENTS(TEXTS))]);
            show_step_as_whole(offline, offline, &shown);
        }
    }
}

static void a_card_that_its_values_leave_blank_is_passed_over(void **state)
{
    g_auto(Values) values;
    g_autoptr(Offline) offline = start(
        *state, &values,
        (struct plan){.ini = VALUES
                      "[playlist]\nseconds = 2\n[card a]\ntext = a\n[card b]\ntext = {notice}\n"});
    assert_string_equal(show_card_at(offline, 3), "a");
    values_set(&values, "notice", "Back soon");
    assert_string_equal(show_card_at(offline, 4.9), "b");
    values_set(&values, "notice", NULL);
    assert_string_equal(show_card_at(offline, 5), "a");
}

static void a_value_that_its_card_cannot_show_takes_the_old_one_down(void **state)
{
    g_auto(Values) values;
    g_autoptr(Offline) offline =
        start(*state, &values,
              (struct plan){VALUES
                            "[playlist]\nseconds = 5\n[card a]\nqr = {queue}\n[card b]\ntext = b\n",
                            .width = 96, .height = 64});
    assert_string_equal(show_card_at(offline, 1), "a");
    g_autofree char *too_fine = g_strnfill(190, 'x');
    values_set(&values, "queue", too_fine);
    assert_string_equal(show_card_at(offline, 2), "b");
    assert_string_equal(show_card_at(offline, 8), "b");
    g_autofree char *problems = show_problems(offline);
    assert_non_null(strstr(problems, "too small for so long a text"));

    values_set(&values, "queue", "8");
    show_command(offline, COMMAND_SHOW, "a", &(struct ending){0});
    assert_string_equal(show_card_at(offline, 9), "a");
}

static void an_untrusted_clock_is_left_empty(void **state)
{
    g_auto(Values) values;
    g_autoptr(Offline) offline =
        start(*state, &values, (struct plan){.ini = REDUCED_MOTION "[card a]\ntext = {time}"});
    for (int sure = 0; sure <= 1; sure++) {
        player_step(offline->player, &(struct moment){sure, 1.8e9, sure});
        g_autoptr(Frame) frame = player_screenshot(offline->player, NULL);
        assert_int_equal(frame_other_than(frame, 0xfafdff, 1).count > 0, sure);
    }
}

/* SOAK_VALUES=36000 is an hour's worth. */
static void ten_a_second_leave_memory_flat_and_the_playlist_moving(void **state)
{
    struct wall *wall = *state;
    g_autofree char *ini = g_strconcat(
        "[playlist]\nseconds = 3\n" QUEUE "[card b]\ntext = {queue}\nreveal = 0\npicture = ",
        album_write(wall->album, "a.svg", FLAT_SVG("red"), -1), NULL);
    g_auto(Values) values;
    g_autoptr(Offline) offline = start(
        wall, &values,
        (struct plan){ini, .date = NOON, .width = 160, .height = 90, .fps = 10, .threaded = true});
    show_await_card(offline, "a");
    int rounds = usage_rounds("SOAK_VALUES", 900), turns = 0;
    struct usage_range early = {0}, late = {0};
    for (int i = 0; i < rounds; i++) {
        char text[16];
        g_snprintf(text, sizeof text, "%d", i);
        values_set(&values, "queue", text);
        char before = *player_status(offline->player).card;
        offline_step(offline);
        show_idle(offline);
        turns += before != *player_status(offline->player).card;
        if (i % 10 == 0 && i > rounds / 3)
            usage_add(i < 2 * rounds / 3 ? &early : &late,
                      (struct usage_count){{usage_heap_kib()}});
    }
    assert_between(turns, rounds / 90.0 - 1, rounds / 29.0);
    assert_between(late.least.of[USAGE_KIB] - early.least.of[USAGE_KIB], -INFINITY, 1024);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wall_test(the_changed_line_alone_scans_in_unless_it_has_just_changed),
        wall_test(a_clock_wakes_once_a_minute_and_redraws_only_itself),
        wall_test(partial_redraws_equal_full_ones_whatever_is_set),
        wall_test(a_card_that_its_values_leave_blank_is_passed_over),
        wall_test(a_value_that_its_card_cannot_show_takes_the_old_one_down),
        wall_test(an_untrusted_clock_is_left_empty),
        wall_test(ten_a_second_leave_memory_flat_and_the_playlist_moving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
