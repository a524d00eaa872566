/* Brick reveal, as it is seen. */
#include <glib/gstdio.h>

#include "tests/support/show.h"

#define GROUND 0xf2f1ef
#define GREY 0x808080
/* A flat tile of 240 pixels, 10 to a cell, whose top left corner is at 180, 30. */
#define FLAT LAKE_CARD "styles = bricks\ntilt = 0\ntilt_auto = 0\n"
#define SMALL .width = 600, .height = 300
enum { CELLS = 24 };

struct patch {
    bool lit[CELLS][CELLS];
    int count;
    struct point centre; /* in fractions of the screen */
};

static Frame *plain_lake(void **state)
{
    return show_once(state, (struct plan){REDUCED_MOTION LAKE_CARD "styles = plain\n", SMALL}, 0);
}

/* A cell is lit where its middle is the plain picture. */
static struct patch patch_at(Offline *offline, double seconds, Frame *plain)
{
    g_autoptr(Frame) frame = show_frame(offline, seconds);
    struct patch patch = {0};
    for (int cell = 0; cell < CELLS * CELLS; cell++) {
        int column = cell % CELLS, row = cell / CELLS, same = 0;
        int x = 185 + 10 * column, y = 35 + 10 * row;
        for (int i = 0; i < 16; i++)
            same += pixel_distance(picture_pixel(frame, x - 2 + i % 4, y - 2 + i / 4),
                                   picture_pixel(plain, x - 2 + i % 4, y - 2 + i / 4)) <= 1;
        if (same < 16)
            continue;
        patch.lit[row][column] = true;
        patch.count++;
        patch.centre =
            point_lerp(patch.centre, (struct point){x / 600.0f, y / 300.0f}, 1.0f / patch.count);
    }
    return patch;
}

static int count_shapes(struct patch patch)
{
    int shapes = 0, stack[CELLS * CELLS * 9], depth = 0;
    for (int first = 0; first < CELLS * CELLS; first++) {
        shapes += patch.lit[first / CELLS][first % CELLS];
        for (stack[depth++] = first; depth > 0;) {
            int row = stack[--depth] / CELLS, column = stack[depth] % CELLS;
            if (!patch.lit[row][column])
                continue;
            patch.lit[row][column] = false;
            for (int i = 0; i < 9; i++)
                stack[depth++] = CLAMP(row + i / 3 - 1, 0, CELLS - 1) * CELLS +
                                 CLAMP(column + i % 3 - 1, 0, CELLS - 1);
        }
    }
    return shapes;
}

static void the_patch_is_where_the_finger_is_and_heals(void **state)
{
    g_autoptr(Frame) plain = plain_lake(state);
    struct plan plan = {NO_VIRTUAL_CURSOR FLAT, .touches = "0.5 0 down 0.42 0.35\n6 0 up", SMALL};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_int_equal(patch_at(offline, 0.4, plain).count, 0);
    for (int second = 1; second < 6; second++) {
        struct patch patch = patch_at(offline, second, plain);
        assert_between(patch.count, 7, 22);
        assert_between(patch.centre.x, 0.41, 0.43);
        assert_between(patch.centre.y, 0.33, 0.37);
    }
    assert_between(patch_at(offline, 6.4, plain).count, 1, 12);
    assert_int_equal(patch_at(offline, 7, plain).count, 0);
    show_play(offline, 8);
    assert_int_equal(show_play(offline, 11), 0);
}

static void a_swipe_is_one_shape_at_any_speed(void **state)
{
    g_autoptr(Frame) plain = plain_lake(state);
    for (int samples = 1; samples <= 16; samples *= 4) {
        g_autoptr(GString) swipe = g_string_new("0 0 down 0.33 0.2\n");
        for (int i = 1; i <= samples; i++)
            g_string_append_printf(swipe, "%de-3 0 move %de-3 %de-3\n", 100 + 33 * i,
                                   330 + 340 * i / samples, 200 + 600 * i / samples);
        g_autoptr(Offline) offline =
            show_start(state, (struct plan){NO_VIRTUAL_CURSOR FLAT, .touches = swipe->str, SMALL});
        struct patch patch = patch_at(offline, 0.2 + 0.033 * samples, plain);
        assert_int_equal(count_shapes(patch), 1);
        assert_between(patch.count, 45, 140);
    }
}

static void every_finger_peels(void **state)
{
    g_autoptr(Frame) plain = plain_lake(state);
    g_autoptr(GString) fingers = g_string_new(NULL);
    for (int i = 0; i < 10; i++)
        g_string_append_printf(fingers, "0 %d down %de-2 %de-2\n", i, 35 + i % 4 * 10,
                               20 + i / 4 * 30);
    struct plan plan = {FLAT "trail_size = 0.08\n", .touches = fingers->str, SMALL};
    g_autoptr(Offline) offline = show_start(state, plan);
    assert_int_equal(count_shapes(patch_at(offline, 0.5, plain)), 10);
}

static void the_virtual_cursor_wanders_over_the_upper_middle(void **state)
{
    g_autoptr(Frame) plain = plain_lake(state);
    g_autoptr(Offline) offline = show_start(state, (struct plan){FLAT, .card = "lake", SMALL});
    struct point sum = {0, 0};
    float leftmost = 1, rightmost = 0;
    for (int second = 1; second <= 25; second++) {
        struct patch patch = patch_at(offline, second, plain);
        assert_between(patch.count, 10, 70);
        sum = (struct point){sum.x + patch.centre.x, sum.y + patch.centre.y};
        leftmost = MIN(leftmost, patch.centre.x);
        rightmost = MAX(rightmost, patch.centre.x);
    }
    assert_between(sum.x / 25, 0.47, 0.53);
    assert_between(sum.y / 25, 0.33, 0.42);
    assert_between(rightmost - leftmost, 0.12, 0.25);
}

static void the_glow_follows_without_bands(void **state)
{
    struct plan plan = {FLAT, .touches = "0 0 down 0.32 0.5\n2 0 move 0.68 0.5", SMALL};
    g_autoptr(Offline) offline = show_start(state, plan);
    for (int side = 0; side < 2; side++) {
        g_autoptr(Frame) frame = show_frame(offline, 1.9 + 2 * side);
        int near = side ? 445 : 155, far = 600 - near;
        assert_between(pixel_chroma(picture_pixel(frame, near, 150)), 90, 200);
        assert_between(pixel_chroma(picture_pixel(frame, far, 150)), 0, 25);
        assert_int_equal(picture_pixel(frame, side ? 2 : 597, 150), GROUND);
    }

    /* Where the glow changes by a level in several pixels, undithered rows would be all alike. */
    plan = (struct plan){REDUCED_MOTION FLAT "bricks_glow = #e8e8e8\n", SMALL};
    g_autoptr(Frame) faint = show_once(state, plan, 0);
    int changes = 0;
    for (int x = 100; x < 160; x++)
        changes += picture_pixel(faint, x, 150) != picture_pixel(faint, x + 1, 150);
    assert_between(changes, 30, 60);
}

static void styles_and_their_glows_take_turns(void **state)
{
    static const uint32_t STRONGEST[] = {0xff0000, 0x00ff00, 0x0000ff, 0xff0000};
    struct plan plan = {NO_VIRTUAL_CURSOR LAKE_CARD "ground = black\nbricks_glow = #f00\n"
                                                    "blocks_glow = #0f0\ntoon_glow = #00f\n",
                        .card = "lake", SMALL};
    g_autoptr(Offline) offline = show_start(state, plan);
    for (int turn = 0; turn < 4; turn++) {
        g_autoptr(Frame) held = show_frame(offline, turn * 3.08 + 0.1);
        assert_int_equal(show_play(offline, turn * 3.08 + 2.75), 0);
        g_autoptr(Frame) fading = show_frame(offline, turn * 3.08 + 2.94);
        uint32_t glow = picture_pixel(held, 165, 150);
        assert_int_equal(glow & ~STRONGEST[turn], 0);
        assert_between(pixel_chroma(glow), 40, 200);
        assert_int_not_equal(picture_pixel(fading, 165, 150) & ~STRONGEST[turn], 0);
        assert_between(frame_difference(held, fading, 6).count, 240 * 120, 600 * 300);
    }
}

static bool is_picture(uint32_t pixel)
{
    return pixel_chroma(pixel) > 12 || pixel < GREY;
}

static int picture_height_at(Frame *frame, int x)
{
    int height = 0;
    for (int y = 0; y < 300; y++)
        height += is_picture(picture_pixel(frame, x, y));
    return height;
}

static void the_tile_sinks_under_the_finger(void **state)
{
    struct plan plan = {LAKE_CARD "ground = white\nbricks_glow = white\n",
                        .touches = "0 0 down 0.7 0.5", SMALL};
    g_autoptr(Frame) frame = show_once(state, plan, 2);
    /* 100 pixels from the middle, 7 degrees bring a side of 240 nearer or further by 4.5. */
    assert_between(picture_height_at(frame, 200) - picture_height_at(frame, 400), 7, 11);
}

static void the_brick_still_is_drawn_once(void **state)
{
    g_autoptr(Frame) resting =
        show_once(state, (struct plan){NO_VIRTUAL_CURSOR LAKE_CARD, SMALL}, 1);
    struct plan plan = {REDUCED_MOTION LAKE_CARD, .touches = "0 0 down 0.4 0.4", SMALL};
    g_autoptr(Offline) offline = show_start(state, plan);
    g_autoptr(Frame) still = show_frame(offline, 0);
    assert_int_equal(frame_difference(still, resting, 0).count, 0);
    assert_int_equal(show_play(offline, 11), 0);
}

/* One cell of a grey picture is lit, from 0.5 s on. */
static Offline *one_cell_show(void **state, const char *settings, int width, int height,
                              const char *touch)
{
    g_autofree char *path = NULL;
    g_close(g_file_open_tmp("vitrine-XXXXXX.svg", &path, NULL), NULL);
    g_file_set_contents(path,
                        "<svg xmlns='http://www.w3.org/2000/svg' width='300' height='200'>"
                        "<rect width='300' height='200' fill='#808080'/></svg>",
                        -1, NULL);
    g_autofree char *ini = g_strdup_printf(
        NO_VIRTUAL_CURSOR LAKE_CARD
        "picture = %s\nreveal = never\nfit = cover\nstyles = toon\ntilt = 0\ntrail_size = 0.03\n%s",
        path, settings);
    Offline *offline = show_start(
        state, (struct plan){ini, .touches = touch, .width = width, .height = height, .fps = 60});
    offline_step(offline);
    g_remove(path);
    return offline;
}

static void a_cell_pops_once_and_is_pressed_in(void **state)
{
    /* Cells of 40 pixels; this is the middle of the one at 480, 480. */
    g_autoptr(Offline) offline =
        one_cell_show(state, "tile = screen\n", 960, 960, "0.5 0 down 0.5208 0.5208");
    g_autoptr(Frame) popping = show_frame(offline, 0.567);
    g_autoptr(Frame) settled = show_frame(offline, 0.67);
    g_autoptr(Frame) later = show_frame(offline, 2);
    struct box large = frame_other_than(popping, GREY, 8).bounds;
    struct box box = frame_other_than(settled, GREY, 8).bounds;
    /* The lip fades out from 0.06 to 0.12 cells beyond the box. */
    assert_between(large.right - large.left, 2 * (0.76 + 0.06) * 40, 2 * (0.76 + 0.12) * 40);
    assert_between(box.right - box.left, 2 * (0.62 + 0.06) * 40, 2 * (0.62 + 0.12) * 40);
    assert_int_equal(frame_difference(settled, later, 0).count, 0);
    assert_between(picture_pixel(settled, 500, 477) & 255, 0x30, 0x60);
    assert_between(picture_pixel(settled, 477, 500) & 255, 0x30, 0x60);
    assert_between(picture_pixel(settled, 500, 522) & 255, 0x98, 0xe0);
    assert_between(picture_pixel(settled, 522, 500) & 255, 0x98, 0xe0);
    assert_int_equal(picture_pixel(settled, 500, 500), GREY);
}

static void the_picture_itself_gets_no_outline(void **state)
{
    struct plan plan = {LAKE_CARD "styles = plain\ntile = screen\n", SMALL};
    g_autoptr(Offline) offline = show_start(state, plan);
    g_autoptr(Frame) first = show_frame(offline, 0);
    g_autoptr(Frame) later = show_frame(offline, 2);
    assert_int_equal(frame_difference(first, later, 0).count, 0);
}

static void a_plain_poster_is_drawn_once(void **state)
{
    struct plan plan = {LAKE_CARD "styles = plain\ntile = screen\n", .card = "lake",
                        .touches = "1 0 down 0.5 0.5\n2 0 up", SMALL};
    g_autoptr(Offline) poster = show_start(state, plan);
    assert_int_equal(show_play(poster, 10), 1);
    assert_true(isinf(poster->change.due));

    plan.ini = LAKE_CARD "styles = plain, toon\ntile = screen\n";
    g_autoptr(Offline) among_styles = show_start(state, plan);
    assert_int_equal(show_play(among_styles, 2.7), 1);
    assert_between(show_play(among_styles, 4), 35, 37);
}

static void cells_stay_square_on_any_tile(void **state)
{
    static const struct {
        const char *settings, *touch;
        int width, height;
    } TILES[] = {
        {"tile = screen\n", "0.5 0 down 0.5052 0.5208", 1920, 480},
        {"tile = screen\n", "0.5 0 down 0.5208 0.5125", 480, 800},
        {"tile = picture\n", "0.5 0 down 0.51 0.5167", 1000, 600},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(TILES); i++) {
        g_autoptr(Offline) offline = one_cell_show(state, TILES[i].settings, TILES[i].width,
                                                   TILES[i].height, TILES[i].touch);
        g_autoptr(Frame) before = show_frame(offline, 0.4);
        g_autoptr(Frame) after = show_frame(offline, 1);
        struct box cell = frame_difference(before, after, 8).bounds;
        /* The shorter side is 480 pixels each time. */
        assert_between(cell.right - cell.left, 27, 30);
        assert_between(cell.bottom - cell.top, 27, 30);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_patch_is_where_the_finger_is_and_heals),
        cmocka_unit_test(a_swipe_is_one_shape_at_any_speed),
        cmocka_unit_test(every_finger_peels),
        cmocka_unit_test(the_virtual_cursor_wanders_over_the_upper_middle),
        cmocka_unit_test(the_glow_follows_without_bands),
        cmocka_unit_test(styles_and_their_glows_take_turns),
        cmocka_unit_test(the_tile_sinks_under_the_finger),
        cmocka_unit_test(the_brick_still_is_drawn_once),
        cmocka_unit_test(a_cell_pops_once_and_is_pressed_in),
        cmocka_unit_test(the_picture_itself_gets_no_outline),
        cmocka_unit_test(a_plain_poster_is_drawn_once),
        cmocka_unit_test(cells_stay_square_on_any_tile),
    };
    return cmocka_run_group_tests(tests, gl_setup, gl_teardown);
}
