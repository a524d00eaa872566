/* The daemon's decisions: when to draw, how to recover, where input goes, what to log. */
#include "app/daemon/display/pacing.h"
#include "app/daemon/display/recovery.h"
#include "app/daemon/input/routing.h"
#include "base/log.h"
#include "tests/support/expect.h"

static const double A_YEAR = 365 * 86400.0;

struct display {
    double hertz, max_fps;
    double cost;  /* of each frame */
    double drift; /* of its crystal */
    bool no_vblank;
};

struct paced {
    double fps;
    double worst_error; /* between the time that a frame was drawn for and when it was seen */
    int64_t missed;
};

/* Ten minutes of animation on a simulated display, a year after boot. */
static struct paced animate(struct display display)
{
    const double seconds = 600, period = (1 + display.drift) / display.hertz;
    struct pacing pacing = {0};
    pacing_set_rate(&pacing, display.hertz, display.max_fps);
    struct paced outcome = {0};
    for (double now = A_YEAR, last = 0; now < A_YEAR + seconds;) {
        now = pacing_wake_time(&pacing, now, 0) + 1e-4;
        double target = pacing_begin(&pacing, now, 0);
        assert_true(target > last);
        last = target;
        now += display.cost;
        pacing_drawn(&pacing, now);
        now = fmax(now, pacing_commit_time(&pacing));
        now = display.no_vblank ? now : ceil(now / period) * period;
        pacing_flipped(&pacing, now, !display.no_vblank);
        if (pacing.frames > 3)
            outcome.worst_error = fmax(outcome.worst_error, fabs(now - target));
        else
            pacing.missed = 0;
    }
    outcome.fps = (double)pacing.frames / seconds;
    outcome.missed = pacing.missed;
    assert_float_equal(pacing_frame_rate(&pacing, pacing.last_flip), outcome.fps, 1);
    assert_true(pacing_frame_rate(&pacing, pacing.last_flip + 2) == 0);
    return outcome;
}

static void frames_are_drawn_for_the_moment_that_they_are_seen(G_GNUC_UNUSED void **state)
{
    static const struct {
        struct display display;
        double fps;
        bool misses;
    } cases[] = {
        {{60, 60, 0.005, 0, false}, 60, false},       {{60.05, 60, 0.005, 0, false}, 60.05, false},
        {{60, 60, 0.015, 1e-4, false}, 60, false},    {{60, 60, 0.005, -1e-4, false}, 60, false},
        {{59.94, 30, 0.002, 0, false}, 29.97, false}, {{50, 60, 0.005, 0, false}, 50, false},
        {{75, 60, 0.005, 0, false}, 60, false},       {{144, 60, 0.002, 0, false}, 60, false},
        {{60, 1, 0.005, 0, false}, 1, false},         {{60, 60, 0.025, 0, false}, 30, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct paced outcome = animate(cases[i].display);
        assert_float_equal(outcome.fps, cases[i].fps, 0.02);
        assert_true(outcome.worst_error < 1e-4);
        assert_int_equal(outcome.missed > 0, cases[i].misses);
    }
}

static void a_display_without_vblank_is_paced_all_the_same(G_GNUC_UNUSED void **state)
{
    assert_float_equal(animate((struct display){75, 60, 0.001, 0, true}).fps, 60, 0.02);
    assert_float_equal(animate((struct display){60, 144, 0.012, 0, true}).fps, 60, 0.02);
}

struct levelled {
    int changes;   /* of its rate */
    double uneven; /* the share of frames that were not seen at their time */
    double fps;    /* at the end */
};

/* An hour on a 60 Hz display, whose GPU takes this long over a frame, unseen by the CPU. */
static struct levelled level(double max_fps, double (*cost)(double seconds, GRand *random))
{
    const double period = 1.0 / 60;
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    struct pacing pacing = {0};
    pacing_set_rate(&pacing, 60, max_fps);
    struct levelled outcome = {0};
    for (double now = A_YEAR; now < A_YEAR + 3600;) {
        int extra = pacing.governor.extra;
        now = pacing_wake_time(&pacing, now, 0) + 1e-4;
        double target = pacing_begin(&pacing, now, 0), drawn = now + cost(now - A_YEAR, random);
        pacing_drawn(&pacing, now + 0.001);
        pacing.early = drawn < pacing_early_time(&pacing);
        now = ceil(fmax(drawn, pacing_commit_time(&pacing)) / period) * period;
        pacing_flipped(&pacing, now, true);
        outcome.changes += extra != pacing.governor.extra;
        outcome.uneven += fabs(now - target) > period / 2;
    }
    outcome.uneven /= (double)pacing.frames;
    outcome.fps = pacing_frame_rate(&pacing, pacing.last_flip);
    assert_int_equal(isnan(pacing_slowed_to(&pacing)), outcome.fps > max_fps - 4);
    return outcome;
}

static double just_missing(double seconds G_GNUC_UNUSED, GRand *random)
{
    return g_rand_double_range(random, 0.013, 0.0175);
}

static double far_too_slow(double seconds G_GNUC_UNUSED, GRand *random)
{
    return g_rand_double_range(random, 0.030, 0.045);
}

static double rarely_missing(double seconds G_GNUC_UNUSED, GRand *random)
{
    return g_rand_int_range(random, 0, 50) ? 0.01 : 0.02;
}

static double slow_fades(double seconds, GRand *random G_GNUC_UNUSED)
{
    return fmod(seconds, 12) < 0.6 ? 0.02 : 0.01;
}

static double hot_for_a_while(double seconds, GRand *random G_GNUC_UNUSED)
{
    return seconds > 100 && seconds < 700 ? 0.04 : 0.01;
}

static double one_heavy_card(double seconds, GRand *random G_GNUC_UNUSED)
{
    return fmod(seconds, 60) < 12 ? 0.02 : 0.01;
}

static void it_finds_an_even_rate_and_does_not_hunt(G_GNUC_UNUSED void **state)
{
    static const struct {
        double (*cost)(double seconds, GRand *random);
        double max_fps, fps;
        int changes;
        double uneven;
    } cases[] = {
        {just_missing, 60, 30, 1, 0.001},    {just_missing, 30, 30, 1, 0.001},
        {just_missing, 10, 10, 1, 0.002},    {far_too_slow, 60, 20, 2, 0.001},
        {rarely_missing, 60, 60, 0, 0.03},   {slow_fades, 60, 60, 0, 0.03},
        {hot_for_a_while, 60, 60, 4, 0.001}, {one_heavy_card, 60, 30, 3, 0.001},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct levelled outcome = level(cases[i].max_fps, cases[i].cost);
        assert_float_equal(outcome.fps, cases[i].fps, 3);
        assert_int_equal(outcome.changes, cases[i].changes);
        assert_true(outcome.uneven < cases[i].uneven);
    }
}

static void at_rest_it_sleeps_until_a_frame_before_the_next_change(G_GNUC_UNUSED void **state)
{
    struct pacing pacing = {0};
    pacing_set_rate(&pacing, 50, 60);
    pacing_flipped(&pacing, 100, true);
    assert_true(isinf(pacing_wake_time(&pacing, 101, INFINITY)));
    assert_float_equal(pacing_wake_time(&pacing, 101, 110.01), 110, 1e-4);
    assert_float_equal(pacing_begin(&pacing, 110.001, 110.01), 110.02, 1e-4);
    /* A step that drew nothing still uses up its refresh; a touch later on is answered at once. */
    assert_float_equal(pacing_wake_time(&pacing, 110.002, 0), 110.02, 1e-4);
    assert_true(pacing_wake_time(&pacing, 120.013, 0) == 120.013);
}

static void remedies_come_in_order_and_soon(G_GNUC_UNUSED void **state)
{
    int level = 0;
    struct recovery_step step = recovery_next_step(&level, REMEDY_RETRY, REMEDY_EXIT);
    assert_int_equal(step.remedy, REMEDY_RETRY);
    for (int tries = 0; tries < 20; tries++) {
        struct recovery_step next = recovery_next_step(&level, REMEDY_RETRY, REMEDY_EXIT);
        assert_in_range(next.remedy, step.remedy, step.remedy + 1);
        assert_true(next.delay <= 2);
        step = next;
    }
    assert_int_equal(step.remedy, REMEDY_EXIT);

    level = 0;
    assert_int_equal(recovery_next_step(&level, REMEDY_REOPEN, REMEDY_EXIT).remedy, REMEDY_REOPEN);
    for (int tries = 0; tries < 20; tries++)
        step = recovery_next_step(&level, REMEDY_MODESET, REMEDY_MODESET);
    assert_int_equal(step.remedy, REMEDY_MODESET);
    assert_true(step.delay >= 1);
}

static void a_device_drives_the_named_then_the_built_in_then_the_first(G_GNUC_UNUSED void **state)
{
    const struct screen_status screens[] = {
        {.name = "HDMI-A-1", .state = SCREEN_STATE_UNPLUGGED},
        {.name = "HDMI-A-2", .state = SCREEN_STATE_ON},
        {.name = "eDP-1", .state = SCREEN_STATE_OFF, .built_in = true},
    };
    static const struct {
        const char *configured, *from_udev;
        int count, chosen;
    } cases[] = {
        {NULL, NULL, 3, 2},       {NULL, NULL, 2, 1},          {NULL, NULL, 1, -1},
        {NULL, "HDMI-A-2", 3, 1}, {NULL, "HDMI-A-1", 3, 0},    {NULL, "DSI-1", 3, 2},
        {"DSI-1", NULL, 3, -1},   {"hdmi-a-2", "eDP-1", 3, 1},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(
            routing_choose_screen(cases[i].configured, cases[i].from_udev, screens, cases[i].count),
            cases[i].chosen);
}

static void a_panel_turns_as_libinputs_matrices_do_and_then_flips(G_GNUC_UNUSED void **state)
{
    static const struct {
        int rotate, flip;
        struct point placed;
    } cases[] = {
        {0, FLIP_NONE, {0.1f, 0.3f}},   {90, FLIP_NONE, {0.7f, 0.1f}},
        {180, FLIP_NONE, {0.9f, 0.7f}}, {270, FLIP_NONE, {0.3f, 0.9f}},
        {0, FLIP_X, {0.9f, 0.3f}},      {0, FLIP_XY, {0.9f, 0.7f}},
        {90, FLIP_Y, {0.7f, 0.9f}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const struct input_config config = {.rotate = cases[i].rotate, .flip = cases[i].flip};
        struct point placed = routing_place(&config, (struct point){0.1f, 0.3f});
        assert_true(point_distance(placed, cases[i].placed) < 1e-6f);
    }
}

static int log_many(struct log_limit *limit, bool alike, double now)
{
    int written = 0;
    for (int i = 0; i < 10 * LOG_LINES; i++) {
        g_autofree char *message = g_strdup_printf("error %d", alike ? -1 : i);
        g_autofree char *line = log_limit_apply(limit, message, now);
        written += line != NULL;
    }
    return written;
}

static void the_log_limits_repeats_and_says_what_it_left_out(G_GNUC_UNUSED void **state)
{
    struct log_limit limit;
    log_limit_init(&limit);
    assert_int_equal(log_many(&limit, true, 1), LOG_REPEATS);
    g_autofree char *other = log_limit_apply(&limit, "100% new", 2);
    assert_string_equal(other, "100% new");
    assert_int_equal(log_many(&limit, false, 3), LOG_LINES - LOG_REPEATS - 1);
    g_autofree char *later = log_limit_apply(&limit, "error -1", 1 + LOG_PERIOD_SECONDS);
    assert_string_equal(later, "error -1 (9501 earlier messages were left out)");
    log_limit_finish(&limit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_an_even_rate_and_does_not_hunt),
        cmocka_unit_test(frames_are_drawn_for_the_moment_that_they_are_seen),
        cmocka_unit_test(a_display_without_vblank_is_paced_all_the_same),
        cmocka_unit_test(at_rest_it_sleeps_until_a_frame_before_the_next_change),
        cmocka_unit_test(remedies_come_in_order_and_soon),
        cmocka_unit_test(a_device_drives_the_named_then_the_built_in_then_the_first),
        cmocka_unit_test(a_panel_turns_as_libinputs_matrices_do_and_then_flips),
        cmocka_unit_test(the_log_limits_repeats_and_says_what_it_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
