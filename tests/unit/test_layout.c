/* Where a card's parts go, and how its words are set: properties, over seeded random cards. */
#include "app/cards/layout.h"
#include "effects/pixel-scan/ink.h"
#include "effects/text/fonts.h"
#include "effects/text/typeset.h"
#include "tests/support/expect.h"
#include "tests/support/show.h"

static bool is_within(struct box inner, struct box outer)
{
    return box_equal(box_intersection(inner, outer), inner) && !box_is_empty(inner);
}

static void no_areas_overlap_or_leave_the_margin(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(11);
    for (int round = 0; round < 50000; round++) {
        int side = g_rand_int_range(random, 200, 2200);
        struct layout_request request = {
            {side, side * pow(4, g_rand_double_range(random, -1, 1))},
            .layout = g_rand_int_range(random, 0, LAYOUT_OVER + 1),
            .picture = g_rand_boolean(random),
            .edge_to_edge = g_rand_boolean(random),
            .lines = g_rand_boolean(random) * g_rand_int_range(random, 1, 40),
            .table = g_rand_boolean(random),
            .right_to_left = g_rand_boolean(random),
            .qr_bytes = g_rand_boolean(random) * g_rand_int_range(random, 1, 1000),
            .logo = g_rand_boolean(random),
            .logo_corner = g_rand_int_range(random, 0, 4),
        };
        struct layout layout = layout_card(&request);
        struct box screen = size_box(request.size);
        const struct box areas[] = {layout.picture.area, layout.words.area, layout.qr.area,
                                    layout.logo.area};
        const bool wanted[] = {request.picture, request.lines > 0, request.qr_bytes > 0,
                               request.logo};
        for (int i = 0; i < 4; i++) {
            bool bleeds = i == 0 && layout.edge_to_edge;
            bool right =
                wanted[i] ? is_within(areas[i],
                                      box_grown(screen, bleeds ? 0 : -layout_margin(request.size)))
                          : box_is_empty(areas[i]);
            /* The logo may lie on a picture that runs to the edges, and anything on one that is
             * under. */
            for (int j = i + 1; j < 4; j++)
                right &= !box_overlaps(areas[i], areas[j]) ||
                         (bleeds && (j == 3 || layout.pairing == PAIRING_OVER));
            if (!right)
                fail_msg("round %d, at %dx%d: part %d", round, screen.right, screen.bottom, i);
        }
    }
}

static void the_layout_follows_the_screen_and_the_script(void **state G_GNUC_UNUSED)
{
    struct layout_request request = {{1920, 1080}, .picture = true, .lines = 4};
    struct layout wide = layout_card(&request);
    assert_true(wide.picture.area.right < wide.words.area.left);
    request.right_to_left = true;
    struct layout arabic = layout_card(&request);
    assert_int_equal(arabic.picture.area.left, 1920 - wide.picture.area.right);
    request.layout = LAYOUT_PICTURE_LEFT;
    assert_true(box_equal(layout_card(&request).picture.area, wide.picture.area));
    request = (struct layout_request){{1080, 1920}, .picture = true, .lines = 4};
    assert_true(layout_card(&request).picture.area.bottom < layout_card(&request).words.area.top);
    request.edge_to_edge = true;
    assert_int_equal(layout_card(&request).pairing, PAIRING_OVER);
}

/* NULL, one time in four. Free it. */
static char *random_lines(GRand *random, int most_lines, int most_words, const char *between)
{
    static const char *const WORDS[] = {
        "a",     "Tea",   "jiggly",
        "11.20", "€3",    "Konditoreiwaren",
        "Å",     "مرحبا", "https://example.org/a/very/long/address"};
    GString *text = g_string_new(NULL);
    for (int lines = g_rand_int_range(random, 1, most_lines + 1); lines > 0; lines--) {
        for (int words = g_rand_int_range(random, 1, most_words + 1); words > 0; words--)
            g_string_append_printf(text, "%s%s",
                                   WORDS[g_rand_int_range(random, 0, G_N_ELEMENTS(WORDS))],
                                   words > 1 ? between : "");
        g_string_append(text, lines > 1 ? "\n" : "");
    }
    return g_string_free(text, g_rand_int_range(random, 0, 4) == 0);
}

static void no_lines_overlap_or_leave_their_room(void **state G_GNUC_UNUSED)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(12);
    g_autoptr(Fonts) fonts = fonts_open(NULL, NULL);
    for (int round = 0; round < 120; round++) {
        g_autofree char *headline = random_lines(random, 2, 8, " ");
        g_autofree char *rows = random_lines(random, 14, 3, "\t");
        g_autofree char *details = random_lines(random, 3, 20, " ");
        struct typeset_request request = {headline,
                                          rows,
                                          details,
                                          g_rand_int_range(random, 300, 1800),
                                          g_rand_int_range(random, 300, 1800),
                                          1440,
                                          1,
                                          g_rand_boolean(random)};
        struct typeset typeset;
        typeset_init(&typeset, fonts, &request);
        assert_true(typeset.width <= request.width && typeset.height <= request.height);
        const struct mark *marks = (struct mark *)typeset.galley->data;
        for (const struct mark *a = marks; a < marks + typeset.galley->len; a++) {
            bool right = a->start > -1 && a->end < typeset.width + 1 && a->top > -1 &&
                         a->bottom < typeset.height + 1;
            for (const struct mark *b = marks; b < a; b++)
                right &= a->start >= b->end || b->start >= a->end || a->top >= b->bottom - 1 ||
                         b->top >= a->bottom - 1;
            if (!right)
                fail_msg("round %d: mark %d", round, (int)(a - marks));
        }
        typeset_finish(&typeset);
    }
}

static void columns_line_up_and_no_word_is_left_alone(void **state G_GNUC_UNUSED)
{
    g_autoptr(Fonts) fonts = fonts_open(NULL, NULL);
    struct typeset typeset;
    typeset_init(&typeset, fonts,
                 &(struct typeset_request){NULL, "Tea\t1.10\nA long toastie\t8.80", NULL, 1500, 900,
                                           1440, 1, true});
    const struct mark *marks = (struct mark *)typeset.galley->data; /* the third is the rule */
    assert_true(marks[0].start == 0 && marks[3].start == 0);
    assert_between(marks[1].end - marks[4].end, -1, 1);
    assert_between(marks[1].start - marks[4].start, -6, 6);
    assert_between(marks[4].end, typeset.width - 6, typeset.width);
    typeset_finish(&typeset);

    const char *sentence = "Bread and cheese are on the house, and there is room for all of us";
    for (int width = 500; width < 1700; width += 37) {
        typeset_init(&typeset, fonts,
                     &(struct typeset_request){NULL, NULL, sentence, width, 900, 1440, 1, true});
        const struct mark *last =
            &g_array_index(typeset.galley, struct mark, typeset.galley->len - 1);
        assert_contains(sentence + last->line->start_index, " ");
        typeset_finish(&typeset);
    }
}

static void small_type_has_contrast_on_any_ground_and_over_any_picture(void **state G_GNUC_UNUSED)
{
    for (int rgb = 0; rgb < 0x1000; rgb++) {
        struct color color = {(rgb >> 8) / 15.0f, (rgb >> 4 & 15) / 15.0f, (rgb & 15) / 15.0f};
        const struct layer_context context = {.ground = color};
        struct color ink = ink_for((struct auto_color){0}, &context);
        assert_between(color_contrast(ink_muted(ink, &context), color), 4.5, 21);

        /* The same colour as ink, under the top of its shade. */
        struct painted shade = ink_shade(color, (struct box){0, 500, 9, 900}, 1000, 1000);
        int row = (500 - shade.box.top) * 256 / box_height(shade.box) + 1;
        uint32_t texel = ((uint32_t *)cairo_image_surface_get_data(shade.pixels))[row];
        for (int picture = 0; picture <= 1; picture++) {
            float seen = (texel & 255) / 255.0f + picture * (1 - (texel >> 24) / 255.0f);
            assert_between(color_contrast(color, (struct color){seen, seen, seen}), 4.5, 21.01);
        }
        cairo_surface_destroy(shade.pixels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_areas_overlap_or_leave_the_margin),
        cmocka_unit_test(the_layout_follows_the_screen_and_the_script),
        cmocka_unit_test(no_lines_overlap_or_leave_their_room),
        cmocka_unit_test(columns_line_up_and_no_word_is_left_alone),
        cmocka_unit_test(small_type_has_contrast_on_any_ground_and_over_any_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
