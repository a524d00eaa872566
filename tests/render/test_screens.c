/* What holds for any card on any screen: rotation, margin, scale, time, damage and tidiness. */
#include "tests/support/show.h"

#define BOTH_QUICKLY "[playlist]\nseconds = 1.5\n" WORD_CARD "entrance_seconds = 0.8\n" LAKE_CARD
#define SWIPE "0.3 0 down 0.35 0.4\n0.5 0 move 0.5 0.55\n0.7 0 move 0.6 0.45\n"

static char *with_display(const char *display, const char *rest)
{
    return g_strdup_printf("[display]\n%s\n%s", display, rest);
}

static void touch_lands_right_in_four_corners_at_four_rotations(void **state)
{
    for (int rotation = 0; rotation < 360; rotation += 90) {
        g_autofree char *ini = g_strdup_printf(
            "[display]\nrotate = %d\nmargin = 4\nrender_limit = 320\n" NO_VIRTUAL_CURSOR LAKE_CARD
            "tile = screen\nstyles = bricks\n",
            rotation);
        g_autoptr(Offline) offline =
            show_start(state, (struct plan){ini, .width = 400, .height = 240, .fps = 10});
        for (int corner = 0; corner < 4; corner++) {
            struct contact down = {CONTACT_DOWN, corner, .x = corner & 1 ? 0.87f : 0.13f,
                                   .y = corner & 2 ? 0.82f : 0.18f};
            g_autoptr(Frame) before = show_frame(offline, 2 * corner);
            player_contact(offline->player, &down);
            g_autoptr(Frame) after = show_frame(offline, 2 * corner + 0.1);
            player_contact(offline->player, &(struct contact){CONTACT_UP, .id = corner});
            struct pixels patch = frame_difference(before, after, 3);
            assert_between(point_distance(patch.centre, (struct point){down.x * 400, down.y * 240}),
                           0, 7);
        }
    }
}

static Frame *turned_clockwise(Frame *frame, int degrees, int width, int height)
{
    Frame *turned = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(turned);
    cairo_translate(cairo, width / 2.0, height / 2.0);
    cairo_rotate(cairo, degrees * G_PI / 180);
    cairo_set_source_surface(cairo, frame, -cairo_image_surface_get_width(frame) / 2.0,
                             -cairo_image_surface_get_height(frame) / 2.0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_destroy(cairo);
    return turned;
}

static void a_rotated_panel_shows_the_same_picture_turned(void **state)
{
    g_autoptr(Frame) upright = show_once(state, (struct plan){BOTH_QUICKLY, .fps = 10}, 1.8);
    for (int rotation = 90; rotation < 360; rotation += 90) {
        int width = rotation == 180 ? 640 : 360, height = 1000 - width;
        g_autofree char *ini = g_strdup_printf("[display]\nrotate = %d\n" BOTH_QUICKLY, rotation);
        g_autoptr(Frame) frame =
            show_once(state, (struct plan){ini, .width = width, .height = height, .fps = 10}, 1.8);
        g_autoptr(Frame) expected = turned_clockwise(upright, rotation, width, height);
        assert_between(frame_difference(frame, expected, 3).count, 0, 20);
    }
}

static void a_margin_keeps_the_card_clear_of_the_edges(void **state)
{
    struct plan plan = {"[display]\nmargin = 5\n" REDUCED_MOTION LAKE_CARD
                        "tile = screen\nground = lime\n",
                        .width = 400, .height = 200};
    g_autoptr(Frame) frame = show_once(state, plan, 0);
    struct pixels tile = frame_other_than(frame, 0x00ff00, 0);
    assert_memory_equal(&tile.bounds, (&(struct box){20, 10, 380, 190}), sizeof tile.bounds);
}

static void a_render_limit_scales_the_same_picture_up(void **state)
{
    g_autofree char *ini = with_display("render_limit = 640", WORD_CARD);
    struct plan plan = {ini, .width = 1280, .height = 720, .fps = 1};
    g_autoptr(Frame) limited = show_once(state, plan, 3);
    plan.ini = WORD_CARD;
    g_autoptr(Frame) whole = show_once(state, plan, 3);
    struct pixels soft = frame_other_than(limited, 0xfafdff, 110),
                  sharp = frame_other_than(whole, 0xfafdff, 110);
    assert_between(point_distance(soft.centre, sharp.centre), 0, 2);
    assert_between(soft.count, 0.95 * sharp.count, 1.05 * sharp.count);
    assert_between(frame_difference(limited, whole, 20).count, 1000, sharp.count);
}

static void motion_is_the_same_at_30_and_120_fps(void **state)
{
    const char *const cards[] = {WORD_CARD, LAKE_CARD};
    for (int i = 0; i < 4; i++) {
        struct plan plan = {cards[i % 2], .touches = i < 2 ? NULL : SWIPE, .fps = 30};
        double at = i < 2 ? 5.5 : 0.9;
        g_autoptr(Offline) slow = show_start(state, plan);
        plan.fps = 120;
        g_autoptr(Frame) fast = show_once(state, plan, at);
        g_autoptr(Frame) same_time = show_frame(slow, at);
        g_autoptr(Frame) soon_after = show_frame(slow, at + 0.1);
        assert_between(frame_difference(same_time, fast, 24).count, 0,
                       0.3 * frame_difference(same_time, soon_after, 24).count);
    }
}

/* A stutter is a frame that repeats the last, or one that jumps to catch up. */
static void motion_is_smooth_after_400_days(void **state)
{
    const char *const cards[] = {WORD_CARD, LAKE_CARD "styles = toon\n"};
    for (int i = 0; i < 2; i++) {
        struct plan plan = {cards[i], .fps = 60, .uptime = 400 * 86400.0};
        g_autoptr(Offline) offline = show_start(state, plan);
        Frame *last = show_frame(offline, 5.3);
        int last_change = 0;
        for (int frame = 1; frame <= 20; frame++) {
            Frame *next = show_frame(offline, 5.3 + frame / 60.0);
            int change = frame_difference(last, next, 0).count;
            assert_between(change, MAX(0.6 * last_change, 100),
                           last_change ? 1.6 * last_change : 1e9);
            cairo_surface_destroy(last);
            last = next;
            last_change = change;
        }
        cairo_surface_destroy(last);
    }
}

static void partial_redraws_equal_full_ones(void **state)
{
    const char *const displays[] = {"", "rotate = 90\nmargin = 3",
                                    "rotate = 180\nrender_limit = 500"};
    for (size_t i = 0; i < G_N_ELEMENTS(displays); i++) {
        g_autofree char *ini = with_display(displays[i], BOTH_QUICKLY);
        struct plan plan = {ini, .width = 800, .height = 200, .fps = 15};
        g_autoptr(Offline) partial = show_start(state, plan);
        g_autoptr(Offline) full = show_start(state, plan);
        g_autoptr(Frame) shown = NULL;
        for (int frame = 0; frame < 90; frame++) {
            const struct contact mouse = {CONTACT_MOUSE_MOTION, .x = 9, .y = 3, .idle_seconds = 0.2,
                                          .arrow = true};
            for (int which = 0; which < 2 && frame % 50 > 2 && frame % 50 < 9; which++)
                player_contact((which ? full : partial)->player, &mouse);
            offline_step(full);
            show_step_as_whole(partial, full, &shown);
        }
    }
}

static bool is_dark(uint32_t pixel)
{
    return pixel_distance(pixel, 0) < 100;
}

static void no_frame_between_cards_is_black_or_blank(void **state)
{
    g_autoptr(Offline) offline = show_start(state, (struct plan){.ini = BOTH_QUICKLY});
    for (int frame = 30; frame < 125; frame++) {
        g_autoptr(Frame) picture = show_frame(offline, frame / 30.0);
        assert_between(frame_other_than(picture, picture_pixel(picture, 0, 0), 40).count, 1500,
                       640 * 360);
        assert_between(frame_select(picture, is_dark).count, 0, 0.25 * 640 * 360);
    }
}

static void play_until_the_word_is_up(Offline *offline, double after)
{
    show_play(offline, after);
    while (player_status(offline->player).fading ||
           !g_str_equal(player_status(offline->player).card, "word"))
        offline_step(offline);
}

static void a_destroyed_card_leaves_no_gl_object(void **state)
{
    long before = gl_object_count();
    Offline *offline =
        show_start(state, (struct plan){BOTH_QUICKLY, .touches = SWIPE "0.8 0 up", .fps = 5});
    play_until_the_word_is_up(offline, 4);
    long with_both_cached = gl_object_count();
    assert_between(with_both_cached - before, 5, 30);
    play_until_the_word_is_up(offline, 20);
    assert_int_equal(gl_object_count(), with_both_cached);
    show_end(offline);
    assert_int_equal(gl_object_count(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_destroyed_card_leaves_no_gl_object),
        cmocka_unit_test(touch_lands_right_in_four_corners_at_four_rotations),
        cmocka_unit_test(a_rotated_panel_shows_the_same_picture_turned),
        cmocka_unit_test(a_margin_keeps_the_card_clear_of_the_edges),
        cmocka_unit_test(a_render_limit_scales_the_same_picture_up),
        cmocka_unit_test(motion_is_the_same_at_30_and_120_fps),
        cmocka_unit_test(motion_is_smooth_after_400_days),
        cmocka_unit_test(partial_redraws_equal_full_ones),
        cmocka_unit_test(no_frame_between_cards_is_black_or_blank),
    };
    return cmocka_run_group_tests(tests, gl_setup, gl_teardown);
}
