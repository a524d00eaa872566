/* A kiosk as visitors meet it, through the real player. */
#include "tests/support/expect.h"
#include "tests/support/hard_pictures.h"
#include "tests/support/show.h"
#include "tests/support/usage.h"

#define CARD(name) "[card " name "]\ntext = " name "\n"
#define BASE                                                                                       \
    "[display]\ncards = a, b\n[kiosk]\nhome = menu\nidle_seconds = 5\n[card]\nground = black\n"
#define MENU "[card menu]\nbutton = x\nbutton = y | Why\n"
#define KIOSK BASE CARD("a") CARD("b") MENU CARD("x") "detail = more\n" CARD("y")

/* In fractions of a 640x360 card. */
static const struct point NOWHERE = {0.5f, 0.05f}, FIRST = {0.5f, 0.36f}, SECOND = {0.5f, 0.51f};
static const struct point HOME = {0.07f, 0.88f}, BACK = {0.125f, 0.88f}, NEXT = {0.93f, 0.88f};

static void note(const struct player_event *event, void *log)
{
    static const char *const MARKS[] = {"", "start:", "button:", "end:"};
    g_string_append_printf(log, "%s%s ", MARKS[event->kind], event->card ?: event->reason);
}

static void touch(Offline *offline, enum contact_kind kind, struct point at)
{
    player_contact(offline->player, &(struct contact){kind, 0, at.x, at.y, .idle_seconds = 3});
    offline_step(offline);
}

static const char *card_of(const Offline *offline)
{
    return player_status(offline->player).card ?: "none";
}

/* Each returns the card on screen in the step of the release. */
static const char *tap(Offline *offline, struct point at)
{
    show_step_to(offline, offline_seconds(offline) + 0.4); /* or it would be a double tap */
    touch(offline, CONTACT_DOWN, at);
    touch(offline, CONTACT_UP, at);
    return card_of(offline);
}

static const char *swipe(Offline *offline, struct point from, struct point to)
{
    touch(offline, CONTACT_DOWN, from);
    touch(offline, CONTACT_MOVE, to);
    touch(offline, CONTACT_UP, to);
    return card_of(offline);
}

static const char *key(Offline *offline, enum key pressed)
{
    player_contact(offline->player, &(struct contact){.kind = CONTACT_KEY, .id = pressed});
    offline_step(offline);
    return card_of(offline);
}

static const char *after(Offline *offline, double seconds)
{
    return show_card_at(offline, offline_seconds(offline) + seconds);
}

static Frame *frame_after(Offline *offline, double seconds)
{
    return show_frame(offline, offline_seconds(offline) + seconds);
}

static Offline *start(struct wall *wall, struct plan plan)
{
    Offline *offline = show_start(&wall->gl, plan);
    if (plan.threaded)
        show_await_card(offline, "a");
    offline_step(offline);
    return offline;
}

static void a_visit_goes_there_and_back_and_ends(void **state)
{
    const char *const inis[] = {KIOSK, KIOSK REDUCED_MOTION};
    for (size_t i = 0; i < G_N_ELEMENTS(inis); i++) {
        g_autoptr(GString) log = g_string_new(NULL);
        g_autoptr(Offline) offline = start(*state, (struct plan){inis[i], .events = {note, log}});
        assert_string_equal(tap(offline, NOWHERE), "menu");
        assert_string_equal(tap(offline, FIRST), "x");
        assert_int_equal(player_status(offline->player).fading, i == 0);
        assert_string_equal(tap(offline, NEXT), "y");
        assert_string_equal(swipe(offline, (struct point){0.3f, 0.5f}, (struct point){0.7f, 0.5f}),
                            "x");
        assert_string_equal(tap(offline, BACK), "menu");
        assert_string_equal(tap(offline, SECOND), "y");
        assert_string_equal(tap(offline, HOME), "menu");
        assert_string_equal(after(offline, 4.5), "menu");
        assert_string_equal(after(offline, 1), "b");
        assert_string_equal(log->str,
                            "a start:a menu button:x x y x menu button:y y menu end:idle b ");
    }
}

static void keys_or_a_mouse_alone_do_it_all(void **state)
{
    g_autoptr(Offline) offline = start(*state, (struct plan){.ini = KIOSK});
    assert_string_equal(key(offline, PRESSED_ENTER), "menu");
    g_autoptr(Frame) first = frame_after(offline, 1);
    key(offline, PRESSED_DOWN);
    g_autoptr(Frame) second = frame_after(offline, 0);
    assert_true(frame_difference(first, second, 100).count > 1000);
    assert_string_equal(key(offline, PRESSED_ENTER), "y");
    assert_string_equal(key(offline, PRESSED_PAGE_UP), "x");
    assert_string_equal(key(offline, PRESSED_BACK), "menu");
    assert_string_equal(key(offline, PRESSED_BACK), "menu");
    assert_string_equal(key(offline, PRESSED_ENTER), "x");
    for (int i = 0; i < 3; i++) {
        assert_string_equal(after(offline, 4), "x");
        key(offline, PRESSED_OTHER);
    }
    touch(offline, CONTACT_MOUSE_PLACE, HOME);
    touch(offline, CONTACT_MOUSE_CLICK, HOME);
    assert_string_equal(card_of(offline), "x");
    touch(offline, CONTACT_MOUSE_RELEASE, HOME);
    assert_string_equal(card_of(offline), "menu");
}

static void a_press_shows_at_once_and_words_come_within_a_second_and_stay(void **state)
{
    g_autoptr(Offline) offline = start(*state, (struct plan){.ini = KIOSK});
    tap(offline, NOWHERE);
    g_autoptr(Frame) menu = frame_after(offline, 1);
    player_contact(offline->player,
                   &(struct contact){CONTACT_DOWN, 0, FIRST.x, FIRST.y, .idle_seconds = 3});
    g_autoptr(Frame) pressed = frame_after(offline, 0);
    assert_between(frame_difference(menu, pressed, 40).centre.y / 360, FIRST.y - 0.03,
                   FIRST.y + 0.03);
    touch(offline, CONTACT_UP, FIRST);
    g_autoptr(Frame) read = frame_after(offline, 1);
    tap(offline, (struct point){0.02f, 0.02f});
    g_autoptr(Frame) tapped = frame_after(offline, 0.2);
    assert_int_equal(frame_difference(read, tapped, 0).count, 0);
    assert_true(frame_other_than(read, 0, 100).count > 500);
}

static void it_turns_with_the_display_and_mirrors_with_the_script(void **state)
{
    for (int turns = 0; turns < 4; turns++) {
        g_autofree char *ini = g_strdup_printf(KIOSK "[display]\nrotate = %d\n", 90 * turns);
        g_autoptr(Offline) offline =
            start(*state, (struct plan){ini, .width = turns % 2 ? 360 : 640,
                                        .height = turns % 2 ? 640 : 360});
        struct point at[] = {NOWHERE, FIRST, {0.7f, 0.5f}, {0.3f, 0.5f}, HOME};
        for (size_t i = 0; i < turns * G_N_ELEMENTS(at); i++) {
            struct point *point = &at[i % G_N_ELEMENTS(at)];
            *point = (struct point){1 - point->y, point->x};
        }
        tap(offline, at[0]);
        assert_string_equal(tap(offline, at[1]), "x");
        assert_string_equal(swipe(offline, at[2], at[3]), "y");
        assert_string_equal(tap(offline, at[4]), "menu");
    }
    g_autoptr(Offline) arabic =
        start(*state, (struct plan){.ini = BASE CARD("a") CARD("b") MENU
                                    "[card x]\ntext = قمر\n[card y]\ntext = أرض\n"});
    tap(arabic, NOWHERE);
    tap(arabic, FIRST);
    assert_string_equal(swipe(arabic, (struct point){0.3f, 0.5f}, (struct point){0.7f, 0.5f}), "y");
    assert_string_equal(tap(arabic, (struct point){1 - HOME.x, HOME.y}), "menu");
}

static void many_buttons_make_pages_and_those_not_due_are_left_out(void **state)
{
    g_autoptr(GString) ini = g_string_new(
        BASE CARD("a") CARD("b") CARD("old") "until = 2020-01-01\n[card menu]\nbutton = old\n");
    for (int i = 0; i < 30; i++)
        g_string_append_printf(ini, "button = %d\n", i);
    for (int i = 0; i < 30; i++)
        g_string_append_printf(ini, "[card %d]\ntext = %d\n", i, i);
    g_autoptr(Offline) offline = start(*state, (struct plan){ini->str, .date = "2027-03-01 10:00"});
    key(offline, PRESSED_ENTER);
    assert_string_equal(key(offline, PRESSED_ENTER), "0");
    key(offline, PRESSED_BACK);
    tap(offline, NEXT);
    tap(offline, NEXT);
    key(offline, PRESSED_DOWN);
    assert_string_equal(key(offline, PRESSED_ENTER), "20");
    key(offline, PRESSED_BACK);
    assert_string_equal(key(offline, PRESSED_ENTER), "20");
}

static void settle(Offline *offline, int endless)
{
    for (int quiet = 0; quiet<10; quiet = usage_jobs()> endless ? 0 : quiet + 1)
        show_idle(offline);
}

static void a_prepared_card_begins_at_once_and_the_newest_choice_wins(void **state)
{
    struct wall *wall = *state;
    g_autofree char *slow = slow_svg();
    g_autofree char *ini =
        g_strdup_printf(BASE CARD("a") CARD("b") MENU CARD("x") CARD("y") "logo = %s\n",
                        album_write(wall->album, "slow.svg", slow, -1));
    g_autoptr(Offline) offline = start(wall, (struct plan){ini, .threaded = true});
    settle(offline, 0);
    assert_string_equal(tap(offline, NOWHERE), "menu");
    settle(offline, 1);
    g_autoptr(Frame) plain = frame_after(offline, 1);
    assert_string_equal(tap(offline, SECOND), "menu");
    g_autoptr(Frame) waiting = frame_after(offline, 1);
    assert_between(frame_difference(plain, waiting, 40).centre.y / 360, SECOND.y - 0.03,
                   SECOND.y + 0.03);
    assert_string_equal(tap(offline, FIRST), "x");
}

static void nothing_strands_a_visit(void **state)
{
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(Offline) offline =
        start(*state, (struct plan){"[schedule]\non = 9:00-17:00\n" KIOSK "picture = /gone.jpg\n",
                                    .date = "2027-03-01 16:59:40", .events = {note, log}});
    tap(offline, NOWHERE);
    assert_string_equal(tap(offline, (struct point){0.7f, 0.45f}), "menu");
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "[card y]: can't read /gone.jpg");
    after(offline, 1);
    assert_string_equal(tap(offline, (struct point){0.5f, 0.43f}), "x");

    show_reload(offline, "[schedule]\non = 9:00-17:00\n" BASE CARD("a") CARD("b") CARD("menu"));
    assert_string_equal(after(offline, 0.5), "menu");
    show_reload(offline, "[schedule]\non = 9:00-17:00\n" CARD("a") CARD("b"));
    assert_string_equal(after(offline, 0.5), "b");
    show_reload(offline, "[schedule]\non = 9:00-17:00\n" KIOSK);
    after(offline, 1);
    tap(offline, NOWHERE);
    struct ending ending = {0};
    show_command(offline, COMMAND_PREVIOUS, NULL, &ending);
    assert_string_equal(after(offline, 1), "b");
    assert_int_equal(ending.calls, 1);
    show_step_to(offline, 18);
    tap(offline, NOWHERE);
    assert_string_equal(after(offline, 3), "none");
    assert_contains(log->str, "end:config b start:b menu end:command b ");
    assert_true(g_str_has_suffix(log->str, "menu end:screen "));
}

static void a_stuck_or_ghosting_panel_gives_the_playlist_back(void **state)
{
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(Offline) offline =
        start(*state, (struct plan){KIOSK, .fps = 5, .events = {note, log}});
    tap(offline, NOWHERE);
    touch(offline, CONTACT_DOWN, FIRST);
    assert_string_equal(after(offline, 5.5), "b");
    touch(offline, CONTACT_UP, FIRST);
    while (offline_seconds(offline) < 170) {
        tap(offline, NOWHERE);
        after(offline, 1);
    }
    assert_false(player_status(offline->player).visited);
    assert_contains(log->str, "end:idle b start:b menu end:idle a ");

    /* A key that is held down for good. */
    after(offline, 10);
    g_string_truncate(log, 0);
    for (int i = 0; i < 30 * 60 / 4; i++) {
        key(offline, PRESSED_OTHER);
        after(offline, 3.8);
    }
    assert_contains(log->str, "menu end:limit ");
}

static void a_double_tap_is_one_and_a_long_read_is_no_fault(void **state)
{
    g_autoptr(Offline) offline = start(*state, (struct plan){KIOSK, .fps = 10});
    tap(offline, FIRST);
    touch(offline, CONTACT_DOWN, FIRST);
    touch(offline, CONTACT_UP, FIRST);
    assert_string_equal(card_of(offline), "menu");
    while (offline_seconds(offline) < 300) {
        assert_string_equal(tap(offline, FIRST), "x");
        after(offline, 2);
        assert_string_equal(tap(offline, BACK), "menu");
    }
}

static void leafing_back_into_a_folder_finds_its_last_picture(void **state)
{
    struct wall *wall = *state;
    album_write(wall->album, "1.svg", FLAT_SVG("red"), -1);
    album_write(wall->album, "2.svg", FLAT_SVG("blue"), -1);
    g_autofree char *ini =
        g_strdup_printf(REDUCED_MOTION "[kiosk]\nswipe = yes\n[card a]\npicture = %s\n" CARD("b"),
                        wall->album->folder);
    g_autoptr(Offline) offline = start(wall, (struct plan){.ini = ini});
    assert_string_equal(key(offline, PRESSED_PAGE_DOWN), "a");
    assert_string_equal(key(offline, PRESSED_PAGE_DOWN), "b");
    for (int i = 0; i < 2; i++) {
        key(offline, PRESSED_PAGE_UP);
        g_autoptr(Frame) frame = frame_after(offline, 0);
        assert_int_equal(picture_pixel(frame, 320, 160), i ? 0xff0000 : 0x0000ff);
    }
}

static void a_reload_may_remove_the_menu_while_its_choice_loads(void **state)
{
    g_autoptr(Offline) offline = start(*state, (struct plan){KIOSK, .threaded = true});
    settle(offline, 0);
    tap(offline, NOWHERE);
    assert_string_equal(tap(offline, FIRST), "menu");
    show_reload(offline, "[kiosk]\nhome = b\n" CARD("a") CARD("b") CARD("x"));
    show_await_card(offline, "x");
    settle(offline, 0);
    assert_string_equal(key(offline, PRESSED_BACK), "b");
}

static void signs_in_sync_fall_back_into_step(void **state)
{
    const struct plan plan = {KIOSK "[playlist]\nsync = yes\nseconds = 2\n",
                              .date = "2027-03-01 10:00"};
    g_autoptr(Offline) visited = start(*state, plan), alone = start(*state, plan);
    tap(visited, NOWHERE);
    assert_string_equal(show_card_at(alone, 1), "a");
    for (int tenths = 65; tenths < 120; tenths += 7)
        assert_string_equal(show_card_at(visited, tenths / 10.0),
                            show_card_at(alone, tenths / 10.0));
}

static void storm(Offline *offline, GRand *random, int steps)
{
    const struct point spots[] = {NOWHERE, FIRST, SECOND,       HOME,
                                  BACK,    NEXT,  {0.3f, 0.4f}, {0.8f, 0.4f}};
    for (int step = 0; step < steps; step++) {
        for (int count = g_rand_int_range(random, -1, 4); count > 0; count--) {
            enum contact_kind kind = g_rand_int_range(random, 0, CONTACT_KEY + 1);
            struct point at = spots[g_rand_int_range(random, 0, G_N_ELEMENTS(spots))];
            int id = g_rand_int_range(random, 0,
                                      kind == CONTACT_KEY ? PRESSED_OTHER + 1
                                      : step % 200 < 20   ? 14
                                                          : 2);
            player_contact(offline->player,
                           &(struct contact){kind, id, at.x, at.y, .idle_seconds = 1});
        }
        if (step % 173 == 0)
            show_reload(offline, step % 2 ? KIOSK "button = menu\nbutton = y\n"
                                          : BASE CARD("a") CARD("b") "[card menu]\nbutton = a\n");
        if (offline_step(offline) && step % 16 == 0)
            assert_true(offline_draw(offline, NULL));
        assert_string_not_equal(card_of(offline), "none");
        if (offline->threaded && step % 4 == 0)
            show_idle(offline);
    }
    show_reload(offline, KIOSK);
    after(offline, 30);
    settle(offline, 0);
    assert_false(player_status(offline->player).visited);
    assert_contains("a b", card_of(offline));
}

static void a_storm_of_touches_and_keys_leaves_nothing_behind(void **state)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int threaded = 0; threaded <= 1; threaded++) {
        g_autoptr(GString) log = g_string_new(NULL);
        g_autoptr(Offline) offline =
            start(*state, (struct plan){KIOSK, .width = 160, .height = 90, .threaded = threaded,
                                        .events = {note, log}});
        storm(offline, random, 700);
        long objects = gl_object_count(), kib = usage_heap_kib();
        storm(offline, random, 1500);
        assert_between(usage_heap_kib() - kib, -INFINITY, 600);
        assert_in_range(gl_object_count(), 1, objects + 12);
        assert_contains(log->str, "button:y ");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wall_test(a_visit_goes_there_and_back_and_ends),
        wall_test(keys_or_a_mouse_alone_do_it_all),
        wall_test(a_press_shows_at_once_and_words_come_within_a_second_and_stay),
        wall_test(it_turns_with_the_display_and_mirrors_with_the_script),
        wall_test(many_buttons_make_pages_and_those_not_due_are_left_out),
        wall_test(a_prepared_card_begins_at_once_and_the_newest_choice_wins),
        wall_test(nothing_strands_a_visit),
        wall_test(a_stuck_or_ghosting_panel_gives_the_playlist_back),
        wall_test(a_double_tap_is_one_and_a_long_read_is_no_fault),
        wall_test(leafing_back_into_a_folder_finds_its_last_picture),
        wall_test(a_reload_may_remove_the_menu_while_its_choice_loads),
        wall_test(signs_in_sync_fall_back_into_step),
        wall_test(a_storm_of_touches_and_keys_leaves_nothing_behind),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
