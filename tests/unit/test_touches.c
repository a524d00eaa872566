/* From contacts to pointers, and from a script to contacts. */
#include "app/player/input/touch_script.h"
#include "app/player/input/touches.h"
#include "tests/support/expect.h"
#include "tests/support/show.h"

static const double PATIENCE = 120;

static void add(struct touches *touches, enum contact_kind kind, int id, float x, float y)
{
    struct viewport viewport = viewport_plan((struct size){1000, 500}, 0, 0, 2016);
    touches_add(touches, &(struct contact){kind, id, x, y, .idle_seconds = 3, .arrow = true},
                &viewport);
}

static int present_at(struct touches *touches, double clock)
{
    touches_step(touches, clock, PATIENCE);
    int count = 0;
    for (int i = 0; i < MAX_POINTERS; i++)
        count += touches->pointers.slots[i].present;
    return count;
}

static int setup(void **state)
{
    touches_init(*state = g_new(struct touches, 1));
    return 0;
}

static int teardown(void **state)
{
    g_free(*state);
    return 0;
}

static void a_tap_between_two_frames_is_seen(void **state)
{
    struct touches *touches = *state;
    add(touches, CONTACT_DOWN, 7, 0.25f, 0.5f);
    add(touches, CONTACT_UP, 7, 0, 0);
    assert_int_equal(present_at(touches, 1), 1);
    assert_true(touches->pointers.tapped);
    assert_between(touches->pointers.slots[0].position.x, 250, 250);
    assert_between(touches_due(touches), 0, 1);
    assert_int_equal(present_at(touches, 1.1), 0);
    assert_int_equal(present_at(touches, 3.1), 0);
    assert_between(touches->pointers.away_seconds, 1.99, 2.01);
}

static void the_first_finger_is_the_one_down_longest(void **state)
{
    struct touches *touches = *state;
    for (int id = 0; id < 12; id++) {
        add(touches, CONTACT_DOWN, id, 0.5f, 0.5f);
        assert_int_equal(present_at(touches, id * 0.1), MIN(id + 1, 10));
        assert_int_equal(touches->pointers.tapped, id == 0);
    }
    add(touches, CONTACT_UP, 0, 0, 0);
    assert_int_equal(present_at(touches, 2), 9);
    add(touches, CONTACT_DOWN, 20, 0.5f, 0.5f);
    assert_int_equal(present_at(touches, 3), 10);
    assert_int_equal(touches->pointers.first, 1);
}

static void a_stuck_finger_leaves_even_if_it_trembles(void **state)
{
    struct touches *touches = *state;
    add(touches, CONTACT_DOWN, 0, 0.5f, 0.5f);
    for (int second = 0; second < 20; second++) {
        add(touches, CONTACT_MOVE, 0, 0.5f + 0.002f * (second % 2), 0.5f);
        assert_int_equal(present_at(touches, second), second < 10);
    }
    assert_between(touches->pointers.away_seconds, 9, 9);
    add(touches, CONTACT_MOVE, 0, 0.6f, 0.5f);
    assert_int_equal(present_at(touches, 20), 1);
}

static void stuck_fingers_make_room_for_a_real_one(void **state)
{
    struct touches *touches = *state;
    for (int id = 0; id < 10; id++)
        add(touches, CONTACT_DOWN, id, 0.5f, 0.5f);
    assert_int_equal(present_at(touches, 0), 10);
    assert_int_equal(present_at(touches, 11), 0);
    add(touches, CONTACT_DOWN, 10, 0.1f, 0.1f);
    assert_int_equal(present_at(touches, 12), 1);
}

static void lifted_fingers_make_room_before_the_next_frame(void **state)
{
    struct touches *touches = *state;
    for (int id = 0; id < 10; id++)
        add(touches, CONTACT_DOWN, id, 0.5f, 0.5f);
    assert_int_equal(present_at(touches, 0), 10);
    for (int id = 0; id < 10; id++)
        add(touches, CONTACT_CANCEL, id, 0, 0);
    add(touches, CONTACT_DOWN, 10, 0.1f, 0.1f);
    assert_int_equal(present_at(touches, 1), 1);
    assert_true(touches->pointers.slots[touches->pointers.first].fresh);
}

static void wild_coordinates_are_passed_over(void **state)
{
    struct touches *touches = *state;
    const float wild[] = {-5.9f, 40, NAN, INFINITY};
    for (size_t i = 0; i < G_N_ELEMENTS(wild); i++) {
        add(touches, CONTACT_DOWN, i, 0.5f, wild[i]);
        add(touches, CONTACT_MOUSE_PLACE, 0, wild[i], 0.5f);
    }
    assert_int_equal(present_at(touches, 0), 0);
    add(touches, CONTACT_DOWN, 0, 1.02f, -0.01f);
    assert_int_equal(present_at(touches, 1), 1);
    assert_between(point_distance(touches->pointers.slots[0].position, (struct point){1000, 0}), 0,
                   0);
}

static void endless_ghost_touches_let_the_virtual_cursor_back(void **state)
{
    struct touches *touches = *state;
    for (int tenth = 0; tenth < 1400; tenth++) {
        add(touches, tenth % 3 ? CONTACT_UP : CONTACT_DOWN, 0, tenth % 7 / 7.0f, 0.5f);
        present_at(touches, tenth / 10.0);
        assert_int_equal(touches->pointers.tapped, tenth % 3 == 0 && tenth <= 1200);
    }
    assert_between(touches->pointers.away_seconds, 19, 20);
    present_at(touches, 150);
    add(touches, CONTACT_DOWN, 0, 0.5f, 0.5f);
    present_at(touches, 151);
    assert_true(touches->pointers.tapped);
    assert_between(touches->pointers.away_seconds, 0, 0);
}

static void a_mouse_enters_when_it_moves_and_leaves_when_idle(void **state)
{
    struct touches *touches = *state;
    add(touches, CONTACT_MOUSE_MOTION, 0, 100, -9000);
    assert_int_equal(present_at(touches, 1), 1);
    assert_true(touches->pointers.tapped && touches_show_arrow(touches));
    assert_between(point_distance(touches->mouse, (struct point){600, 0}), 0, 0);
    assert_int_equal(present_at(touches, 2), 1);
    assert_false(touches->pointers.tapped);
    add(touches, CONTACT_MOUSE_CLICK, 0, 0, 0);
    assert_int_equal(present_at(touches, 3), 1);
    assert_true(touches->pointers.tapped);
    assert_between(touches_due(touches), 6, 6);
    assert_int_equal(present_at(touches, 6), 0);
    assert_false(touches_show_arrow(touches));

    add(touches, CONTACT_MOUSE_PLACE, 0, 0.1f, 0.1f);
    assert_int_equal(present_at(touches, 7), 1);
    assert_false(touches_show_arrow(touches));
}

static void a_touch_script_is_read_as_people_save_it(void **state G_GNUC_UNUSED)
{
    static const char TEXT[] = "\uFEFF# a tap\r\n2 1 UP\r\n\r\n 0,5\t1 down 0.25 1 ; here\r\n";
    g_autoptr(GArray) script = touch_script_parse("t", TEXT, strlen(TEXT), NULL);
    assert_int_equal(script->len, 2);
    const struct timed_contact *first = &g_array_index(script, struct timed_contact, 0);
    assert_true(first->seconds == 0.5 && first->contact.kind == CONTACT_DOWN &&
                first->contact.id == 1 && first->contact.x == 0.25f && first->contact.y == 1);
    assert_int_equal(first[1].contact.kind, CONTACT_UP);
}

static void a_bad_touch_script_names_line_and_cause(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"\n1 0 down", "t:2: expected"},   {"1 0 down 0 0 0", "t:1: expected"},
        {"nan 0 up", "t:1: the time"},     {"-1 0 up", "t:1: the time"},
        {"1 0.5 up", "t:1: the finger"},   {"1 0 tap 0 0", "down, move or up"},
        {"1 0 down 640 360", "fractions"}, {"\xff\xfe", "UTF-8"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autoptr(GError) error = NULL;
        assert_null(touch_script_parse("t", CASES[i][0], strlen(CASES[i][0]), &error));
        assert_contains(error->message, CASES[i][1]);
    }
}

#define touches_test(test) cmocka_unit_test_setup_teardown(test, setup, teardown)

int main(void)
{
    const struct CMUnitTest tests[] = {
        touches_test(a_tap_between_two_frames_is_seen),
        touches_test(the_first_finger_is_the_one_down_longest),
        touches_test(a_stuck_finger_leaves_even_if_it_trembles),
        touches_test(stuck_fingers_make_room_for_a_real_one),
        touches_test(lifted_fingers_make_room_before_the_next_frame),
        touches_test(wild_coordinates_are_passed_over),
        touches_test(endless_ghost_touches_let_the_virtual_cursor_back),
        touches_test(a_mouse_enters_when_it_moves_and_leaves_when_idle),
        cmocka_unit_test(a_touch_script_is_read_as_people_save_it),
        cmocka_unit_test(a_bad_touch_script_names_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
