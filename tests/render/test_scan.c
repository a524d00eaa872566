/* Pixel scan, as it is seen. */
#include "tests/support/show.h"

#define GROUND 0xfafdff
#define WIDE .width = 1344, .height = 420

static bool is_ink(uint32_t pixel)
{
    return pixel_distance(pixel, 0x191b24) < 12;
}

static bool is_spray(uint32_t pixel)
{
    return pixel_chroma(pixel) > 70;
}

static bool is_grey(uint32_t pixel)
{
    return pixel_chroma(pixel) < 25 && pixel_distance(pixel, GROUND) > 30 &&
           pixel_distance(pixel, 0x191b24) > 30;
}

static bool is_blue(uint32_t pixel)
{
    return pixel_distance(pixel, 0x66bfff) < 6;
}

static bool is_pink(uint32_t pixel)
{
    return pixel_distance(pixel, 0xff73cc) < 6;
}

static struct pixels solid_word(void **state)
{
    g_autoptr(Frame) frame = show_once(state, (struct plan){WORD_CARD, WIDE}, 3);
    return frame_select(frame, is_ink);
}

static float along(struct box word, float x)
{
    return (x - word.left) / (word.right - word.left);
}

static void mid_scan_shows_type_spray_and_nothing(void **state)
{
    struct pixels word = solid_word(state);
    g_autoptr(Frame) frame = show_once(state, (struct plan){WORD_CARD, WIDE}, 0.9);
    struct pixels ink = frame_select(frame, is_ink), spray = frame_select(frame, is_spray);
    assert_between(ink.count, 0.15 * word.count, 0.5 * word.count);
    assert_between(spray.count, 0.15 * word.count, 0.6 * word.count);
    assert_between(along(word.bounds, spray.bounds.left), 0.08, 0.4);
    assert_between(along(word.bounds, spray.centre.x - ink.centre.x + word.bounds.left), 0.15, 0.5);
    assert_between(along(word.bounds, frame_other_than(frame, GROUND, 2).bounds.right), 0.6, 0.92);
}

static void the_scan_fills_its_time(void **state)
{
    g_autoptr(Offline) offline = show_start(state, (struct plan){WORD_CARD, WIDE});
    g_autoptr(Frame) early = show_frame(offline, 0.13);
    g_autoptr(Frame) late = show_frame(offline, 2.3);
    g_autoptr(Frame) done = show_frame(offline, 2.6);
    assert_between(frame_select(early, is_spray).count, 30, 3000);
    assert_between(frame_select(late, is_spray).count, 30, 3000);
    assert_int_equal(frame_select(done, is_spray).count, 0);
}

static void the_spray_is_clean_blue_and_pink(void **state)
{
    g_autoptr(Frame) solid = show_once(state, (struct plan){WORD_CARD, WIDE}, 3);
    int soft_edges = frame_select(solid, is_grey).count;
    const char *const grounds[] = {WORD_CARD, WORD_CARD "ground = black\ntext_color = white\n"};
    for (int dark = 0; dark < 2; dark++) {
        g_autoptr(Frame) frame = show_once(state, (struct plan){grounds[dark], WIDE}, 0.9);
        int spray = frame_select(frame, is_spray).count;
        assert_between(frame_select(frame, is_blue).count, 0.08 * spray, spray);
        assert_between(frame_select(frame, is_pink).count, 0.08 * spray, spray);
        /* Only the antialiased edge of the type that has come may be grey. */
        if (!dark)
            assert_between(frame_select(frame, is_grey).count, 0, 0.5 * soft_edges);
    }
}

static void each_mode_is_its_own(void **state)
{
    struct pixels word = solid_word(state);
    struct box box = word.bounds;
    struct point come[4];
    for (int mode = 0; mode < 4; mode++) {
        g_autofree char *ini = g_strdup_printf(WORD_CARD "mode = %d\n", mode);
        g_autoptr(Frame) frame = show_once(state, (struct plan){ini, WIDE}, 0.4);
        struct point centre = frame_other_than(frame, GROUND, 40).centre;
        come[mode] = (struct point){along(box, centre.x),
                                    (centre.y - word.centre.y) / (box.bottom - box.top)};
    }
    assert_between(come[0].x, 0, 0.2);
    assert_between(come[0].y, -0.05, 0.12);
    assert_between(come[1].y, -1, -0.3);
    assert_between(come[2].x, 0.4, 0.6);
    assert_between(come[2].y, -0.12, 0.12);
    assert_between(come[3].x, 0, 0.25);
    assert_between(come[3].y, come[0].y + 0.04, 1);
}

static void the_still_is_half_solid_half_spray_and_whole(void **state)
{
    g_autoptr(Frame) solid = show_once(state, (struct plan){WORD_CARD, WIDE}, 3);
    g_autoptr(Offline) offline = show_start(
        state, (struct plan){REDUCED_MOTION WORD_CARD, .touches = "1 0 down 0.5 0.5", WIDE});
    g_autoptr(Frame) still = show_frame(offline, 0);
    int word = frame_select(solid, is_ink).count, bare = 0;
    assert_between(frame_select(still, is_ink).count, 0.3 * word, 0.6 * word);
    assert_between(frame_select(still, is_spray).count, 0.3 * word, 0.9 * word);
    for (int y = 0; y < 420; y++)
        for (int x = 0; x < 1344; x++)
            bare += is_ink(picture_pixel(solid, x, y)) &&
                    pixel_distance(picture_pixel(still, x, y), GROUND) < 40;
    assert_between(bare, 0, 0.1 * word);
    assert_int_equal(show_play(offline, 11), 0);
}

static void the_pool_is_under_the_finger(void **state)
{
    struct plan plan = {NO_VIRTUAL_CURSOR WORD_CARD, .touches = "0 0 down 0.62 0.5\n4 0 up", WIDE};
    g_autoptr(Offline) offline = show_start(state, plan);
    g_autoptr(Frame) held = show_frame(offline, 3.5);
    struct pixels pool = frame_select(held, is_spray);
    assert_between(pool.centre.x, 0.59 * 1344, 0.65 * 1344);
    assert_between(pool.bounds.right - pool.bounds.left, 0.1 * 1344, 0.3 * 1344);
    g_autoptr(Frame) left = show_frame(offline, 5.2);
    assert_int_equal(frame_select(left, is_spray).count, 0);
}

static int spray_between(Frame *frame, float from, float to)
{
    int count = 0;
    for (int y = 0; y < 420; y++)
        for (int x = from * 1344; x < to * 1344; x++)
            count += is_spray(picture_pixel(frame, x, y));
    return count;
}

static void the_wake_keeps_up_and_tapers(void **state)
{
    g_autoptr(GString) swipe = g_string_new("0 0 down 0.05 0.5\n");
    for (int i = 1; i <= 60; i++)
        g_string_append_printf(swipe, "%de-2 0 move %de-3 0.5\n", 300 + 2 * i, 50 + 13 * i);
    struct plan plan = {"[card word]\ntext = mmmmmmmm\n", .touches = swipe->str, WIDE};
    g_autoptr(Frame) frame = show_once(state, plan, 4.2);
    int head = spray_between(frame, 0.7, 0.8), middle = spray_between(frame, 0.45, 0.55);
    assert_between(head, 2500, 20000);
    assert_between(middle, 0.1 * head, 0.9 * head);
    assert_between(spray_between(frame, 0.2, 0.3), 0, 0.5 * middle);
}

static void only_a_first_finger_replays_the_scan(void **state)
{
    int word = solid_word(state).count;
    struct plan plan = {WORD_CARD, .touches = "3 0 down 0.02 0.1\n6 1 down 0.98 0.1", WIDE};
    g_autoptr(Offline) offline = show_start(state, plan);
    g_autoptr(Frame) tapped = show_frame(offline, 3.1);
    g_autoptr(Frame) second_finger = show_frame(offline, 6.1);
    assert_int_equal(frame_select(tapped, is_ink).count, 0);
    assert_int_equal(frame_select(second_finger, is_ink).count, word);
}

static void it_rests_and_then_the_virtual_cursor_drifts(void **state)
{
    int word = solid_word(state).count;
    g_autoptr(Offline) offline = show_start(state, (struct plan){WORD_CARD, .card = "word", WIDE});
    show_play(offline, 2.7);
    assert_between(offline->change.due, 4.09, 4.11);
    assert_int_equal(show_play(offline, 4.05), 0);
    g_autoptr(Frame) early = show_frame(offline, 5);
    g_autoptr(Frame) late = show_frame(offline, 6.5);
    assert_between(frame_select(late, is_spray).centre.x - frame_select(early, is_spray).centre.x,
                   200, 600);
    for (int second = 7; second < 20; second++) {
        g_autoptr(Frame) frame = show_frame(offline, second);
        assert_between(frame_select(frame, is_ink).count, 0.2 * word, word);
    }
}

static void any_text_fits_any_screen_and_still_sprays(void **state)
{
    g_autofree char *unbroken = g_strnfill(200, 'm');
    g_autoptr(GString) sentence = g_string_new(NULL);
    while (sentence->len < 200)
        g_string_append(sentence, "fresh bread daily ");
    const char *const texts[] = {"Hi",     sentence->str,
                                 unbroken, "مرحبا بكم",
                                 "नमस्ते",   "one\ntext = two\ntext = three\ntext = four"};
    const int sizes[][2] = {{800, 480}, {540, 960}, {1280, 320}};
    for (size_t i = 0; i < G_N_ELEMENTS(texts) * G_N_ELEMENTS(sizes); i++) {
        const int *size = sizes[i % G_N_ELEMENTS(sizes)];
        g_autofree char *ini =
            g_strdup_printf("[card word]\ntext = %s\n", texts[i / G_N_ELEMENTS(sizes)]);
        g_autoptr(Offline) offline =
            show_start(state, (struct plan){ini, .width = size[0], .height = size[1], .fps = 1});
        g_autoptr(Frame) scanning = show_frame(offline, 1);
        g_autoptr(Frame) done = show_frame(offline, 3);
        struct pixels text = frame_other_than(done, GROUND, 60);
        assert_between(text.bounds.left, 0.05 * size[0], 0.47 * size[0]);
        assert_between(text.bounds.top, 0.09 * size[1], 0.49 * size[1]);
        assert_between(text.bounds.left + text.bounds.right, size[0] - 4, size[0] + 4);
        assert_between(text.bounds.top + text.bounds.bottom, size[1] - 4, size[1] + 4);
        assert_between(frame_select(scanning, is_spray).count, 0.1 * text.count, text.count);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mid_scan_shows_type_spray_and_nothing),
        cmocka_unit_test(the_scan_fills_its_time),
        cmocka_unit_test(the_spray_is_clean_blue_and_pink),
        cmocka_unit_test(each_mode_is_its_own),
        cmocka_unit_test(the_still_is_half_solid_half_spray_and_whole),
        cmocka_unit_test(the_pool_is_under_the_finger),
        cmocka_unit_test(the_wake_keeps_up_and_tapers),
        cmocka_unit_test(only_a_first_finger_replays_the_scan),
        cmocka_unit_test(it_rests_and_then_the_virtual_cursor_drifts),
        cmocka_unit_test(any_text_fits_any_screen_and_still_sprays),
    };
    return cmocka_run_group_tests(tests, gl_setup, gl_teardown);
}
