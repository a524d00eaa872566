/* The lake and the three styles, by their properties. */
#include "effects/brick-reveal/art/canvas.h"
#include "effects/brick-reveal/art/lake.h"
#include "effects/brick-reveal/art/styles.h"
#include "effects/hash.h"
#include "tests/support/pictures.h"

typedef cairo_surface_t *style_maker(cairo_surface_t *plain);
static style_maker *const makers[] = {bricks_make, blocks_make, toon_make};

static float luma_at(cairo_surface_t *picture, int x, int y)
{
    return rgb_luma(rgb_unpack(picture_pixel(picture, x, y)));
}

static cairo_t *start_drawing(int width, int height, double red, double green, double blue)
{
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
    cairo_t *cairo = cairo_create(picture);
    cairo_surface_destroy(picture);
    cairo_set_source_rgb(cairo, red, green, blue);
    cairo_paint(cairo);
    return cairo;
}

static cairo_surface_t *restyle_drawing(cairo_t *cairo, style_maker *make)
{
    cairo_surface_t *styled = make(cairo_get_target(cairo));
    cairo_destroy(cairo);
    return styled;
}

/* Between the means of squares, on average. */
static float difference_between(cairo_surface_t *first, cairo_surface_t *second, int square)
{
    struct canvas canvases[] = {canvas_of(first), canvas_of(second)};
    assert_int_equal(canvases[0].width, canvases[1].width);
    assert_int_equal(canvases[0].height, canvases[1].height);
    struct grid a, b;
    grid_init(&a, &canvases[0], square);
    grid_init(&b, &canvases[1], square);
    float sum = 0;
    for (int i = 0; i < a.columns * a.rows; i++)
        sum += sqrtf(rgb_difference(a.colors[i], b.colors[i]));
    grid_finish(&a);
    grid_finish(&b);
    return sum / (a.columns * a.rows);
}

static void art_is_the_same_every_time_at_any_size(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1},   {2, 7},    {1, 300},  {900, 3},
                                   {37, 41}, {700, 61}, {203, 199}};
    for (unsigned i = 0; i < G_N_ELEMENTS(sizes); i++) {
        cairo_surface_t *lake = lake_paint(sizes[i][0], sizes[i][1]);
        cairo_surface_t *again = lake_paint(sizes[i][0], sizes[i][1]);
        assert_int_equal(cairo_image_surface_get_width(lake), sizes[i][0]);
        assert_int_equal(cairo_image_surface_get_height(lake), sizes[i][1]);
        assert_true(difference_between(lake, again, 1) == 0);
        for (unsigned style = 0; style < G_N_ELEMENTS(makers); style++) {
            cairo_surface_t *first = makers[style](lake), *second = makers[style](again);
            assert_true(difference_between(first, second, 1) == 0);
            cairo_surface_destroy(first);
            cairo_surface_destroy(second);
        }
        cairo_surface_destroy(lake);
        cairo_surface_destroy(again);
    }
}

static void lake_has_a_round_sun_in_every_shape(void **state)
{
    (void)state;
    static const int sizes[][2] = {{400, 400}, {1200, 300}, {270, 480}, {200, 800}};
    for (unsigned i = 0; i < G_N_ELEMENTS(sizes); i++) {
        cairo_surface_t *lake = lake_paint(sizes[i][0], sizes[i][1]);
        struct box sun = {0};
        for (int y = 0; y < sizes[i][1] * 0.55; y++)
            for (int x = 0; x < sizes[i][0]; x++)
                if (luma_at(lake, x, y) > 0.96f)
                    sun = box_union(sun, (struct box){x, y, x + 1, y + 1});
        assert_in_range(sun.right - sun.left, 18, 40);
        assert_in_range(abs((sun.right - sun.left) - (sun.bottom - sun.top)), 0, 2);
        assert_in_range(sun.right, sizes[i][0] / 2, sizes[i][0] - 10);
        cairo_surface_destroy(lake);
    }
}

static void lake_has_no_seam(void **state)
{
    (void)state;
    enum { SIDE = 500 };
    cairo_surface_t *lake = lake_paint(SIDE, SIDE);
    for (int line = 1; line < SIDE; line++) {
        int across = 0, down = 0;
        for (int i = 0; i < SIDE; i++) {
            across += fabsf(luma_at(lake, i, line) - luma_at(lake, i, line - 1)) > 0.06f;
            down += fabsf(luma_at(lake, line, i) - luma_at(lake, line - 1, i)) > 0.06f;
        }
        assert_in_range(MAX(across, down), 0, SIDE / 2);
    }
    cairo_surface_destroy(lake);
}

static void styles_line_up_with_the_picture_and_keep_its_colours(void **state)
{
    (void)state;
    cairo_surface_t *lake = lake_paint(640, 400);
    for (unsigned i = 0; i < G_N_ELEMENTS(makers); i++) {
        cairo_surface_t *styled = makers[i](lake);
        assert_in_range(255 * difference_between(lake, styled, 40), 0, 16);
        assert_in_range(255 * difference_between(lake, styled, 1), 10, 255);
        cairo_surface_destroy(styled);
    }
    cairo_surface_destroy(lake);
}

/* The shift, from 4 pixels up, under which the picture most nearly repeats. */
static int period_of(cairo_surface_t *picture, int step_x, int step_y)
{
    float errors[30] = {0};
    int best = 4;
    for (int shift = 4; shift < 30; shift++) {
        for (int i = 0; i < 150 * 150; i++)
            errors[shift] +=
                fabsf(luma_at(picture, i % 150, i / 150) -
                      luma_at(picture, i % 150 + shift * step_x, i / 150 + shift * step_y));
        best = errors[shift] < errors[best] ? shift : best;
    }
    return best;
}

static void studs_and_cubes_are_square_and_counted_across_the_shorter_side(void **state)
{
    (void)state;
    for (int i = 0; i < 4; i++) {
        cairo_t *cairo = start_drawing(i % 2 ? 720 : 1100, i % 2 ? 1100 : 720, 0.8, 0.3, 0.2);
        /* 720 pixels over 32 cubes or 36 studs, to the nearest whole one. */
        cairo_surface_t *styled = restyle_drawing(cairo, makers[i / 2]);
        assert_int_equal(period_of(styled, 1, 0), i / 2 ? 23 : 20);
        assert_int_equal(period_of(styled, 0, 1), i / 2 ? 23 : 20);
        cairo_surface_destroy(styled);
    }
}

static void toon_makes_a_gradient_flat_bands_without_ink(void **state)
{
    (void)state;
    cairo_t *cairo = start_drawing(600, 600, 0, 0, 0);
    cairo_pattern_t *sky = cairo_pattern_create_linear(0, 0, 100, 600);
    cairo_pattern_add_color_stop_rgb(sky, 0, 0.15, 0.2, 0.6);
    cairo_pattern_add_color_stop_rgb(sky, 1, 1, 0.8, 0.5);
    cairo_set_source(cairo, sky);
    cairo_pattern_destroy(sky);
    cairo_paint(cairo);
    cairo_surface_t *toon = restyle_drawing(cairo, toon_make);
    for (int x = 0; x < 600; x += 13) {
        int changes = 0;
        for (int y = 1; y < 600; y++) {
            assert_true(luma_at(toon, x, y) > luma_at(toon, x, y - 1) - 0.01f);
            changes += picture_pixel(toon, x, y) != picture_pixel(toon, x, y - 1);
        }
        assert_in_range(changes, 4, 60);
    }
    cairo_surface_destroy(toon);
}

static void toon_inks_all_round_a_real_edge(void **state)
{
    (void)state;
    cairo_t *cairo = start_drawing(800, 800, 0.5, 0.8, 1);
    cairo_set_source_rgb(cairo, 1, 0.5, 0.2);
    cairo_arc(cairo, 400, 400, 250, 0, 2 * M_PI);
    cairo_fill(cairo);
    cairo_surface_t *toon = restyle_drawing(cairo, toon_make);
    for (int degree = 0; degree < 360; degree++) {
        float darkest = 1, angle = degree * (float)M_PI / 180;
        for (int radius = 230; radius < 270; radius++) {
            float luma =
                luma_at(toon, (int)(400 + radius * cosf(angle)), (int)(400 + radius * sinf(angle)));
            darkest = MIN(darkest, luma);
            assert_true(abs(radius - 250) < 4 || luma > 0.55f);
        }
        assert_in_range(darkest * 100, 0, 35);
    }
    cairo_surface_destroy(toon);
}

static void toon_keeps_small_print(void **state)
{
    (void)state;
    cairo_t *cairo = start_drawing(800, 800, 1, 1, 1);
    cairo_set_source_rgb(cairo, 0, 0, 0);
    for (int x = 100; x < 400; x += 5)
        cairo_rectangle(cairo, x, 300, 2, 12);
    cairo_fill(cairo);
    /* As a JPEG rings. */
    struct canvas poster = canvas_of(cairo_get_target(cairo));
    for (int i = 0; i < 800 * 48; i++)
        canvas_row(&poster, 282 + i / 800)[i % 800] ^= 0x010101 * (hash_cell(i, 0, 0) % 8);
    canvas_finish(&poster);
    cairo_surface_t *toon = restyle_drawing(cairo, toon_make);
    for (int x = 100; x < 400; x++)
        assert_in_range(pixel_distance(picture_pixel(toon, x, 306), x % 5 < 2 ? 0 : 0xffffff), 0,
                        16);
    cairo_surface_destroy(toon);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(art_is_the_same_every_time_at_any_size),
        cmocka_unit_test(lake_has_a_round_sun_in_every_shape),
        cmocka_unit_test(lake_has_no_seam),
        cmocka_unit_test(styles_line_up_with_the_picture_and_keep_its_colours),
        cmocka_unit_test(studs_and_cubes_are_square_and_counted_across_the_shorter_side),
        cmocka_unit_test(toon_makes_a_gradient_flat_bands_without_ink),
        cmocka_unit_test(toon_inks_all_round_a_real_edge),
        cmocka_unit_test(toon_keeps_small_print),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
