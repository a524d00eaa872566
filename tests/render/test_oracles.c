/* Each fast path against its literal oracle. */
#include "effects/gl/quad.h"
#include "tests/oracles/oracle.h"
#include "tests/support/show.h"

/* The tolerance: at most one pixel in 2,000 may be off by more than 4 levels of 255. */
static void assert_matches_oracle(struct trial *trial)
{
    struct size size = trial->slide->group.size;
    g_autoptr(Frame) fast = trial_draw_fast(trial);
    trial_draw_literally(trial);
    g_autoptr(Frame) literal = framebuffer_read(size.width, size.height);
    assert_between(frame_other_than(literal, picture_pixel(literal, 0, 0), 30).count, 500, 1e9);
    assert_between(frame_difference(fast, literal, 4).count, 0, size.width * size.height / 2000.0);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static struct point finger_at(double clock)
{
    return (struct point){0.5 + 0.22 * sin(2.5 * clock), 0.5 + 0.2 * cos(4 * clock)};
}

static void compare(void **state, const char *ini, struct size size, bool touched, double seconds)
{
    struct trial trial;
    trial_init(&trial, ((struct headless_gl *)*state)->gpu, ini, size);
    for (int frame = 0; frame <= seconds * 30; frame++) {
        struct point finger = finger_at(frame / 30.0);
        trial_step(&trial, frame / 30.0, touched ? &finger : NULL);
    }
    assert_matches_oracle(&trial);
    trial_finish(&trial);
}

static void brick_reveal_matches_its_oracle(void **state)
{
    compare(state, LAKE_CARD, (struct size){800, 600}, false, 1.5);
    compare(state, LAKE_CARD, (struct size){800, 600}, false, 2.94);
    compare(state, LAKE_CARD "ground = #101014\n", (struct size){500, 700}, true, 0.8);
    compare(state, LAKE_CARD "tile = screen\n", (struct size){700, 400}, true, 1);
}

static void pixel_scan_matches_its_oracle(void **state)
{
    const char *dark = WORD_CARD "mode = radial\nground = black\ntext_color = white\n";
    const struct size size = {480, 100};
    compare(state, WORD_CARD "size = 0.2\n", size, false, 0.9);
    compare(state, WORD_CARD "size = 0.2\n", size, false, 5.5);
    compare(state, dark, size, true, 0.7);
    compare(state, dark, size, true, 3.2);
    compare(state, REDUCED_MOTION WORD_CARD, size, false, 0);
}

static bool is_lit(uint32_t pixel)
{
    return pixel >> 16 >= 128;
}

static Frame *read_field(struct gpu *gpu, const struct target *field)
{
    struct target bytes;
    target_init(&bytes, GL_RGBA8, field->width, field->height, GL_NEAREST);
    target_begin(&bytes);
    quad_copy(gpu, QUAD_WHOLE_TARGET, field->texture);
    Frame *frame = framebuffer_read(field->width, field->height);
    target_finish(&bytes);
    return frame;
}

/* The tolerance: the areas above one half differ by at most 1%. */
static void the_trail_matches_its_oracle(void **state)
{
    struct gpu *gpu = ((struct headless_gl *)*state)->gpu;
    struct trial trial;
    struct ping_pong literal;
    trial_init(&trial, gpu, LAKE_CARD, (struct size){300, 300});
    target_init(&literal.spare, GL_R16F, TEXELS_PER_SIDE, TEXELS_PER_SIDE, GL_LINEAR);
    target_init(&literal.now, GL_R16F, TEXELS_PER_SIDE, TEXELS_PER_SIDE, GL_LINEAR);
    target_begin(&literal.now);
    const struct brick_animation *brick =
        (const struct brick_animation *)trial.slide->group.layers[0].animation;

    for (int frame = 0; frame <= 120; frame++) {
        struct point finger = finger_at(frame / 30.0);
        trial_step(&trial, frame / 30.0, frame < 45 ? &finger : NULL);
        trail_step_literally(&literal, brick, frame / 30.0, frame ? 1 / 30.0 : 0);
        if (frame % 20)
            continue;
        g_autoptr(Frame) ours = read_field(gpu, &brick->trail.field.now);
        g_autoptr(Frame) theirs = read_field(gpu, &literal.now);
        int differing = 0, lit = frame_select(theirs, is_lit).count;
        for (int y = 0; y < TEXELS_PER_SIDE; y++)
            for (int x = 0; x < TEXELS_PER_SIDE; x++)
                differing +=
                    is_lit(picture_pixel(ours, x, y)) != is_lit(picture_pixel(theirs, x, y));
        assert_between(lit, 500, 20000);
        assert_between(differing, 0, 0.01 * lit);
    }
    target_finish(&literal.now);
    target_finish(&literal.spare);
    trial_finish(&trial);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brick_reveal_matches_its_oracle),
        cmocka_unit_test(pixel_scan_matches_its_oracle),
        cmocka_unit_test(the_trail_matches_its_oracle),
    };
    return cmocka_run_group_tests(tests, gl_setup, gl_teardown);
}
