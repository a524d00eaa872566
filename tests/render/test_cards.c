/* Cards with a message: the reveal, words beside a picture, the QR code, the logo and the fit. */
#include <zbar.h>

#include "files/pictures.h"
#include "tests/support/expect.h"
#include "tests/support/show.h"

#define EXAMPLE SOURCE_DIR "/config/examples/shop-window/"
#define PICTURE "[card a]\npicture = " EXAMPLE "coffee.svg\n"
#define FULL_SCREEN PICTURE "tile = screen\n"
#define WORDS "text = Flat white\ndetail = Roasted here on Tuesdays\nrow = Small | 3.40\n"
#define ADDRESS "https://example.org/café?a=1"
#define EVERYTHING PICTURE WORDS "qr = " ADDRESS "\nlogo = " EXAMPLE "logo.svg\n"
#define STROKE "5 0 down 0.3 0.5\n5.2 0 move 0.5 0.55\n5.4 0 move 0.8 0.4\n5.5 0 up\n"

static Frame *decode(const char *path, struct picture_request request)
{
    g_autoptr(Files) files = files_create(NULL);
    g_auto(File) file = {0};
    assert_true(files_find(files, path, &file, NULL, NULL));
    return picture_decode(files, &file, &request, NULL, NULL);
}

static int changed(Frame *a, Frame *b)
{
    return frame_difference(a, b, 0).count;
}

static void the_revealed_picture_is_the_decoded_one_and_then_rests(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Frame) whole =
        decode(EXAMPLE "coffee.svg", (struct picture_request){640, 360, PICTURE_BACKDROP, 0});
    g_autoptr(Offline) offline =
        show_start(&wall->gl, (struct plan){.ini = FULL_SCREEN, .fps = 60});
    int hidden = G_MAXINT;
    for (int tenths = 16; tenths <= 28; tenths += 3) {
        g_autoptr(Frame) frame = show_frame(offline, tenths / 10.0);
        int now = frame_difference(frame, whole, 0).count;
        assert_true(now < hidden && (now == 0) == (tenths == 28));
        hidden = now;
    }
    assert_int_equal(show_play(offline, 11.9), 0);

    /* On its tile too, inside the rim and the round corners. */
    g_autoptr(Frame) own =
        decode(EXAMPLE "coffee.svg", (struct picture_request){512, 288, PICTURE_OWN_SHAPE, 0});
    g_autoptr(Frame) tile = show_once(&wall->gl, (struct plan){.ini = PICTURE}, 2.8);
    int width = cairo_image_surface_get_width(own);
    for (int y = 4; y < 284; y++)
        for (int x = 4; x < width - 4; x++)
            assert_int_equal(picture_pixel(tile, x + (640 - width) / 2, y + 36),
                             picture_pixel(own, x, y));
}

static void it_is_whole_when_its_settings_say(void **state)
{
    static const struct {
        const char *more;
        double hidden, whole; /* moments; negative for none */
    } cases[] = {
        {"seconds = 2", 0.5, 1},     {"reveal = 5", 4, 5},
        {"reveal = 50", 5, 6},       {"reveal = 0", -1, 0},
        {"reveal = never", 11, -1},  {REDUCED_MOTION, -1, 0},
        {"styles = plain", -1, 0},   {"styles = plain, toon", 0, 2.8},
        {NO_VIRTUAL_CURSOR, 2, 2.8},
    };
    struct wall *wall = *state;
    g_autoptr(Frame) whole = show_once(&wall->gl, (struct plan){.ini = FULL_SCREEN}, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *ini = g_strconcat(FULL_SCREEN, cases[i].more, NULL);
        g_autoptr(Offline) offline = show_start(&wall->gl, (struct plan){ini, .fps = 10});
        g_autoptr(Frame) before = cases[i].hidden < 0 ? NULL : show_frame(offline, cases[i].hidden);
        g_autoptr(Frame) after = cases[i].whole < 0 ? NULL : show_frame(offline, cases[i].whole);
        if ((before && changed(before, whole) < 1000) || (after && changed(after, whole) > 0))
            fail_msg("with %s", cases[i].more);
    }
}

static void each_turn_opens_in_the_next_style(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Offline) offline = show_start(
        &wall->gl, (struct plan){FULL_SCREEN "seconds = 6\n" NO_VIRTUAL_CURSOR, .fps = 5});
    g_autoptr(Frame) bricks = show_frame(offline, 1), blocks = show_frame(offline, 7);
    g_autoptr(Frame) toon = show_frame(offline, 13), again = show_frame(offline, 19);
    assert_true(changed(bricks, blocks) > 50000 && changed(blocks, toon) > 50000);
    assert_int_equal(changed(bricks, again), 0);
}

static void a_finger_brings_the_style_back_and_that_heals(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Offline) offline = show_start(&wall->gl, (struct plan){PICTURE, .touches = STROKE});
    g_autoptr(Frame) whole = show_frame(offline, 4), touched = show_frame(offline, 5.2);
    struct pixels patch = frame_difference(whole, touched, 8);
    assert_between(patch.count, 500, 20000);
    assert_between(patch.centre.y, 160, 220);
    g_autoptr(Frame) healed = show_frame(offline, 8);
    assert_int_equal(changed(whole, healed), 0);
    assert_int_equal(show_play(offline, 11), 0);
}

static void details_come_within_the_entrance_and_no_finger_disturbs_them(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Offline) offline =
        show_start(&wall->gl, (struct plan){"[card a]\n" WORDS "seconds = 6\n", .touches = STROKE});
    g_autoptr(Frame) early = show_frame(offline, 0.8), set = show_frame(offline, 2.6);
    g_autoptr(Frame) solid =
        show_once(&wall->gl, (struct plan){.ini = REDUCED_MOTION "[card a]\n" WORDS}, 0);
    assert_int_equal(changed(set, solid), 0);
    assert_true(frame_other_than(early, 0xfafdff, 0).bounds.bottom < 170);
    assert_true(frame_other_than(set, 0xfafdff, 0).bounds.bottom > 220);
    int most = 0;
    for (int tenths = 27; tenths < 140; tenths++) { /* and past its turn, since it is alone */
        g_autoptr(Frame) frame = show_frame(offline, tenths / 10.0);
        struct pixels moved = frame_difference(frame, set, 0);
        assert_true(moved.bounds.bottom < 170);
        most = MAX(most, moved.count);
    }
    assert_true(most > 500); /* the headline does answer */
}

static void a_card_with_everything_rests_and_its_words_outlast_its_picture(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Offline) offline = show_start(&wall->gl, (struct plan){.ini = EVERYTHING});
    g_autoptr(Frame) resting = show_frame(offline, 2.9);
    assert_int_equal(show_play(offline, 11.9), 0);
    g_autoptr(Frame) again = show_frame(offline, 12.7);
    assert_between(frame_difference(resting, again, 80).bounds.right, 100, 285);
}

static bool scans_as(Frame *frame, const char *text)
{
    int width = cairo_image_surface_get_width(frame),
        height = cairo_image_surface_get_height(frame);
    uint8_t *grey = g_malloc_n(width, height);
    for (int i = 0; i < width * height; i++)
        grey[i] = picture_pixel(frame, i % width, i / width) >> 8;
    zbar_image_t *image = zbar_image_create();
    zbar_image_set_format(image, zbar_fourcc('Y', '8', '0', '0'));
    zbar_image_set_size(image, width, height);
    zbar_image_set_data(image, grey, (unsigned long)width * height, NULL);
    zbar_image_scanner_t *scanner = zbar_image_scanner_create();
    zbar_image_scanner_set_config(scanner, ZBAR_NONE, ZBAR_CFG_ENABLE, 0);
    zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_ENABLE, 1);
    zbar_image_scanner_set_config(scanner, ZBAR_QRCODE, ZBAR_CFG_BINARY, 1);
    bool read = zbar_scan_image(scanner, image) == 1 &&
                g_str_equal(zbar_symbol_get_data(zbar_image_first_symbol(image)), text);
    zbar_image_destroy(image);
    zbar_image_scanner_destroy(scanner);
    g_free(grey);
    return read;
}

static void the_qr_code_scans_in_every_frame_after_the_fade(void **state)
{
    struct wall *wall = *state;
    const char *const mores[] = {"ground = black", "tile = screen",
                                 "[display]\nrotate = 90\nmargin = 3"};
    for (size_t i = 0; i < G_N_ELEMENTS(mores); i++) {
        g_autofree char *ini =
            g_strconcat("[card b]\ntext = b\nseconds = 1\n" EVERYTHING, mores[i], NULL);
        g_autoptr(Offline) offline = show_start(
            &wall->gl, (struct plan){ini, STROKE, .width = 800, .height = 480, .fps = 10});
        for (int tenths = 16; tenths < 60; tenths++) {
            g_autoptr(Frame) frame = show_frame(offline, tenths / 10.0);
            if (!scans_as(frame, ADDRESS))
                fail_msg("at %d tenths, with %s", tenths, mores[i]);
        }
    }
}

static void partial_redraws_of_a_full_card_equal_full_ones(void **state)
{
    struct wall *wall = *state;
    const char *const inis[] = {(EVERYTHING), (EVERYTHING "layout = over"), ("[card a]\n" WORDS)};
    for (size_t i = 0; i < G_N_ELEMENTS(inis); i++) {
        g_autoptr(Offline) offline =
            show_start(&wall->gl, (struct plan){inis[i], STROKE, .fps = 12});
        g_autoptr(Frame) shown = NULL;
        while (offline_seconds(offline) < 8)
            show_step_as_whole(offline, offline, &shown);
    }
}

static bool is_red(uint32_t pixel)
{
    return pixel_distance(pixel, 0xff0000) <= 1;
}

static void a_logo_keeps_its_transparency_and_holds_still_and_a_bad_one_is_left_off(void **state)
{
    struct wall *wall = *state;
    const char *logo = album_write(wall->album, "logo.svg",
                                   "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'>"
                                   "<circle cx='1' cy='1' r='1' fill='red'/></svg>",
                                   -1);
    g_autofree char *ini =
        g_strdup_printf("[card]\nlogo = %s\nseconds = 1\n[card a]\ntext = a\nground = blue\n"
                        "[card b]\ntext = b\nground = lime\n",
                        logo);
    g_autoptr(Offline) offline = show_start(&wall->gl, (struct plan){.ini = ini});
    g_autoptr(Frame) before = show_frame(offline, 0.5), fading = show_frame(offline, 1.3);
    struct pixels disc = frame_select(before, is_red);
    assert_true(disc.count > 400 && disc.bounds.left > 560 && disc.bounds.top > 280);
    assert_int_equal(picture_pixel(before, disc.bounds.left, disc.bounds.top), 0x0000ff);
    assert_int_equal(frame_select(fading, is_red).count, disc.count);

    album_write(wall->album, "logo.svg", "<svg half", -1);
    assert_string_equal(show_card_at(offline, 2.9), "a");
    assert_string_equal(show_card_at(offline, 3.1), "b");
    assert_contains(wall->log->str, "logo.svg: ");
}

/* Green with a red frame, or with `fill` = none only the frame. */
static Frame *fitted(struct album *album, int width, const char *fill)
{
    g_autofree char *svg = g_strdup_printf(
        "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='200'><rect width='%d' "
        "height='200' fill='%s' stroke='red' stroke-width='20'/></svg>",
        width, width, fill);
    return decode(album_write(album, "a.svg", svg, -1),
                  (struct picture_request){400, 200, PICTURE_BACKDROP, 0x0000ff});
}

static void the_fit_crops_only_a_sliver(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Frame) narrow = fitted(wall->album, 100, "lime");
    assert_true(box_equal(frame_select(narrow, is_red).bounds, (struct box){150, 0, 250, 200}));
    assert_between(picture_pixel(narrow, 110, 100) >> 8, 100, 150); /* its own green, dimmed */
    g_autoptr(Frame) clear = fitted(wall->album, 100, "none");
    assert_int_equal(picture_pixel(clear, 110, 100), 0x0000ff);
    g_autoptr(Frame) nearly = fitted(wall->album, 394, "lime"),
                     short_of = fitted(wall->album, 388, "lime");
    assert_int_equal(frame_select(nearly, is_red).bounds.left, 0);
    assert_int_equal(frame_select(short_of, is_red).bounds.left, 6);
}

static void a_sign_without_cards_is_off_or_says_why(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Offline) disabled =
        show_start(&wall->gl, (struct plan){.ini = "[card a]\ntext = a\nenabled = no"});
    show_step_to(disabled, 1);
    assert_true(player_status(disabled->player).off);
    g_autoptr(Frame) empty = show_once(&wall->gl, (struct plan){.ini = "[card a]\n"}, 100);
    assert_true(frame_other_than(empty, 0, 100).count > 500);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wall_test(the_revealed_picture_is_the_decoded_one_and_then_rests),
        wall_test(it_is_whole_when_its_settings_say),
        wall_test(each_turn_opens_in_the_next_style),
        wall_test(a_finger_brings_the_style_back_and_that_heals),
        wall_test(details_come_within_the_entrance_and_no_finger_disturbs_them),
        wall_test(a_card_with_everything_rests_and_its_words_outlast_its_picture),
        wall_test(the_qr_code_scans_in_every_frame_after_the_fade),
        wall_test(partial_redraws_of_a_full_card_equal_full_ones),
        wall_test(a_logo_keeps_its_transparency_and_holds_still_and_a_bad_one_is_left_off),
        wall_test(the_fit_crops_only_a_sliver),
        wall_test(a_sign_without_cards_is_off_or_says_why),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
