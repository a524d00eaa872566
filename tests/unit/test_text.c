/* The owner's words: shaped, fitted and checked. */
#include "effects/pixel-scan/words.h"
#include "effects/text/paragraph.h"
#include "effects/text/text.h"
#include "effects/text/typeset.h"
#include "tests/support/expect.h"
#include "tests/support/show.h"
#include "tests/support/usage.h"

static Frame *paint_in(const char *font, const char *words, struct text_room *room)
{
    g_autoptr(Fonts) fonts = fonts_open(font, NULL);
    return text_paint(fonts, &(struct text){words, .tight = !font}, room, (struct color){0});
}

static Frame *paint(struct scan_settings text)
{
    return paint_in(text.font, text.text, &(struct text_room){60, 2000, 1000});
}

static void check_text(struct scan_settings text, struct findings *findings)
{
    text.size = 0.1;
    bool is_file = text.font && g_path_is_absolute(text.font);
    words_check(&(struct artwork_request){&text,
                                          640,
                                          360,
                                          {{0, 0, 640, 360}, .seconds = 12},
                                          .font_file = is_file ? text.font : NULL},
                findings);
}

static int width_of(struct scan_settings text)
{
    g_autoptr(Frame) type = paint(text);
    return cairo_image_surface_get_width(type);
}

static int height_of_detail(const char *detail)
{
    g_autoptr(Fonts) fonts = fonts_open(NULL, NULL);
    struct typeset typeset;
    typeset_init(&typeset, fonts,
                 &(struct typeset_request){"Tea", NULL, detail, 2000, 1000, .unit = 1000, 1});
    int height = typeset.height;
    typeset_finish(&typeset);
    return height;
}

static void a_price_is_set_larger_than_other_details(void **state G_GNUC_UNUSED)
{
    static const char *const PRICES[] = {"3.40", "4,20 €", "$5", "R$ 49,90", "CHF 12"};
    int plain = height_of_detail("Room 12");
    for (size_t i = 0; i < G_N_ELEMENTS(PRICES); i++)
        assert_true(height_of_detail(PRICES[i]) > plain + 10);
}

static void markup_and_percent_signs_are_shown_as_typed(void **state G_GNUC_UNUSED)
{
    int plain = width_of((struct scan_settings){.text = "sale"});
    assert_between(width_of((struct scan_settings){.text = "<b>sale</b>"}), 2.2 * plain, 5 * plain);
    assert_between(width_of((struct scan_settings){.text = "sale%s%n&amp;"}), 2.8 * plain,
                   6 * plain);
}

static int ink_in_right_fifth(Frame *type)
{
    int width = cairo_image_surface_get_width(type), ink = 0;
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(type);
    for (int i = 0; i < width * cairo_image_surface_get_height(type); i++)
        ink += i % width > width * 0.8 && pixels[i] >> 24 > 128;
    return ink;
}

static void right_to_left_text_starts_on_the_right(void **state G_GNUC_UNUSED)
{
    g_autoptr(Frame) dots_last = paint((struct scan_settings){.text = "שלום . . . . . ."});
    g_autoptr(Frame) dots_first = paint((struct scan_settings){.text = ". . . . . . שלום"});
    assert_between(ink_in_right_fifth(dots_last), 3 * ink_in_right_fifth(dots_first), 1e6);
}

static bool is_colourful(uint32_t pixel)
{
    return pixel_chroma(pixel) > 100;
}

static int place_of(PangoLayout *layout, const char *part)
{
    const char *text = pango_layout_get_text(layout);
    PangoRectangle place;
    pango_layout_index_to_pos(layout, (int)(strstr(text, part) - text), &place);
    return place.x;
}

static void a_phone_number_keeps_its_order_among_right_to_left_words(void **state G_GNUC_UNUSED)
{
    g_autoptr(Fonts) fonts = fonts_open(NULL, NULL);
    const char *const TEXTS[] = {"هاتف +971 50 123 4567", "هاتف 050-123-4567", "טלפון 050 1234567"};
    for (size_t i = 0; i < G_N_ELEMENTS(TEXTS); i++) {
        g_autoptr(PangoLayout) layout = paragraph_create(fonts, TEXTS[i], TYPE_BODY);
        assert_true(place_of(layout, "50") < place_of(layout, "4567"));
        assert_true(place_of(layout, "4567") < place_of(layout, i < 2 ? "ه" : "ט"));
        assert_true(text_has_glyphs(fonts, TEXTS[i], NULL));
    }
}

static void emoji_keep_their_colours(void **state G_GNUC_UNUSED)
{
    g_autoptr(Frame) type = paint((struct scan_settings){.text = "🍋"});
    assert_between(frame_select(type, is_colourful).count, 800, 6000);
}

static void a_long_word_shrinks_before_it_breaks(void **state G_GNUC_UNUSED)
{
    struct text_room room = {100, 400, 1000};
    g_autoptr(Frame) type = paint_in(NULL, "Konditoreiwaren", &room);
    assert_between(room.font_size, 45, 65);
    assert_between(cairo_image_surface_get_width(type), 385, 400);
    assert_between(cairo_image_surface_get_height(type), 1, room.font_size);
}

static void a_soft_hyphen_shows_where_it_breaks(void **state G_GNUC_UNUSED)
{
    struct text_room room = {100, 400, 900};
    g_autoptr(Frame) soft = paint_in(NULL, "Konditorei\u00adwaren", &room);
    double with_hyphen = width_of((struct scan_settings){.text = "Konditorei-"});
    with_hyphen *= room.font_size / 60;
    assert_between(cairo_image_surface_get_width(soft), with_hyphen - 4, with_hyphen + 4);
}

static void text_shrinks_a_good_way_before_it_wraps(void **state G_GNUC_UNUSED)
{
    int width = width_of((struct scan_settings){.text = "Fresh bread daily"});
    struct text_room roomy = {60, 0.65 * width, 900}, narrow = {60, 0.55 * width, 900};
    g_autoptr(Frame) one_line = paint_in(NULL, "Fresh bread daily", &roomy);
    g_autoptr(Frame) wrapped = paint_in(NULL, "Fresh bread daily", &narrow);
    assert_between(cairo_image_surface_get_height(one_line), 20, 45);
    assert_between(cairo_image_surface_get_height(wrapped), 80, 250);
    narrow.font_size = 60;
    g_autoptr(Frame) typed = paint_in(NULL, "Fresh bread daily\nat seven", &narrow);
    assert_between(narrow.font_size, 30, 34);
    assert_between(cairo_image_surface_get_height(typed), 40, 80);
}

static void a_family_and_a_font_file_are_used(void **state)
{
    struct album *album = *state;
    g_autofree char *path = font_file_of("Noto Sans"), *bold = font_file_of("Noto Sans:bold");
    int ours = width_of((struct scan_settings){.text = "Illicit filling"});
    int family = width_of((struct scan_settings){.text = "Illicit filling", .font = "noto sans"});
    assert_int_not_equal(family, ours);
    assert_int_not_equal(
        width_of((struct scan_settings){.text = "Illicit filling", .font = "Sans-Serif"}), ours);
    assert_int_equal(width_of((struct scan_settings){.text = "Illicit filling", .font = path}),
                     family);
    assert_between(width_of((struct scan_settings){.text = "Illicit filling", .font = bold}),
                   family + 10, 1e4);
    assert_int_equal(
        width_of((struct scan_settings){.text = "Illicit filling", .font = "Noto Sans Bold"}),
        width_of((struct scan_settings){.text = "Illicit filling", .font = bold}));
    check_text((struct scan_settings){.text = "a", .font = "Noto Sans Bold"}, &album->findings);
    check_text((struct scan_settings){.text = "a", .font = "noto sans"}, &album->findings);
    check_text((struct scan_settings){.text = "a", .font = path}, &album->findings);
    assert_string_equal(album->causes->str, "");
}

static void a_font_file_leaves_nothing_behind(void **state G_GNUC_UNUSED)
{
    enum { WARM_UP = 10, ROUNDS = 40, KIB_A_ROUND = 8 };
    g_autofree char *path = font_file_of("Noto Sans");
    long before = 0;
    for (int round = -WARM_UP; round < ROUNDS; round++) {
        if (round == 0) {
            usage_await_pango();
            before = usage_heap_kib();
        }
        width_of((struct scan_settings){.text = "Luna", .font = path});
    }
    usage_await_pango();
    assert_between(usage_heap_kib() - before, -1e9, ROUNDS * KIB_A_ROUND);
}

static void a_font_that_is_not_there_is_named(void **state)
{
    struct album *album = *state;
    album->key = "font";
    check_text((struct scan_settings){.text = "a", .font = "Nonesuch Grotesk"}, &album->findings);
    assert_int_equal(album->warnings, 1);
    assert_contains(album->causes->str, "Nonesuch Grotesk");
    check_text((struct scan_settings){.text = "a", .font = album_write(album, "x.ttf", "no", -1)},
               &album->findings);
    assert_int_equal(album->errors, 1);
    assert_contains(album->causes->str, "x.ttf is not a font file");
}

static void a_character_without_a_font_is_named(void **state)
{
    struct album *album = *state;
    album->key = "text";
    check_text(
        (struct scan_settings){.text = "café\t👩‍🍳 ❤️ مرحبا\n\u200fשלום"},
        &album->findings);
    assert_string_equal(album->causes->str, "");
    check_text((struct scan_settings){.text = "a\U0010FF01b\U0010FF01"}, &album->findings);
    assert_int_equal(album->errors, 1);
    assert_contains(album->causes->str, "has \U0010FF01 (U+10FF01);");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_price_is_set_larger_than_other_details),
        cmocka_unit_test(markup_and_percent_signs_are_shown_as_typed),
        cmocka_unit_test(right_to_left_text_starts_on_the_right),
        cmocka_unit_test(a_phone_number_keeps_its_order_among_right_to_left_words),
        cmocka_unit_test(emoji_keep_their_colours),
        cmocka_unit_test(a_long_word_shrinks_before_it_breaks),
        cmocka_unit_test(a_soft_hyphen_shows_where_it_breaks),
        cmocka_unit_test(text_shrinks_a_good_way_before_it_wraps),
        album_test(a_family_and_a_font_file_are_used),
        cmocka_unit_test(a_font_file_leaves_nothing_behind),
        album_test(a_font_that_is_not_there_is_named),
        album_test(a_character_without_a_font_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
