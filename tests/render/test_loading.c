/* What slow pictures, the cache and a failing GPU do to the show. */
#include <stdio.h>

#include "base/clock.h"
#include "effects/brick-reveal/art/lake.h"
#include "tests/support/expect.h"
#include "tests/support/hard_pictures.h"
#include "tests/support/show.h"
#include "tests/support/usage.h"

#define PLAYLIST NO_VIRTUAL_CURSOR "[playlist]\nseconds = 4\ntransition_seconds = 0\n"
#define WORDS(name) "[card " name "]\neffect = pixel-scan\ntext = " name "\n"
#define PICTURE(name)                                                                              \
    "[card " name "]\neffect = brick-reveal\nstyles = plain\npicture = @/" name ".svg\n"

/* The linker routes these calls through here, and they carry no context. */
static struct {
    int lakes;              /* painted so far */
    int shaders;            /* compiled so far */
    int largest_texture;    /* in pixels; 0 for any */
    const char *bad_shader; /* a part of its source, or NULL */
} seen;

cairo_surface_t *real_lake_paint(int width, int height) __asm__("__real_lake_paint");
cairo_surface_t *count_lake(int width, int height) __asm__("__wrap_lake_paint");
void real_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                  GLsizei height) __asm__("__real_glTexStorage2D");
void limit_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width,
                   GLsizei height) __asm__("__wrap_glTexStorage2D");
void real_source(GLuint shader, GLsizei count, const char *const *text,
                 const GLint *length) __asm__("__real_glShaderSource");
void spoil_source(GLuint shader, GLsizei count, const char *const *text,
                  const GLint *length) __asm__("__wrap_glShaderSource");

cairo_surface_t *count_lake(int width, int height)
{
    g_atomic_int_inc(&seen.lakes);
    return real_lake_paint(width, height);
}

void limit_storage(GLenum target, GLsizei levels, GLenum format, GLsizei width, GLsizei height)
{
    bool refused = seen.largest_texture && width * height > seen.largest_texture;
    real_storage(target, levels, format, refused ? 1 << 30 : width, height);
}

void spoil_source(GLuint shader, GLsizei count, const char *const *text, const GLint *length)
{
    seen.shaders++;
    bool refused = seen.bad_shader && strstr(*text, seen.bad_shader);
    real_source(shader, count, refused ? (const char *[]){"nonsense"} : text, length);
}

/* An @ in the INI stands for the album's folder. */
static Offline *start(struct wall *wall, struct plan plan)
{
    g_autoptr(GString) ini = g_string_new(plan.ini);
    g_string_replace(ini, "@", wall->album->folder, 0);
    plan.ini = ini->str;
    plan.width = 320;
    plan.height = 180;
    plan.fps = 10;
    return show_start(&wall->gl, plan);
}

static void write_slow(struct wall *wall, const char *name)
{
    g_autofree char *slow = slow_svg();
    album_write(wall->album, name, slow, -1);
}

/* The clock stands still while loads end, but for those that never will. The card must then begin
 * at its time, without the clock moving on. */
static void assert_on_time(Offline *offline, double seconds, const char *card, int endless)
{
    g_autofree char *before = g_strdup(player_status(offline->player).card);
    for (int quiet = 0; quiet<10; quiet = usage_jobs()> endless ? 0 : quiet + 1)
        show_idle(offline);
    assert_string_equal(show_card_at(offline, seconds - 0.1), before);
    offline_step(offline);
    show_await_card(offline, card);
}

static void pictures_that_never_finish_hold_up_no_other_card(void **state)
{
    struct wall *wall = *state;
    write_slow(wall, "slow.svg");
    write_slow(wall, "slower.svg");
    album_write(wall->album, "good.svg", FLAT_SVG("red"), -1);
    struct plan plan = {PLAYLIST WORDS("a") PICTURE("slow") PICTURE("slower") WORDS("b")
                            PICTURE("good"),
                        .threaded = true};
    struct ending slow = {0}, test_card = {0};
    g_autoptr(Offline) offline = start(wall, plan);
    show_await_card(offline, "a");
    assert_on_time(offline, 4, "b", 2);
    assert_on_time(offline, 8, "good", 2);
    show_command(offline, COMMAND_SHOW, "slow", &slow);
    assert_on_time(offline, 12, "a", 2);
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "[card slow]: its files are taking long to load");
    assert_on_time(offline, 16, "b", 2);

    offline->host.state->test_card = true;
    show_command(offline, COMMAND_SETTLE, NULL, &test_card);
    show_await_card(offline, "test-card");
    assert_true(test_card.calls == 1 && slow.calls == 1 && *slow.failure);
    /* Nobody wants them any more, so their helpers are killed. */
    for (int tries = 0; usage_jobs() > 0; tries++)
        assert_in_range(tries, 0, 5000);
}

static void a_picture_past_its_time_is_named_once_and_not_tried_again(void **state)
{
    struct wall *wall = *state;
    write_slow(wall, "slow.svg");
    g_autoptr(Files) files = files_create(&(struct files_setup){.limits = {1, G_MAXINT64}});
    g_autoptr(Offline) offline =
        start(wall, (struct plan){PLAYLIST WORDS("a") PICTURE("slow") WORDS("b"), .files = files});
    assert_string_equal(show_card_at(offline, 4), "b");
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "slow.svg: gave up after 1 second");
    assert_string_equal(show_card_at(offline, 200), "a");
    assert_int_equal(g_string_replace(wall->log, "slow.svg", "", 0), 1);
}

static void the_screen_is_left_alone_until_the_first_card_is_ready(void **state)
{
    g_autoptr(Offline) offline =
        start(*state, (struct plan){PLAYLIST WORDS("a") WORDS("b"), .threaded = true});
    assert_false(offline_step(offline));
    assert_false(player_status(offline->player).has_picture);
    show_await_card(offline, "a");
    /* The main loop is not run, so the next card is late. */
    assert_string_equal(show_card_at(offline, 6), "a");
    show_await_card(offline, "b");
}

static void in_sync_a_slow_card_comes_late_rather_than_never(void **state)
{
    struct plan plan = {PLAYLIST "sync = yes\n" WORDS("a") WORDS("b") WORDS("c"),
                        .date = "2027-03-01 10:00", .threaded = true};
    g_autoptr(Offline) offline = start(*state, plan);
    assert_string_equal(show_card_at(offline, 5), "none");
    show_await_card(offline, "b");
    assert_on_time(offline, 8, "c", 0);
}

static void an_unchanged_card_is_prepared_once(void **state)
{
    seen.lakes = 0;
    g_autoptr(Offline) offline = start(*state, (struct plan){.ini = PLAYLIST LAKE_CARD WORDS("a")});
    show_step_to(offline, 21);
    show_reload(offline, PLAYLIST WORDS("a") WORDS("b") LAKE_CARD "seconds = 2\n");
    show_step_to(offline, 50);
    assert_int_equal(seen.lakes, 1);
    show_reload(offline, PLAYLIST LAKE_CARD "ground = red\n");
    show_step_to(offline, 70);
    assert_int_equal(seen.lakes, 2);

    g_autoptr(Offline) small =
        start(*state, (struct plan){PLAYLIST LAKE_CARD WORDS("a"), .cache_bytes = 100000});
    show_step_to(small, 17);
    assert_int_equal(seen.lakes, 5);
}

static void a_refused_shader_costs_only_the_cards_that_use_it(void **state)
{
    seen.bad_shader = "smooth_union";
    g_autoptr(Offline) offline = start(*state, (struct plan){.ini = PLAYLIST LAKE_CARD WORDS("a")});
    assert_true(show_play(offline, 9) > 0);
    assert_string_equal(show_card_at(offline, 9), "a");
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "[card lake]: the GPU's driver refused the patch edge shader");
    seen.bad_shader = NULL;
    assert_string_equal(show_card_at(offline, 16), "lake");
    assert_true(offline_check(offline, NULL));
}

static void the_first_card_shows_before_other_shaders_and_waits_for_them(void **state)
{
    g_autoptr(Offline) offline = start(
        *state, (struct plan){"[playlist]\nseconds = 4\n" LAKE_CARD WORDS("a"), .threaded = true});
    seen.shaders = 0;
    show_await_card(offline, "lake");
    assert_true(offline_draw(offline, NULL));
    int for_first_frame = seen.shaders;
    assert_in_range(for_first_frame, 1, 10);
    g_autoptr(Frame) first = offline_read(offline);
    for (int frame = 0; frame < 2; frame++) {
        offline->frame += 100; /* as if compiling took ten seconds */
        offline_step(offline);
        assert_true(offline_draw(offline, NULL));
    }
    g_autoptr(Frame) third = offline_read(offline);
    assert_int_equal(frame_difference(first, third, 8).count, 0);
    int all = seen.shaders;
    assert_true(all > 3 * for_first_frame);
    show_play(offline, offline_seconds(offline) + 3.5);
    assert_string_equal(player_status(offline->player).card, "lake");
    show_play(offline, offline_seconds(offline) + 0.7);
    show_await_card(offline, "a");
    show_play(offline, offline_seconds(offline) + 3);
    assert_int_equal(seen.shaders, all);
}

static void a_shader_that_is_refused_after_the_first_frame_costs_only_its_card(void **state)
{
    seen.bad_shader = "smooth_union";
    g_autoptr(Offline) offline =
        start(*state, (struct plan){PLAYLIST LAKE_CARD WORDS("a"), .threaded = true});
    show_await_card(offline, "lake");
    for (int frame = 0; frame < 2; frame++) {
        assert_true(offline_draw(offline, NULL));
        offline_step(offline);
    }
    show_await_card(offline, "a");
    assert_true(offline_draw(offline, NULL));
    show_play(offline, 5);
    for (double deadline = clock_seconds() + 20; offline_check(offline, NULL); show_idle(offline))
        assert_true(clock_seconds() < deadline);
    assert_string_equal(player_status(offline->player).card, "a");
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "refused the patch edge shader");
    seen.bad_shader = NULL;
}

static void failed_allocations_are_noticed_and_outlasted(void **state)
{
    struct wall *wall = *state;
    g_autoptr(Offline) offline = start(wall, (struct plan){.ini = PLAYLIST WORDS("a") LAKE_CARD});
    show_play(offline, 1);
    seen.largest_texture = 100 * 100;
    assert_string_equal(show_card_at(offline, 5), "a");
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "[card lake]: the GPU");

    /* The compositor's own targets, and then the test card. */
    offline->setup.width = 300;
    player_configure(offline->player, &offline->setup);
    offline_step(offline);
    assert_false(offline_draw(offline, NULL));
    struct ending test_card = {0};
    offline->host.state->test_card = true;
    show_command(offline, COMMAND_SETTLE, NULL, &test_card);
    offline_step(offline);
    assert_contains(test_card.failure, "the GPU");

    seen.largest_texture = 0;
    assert_true(show_play(offline, 30) > 0);
    assert_true(offline_check(offline, NULL));
    g_autoptr(Frame) frame = show_frame(offline, 30);
    assert_true(frame_other_than(frame, 0, 40).count > 300 * 180 / 2);
}

#define POSTER(name) PICTURE(name) "tile = screen\n"

static uint32_t middle_at(Offline *offline, double seconds)
{
    g_autoptr(Frame) frame = show_frame(offline, seconds);
    return picture_pixel(frame, 160, 90);
}

static void a_lone_poster_follows_its_file_without_events(void **state)
{
    struct wall *wall = *state;
    album_write(wall->album, "p.svg", FLAT_SVG("red"), -1);
    g_autoptr(Offline) offline = start(wall, (struct plan){.ini = PLAYLIST POSTER("p")});
    assert_int_equal(middle_at(offline, 1), 0xff0000);
    album_write(wall->album, "p.svg", FLAT_SVG("blue"), -1);
    assert_int_equal(middle_at(offline, 5), 0x0000ff);

    album_write(wall->album, "p.svg", "<svg half", -1);
    assert_string_equal(show_card_at(offline, 20), "p");
    assert_int_equal(remove(album_path(wall->album, "p.svg")), 0);
    player_recheck_files(offline->player);
    assert_string_equal(show_card_at(offline, 21), "none");
}

static void a_lone_still_in_sync_settles_after_the_clock_steps_back(void **state)
{
    g_autoptr(Offline) offline =
        start(*state, (struct plan){.ini = PLAYLIST "sync = yes\nreduced_motion = yes\n" WORDS("a"),
                                    .date = "2027-03-01 10:00"});
    struct ending ending = {0};
    show_step_to(offline, 1);
    offline->date -= 3600;
    show_command(offline, COMMAND_SETTLE, NULL, &ending);
    show_step_to(offline, 2);
    assert_int_equal(ending.calls, 1);
}

static void waiting_for_a_card_that_is_not_due_takes_no_steps(void **state)
{
    write_slow(*state, "slow.svg");
    g_autoptr(Offline) offline =
        start(*state, (struct plan){.ini = PLAYLIST PICTURE("slow") "until = 2020-01-01\n",
                                    .date = "2027-03-01 10:00",
                                    .threaded = true});
    struct ending ending = {0};
    show_command(offline, COMMAND_SHOW, "slow", &ending);
    show_step_to(offline, 1);
    assert_true(offline->change.due > 10);
    player_fail_commands(offline->player, "the test is over");
}

static void a_change_of_files_makes_no_ready_card_late(void **state)
{
    struct wall *wall = *state;
    album_write(wall->album, "good.svg", FLAT_SVG("red"), -1);
    g_autoptr(Offline) offline = start(
        wall, (struct plan){.ini = PLAYLIST WORDS("a") "seconds = 20\n" PICTURE("good") WORDS("b"),
                            .threaded = true});
    show_await_card(offline, "a");
    for (int quiet = 0; quiet < 10; quiet = usage_jobs() ? 0 : quiet + 1)
        show_idle(offline);
    show_step_to(offline, 19.9);
    player_recheck_files(offline->player);
    offline_step(offline);
    g_autofree char *problems = show_problems(offline);
    assert_string_equal(problems, "");
    show_await_card(offline, "good");
}

static void a_card_comes_though_files_change_faster_than_it_is_looked_up(void **state)
{
    struct wall *wall = *state;
    album_write(wall->album, "good.svg", FLAT_SVG("red"), -1);
    g_autoptr(Offline) offline =
        start(wall, (struct plan){.ini = PICTURE("good"), .threaded = true});
    for (int changes = 0; !player_status(offline->player).card; changes++) {
        assert_in_range(changes, 0, 10000);
        player_recheck_files(offline->player);
        show_idle(offline);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wall_test(pictures_that_never_finish_hold_up_no_other_card),
        wall_test(a_picture_past_its_time_is_named_once_and_not_tried_again),
        wall_test(the_screen_is_left_alone_until_the_first_card_is_ready),
        wall_test(in_sync_a_slow_card_comes_late_rather_than_never),
        wall_test(a_lone_poster_follows_its_file_without_events),
        wall_test(a_lone_still_in_sync_settles_after_the_clock_steps_back),
        wall_test(waiting_for_a_card_that_is_not_due_takes_no_steps),
        wall_test(a_change_of_files_makes_no_ready_card_late),
        wall_test(a_card_comes_though_files_change_faster_than_it_is_looked_up),
        wall_test(an_unchanged_card_is_prepared_once),
        wall_test(the_first_card_shows_before_other_shaders_and_waits_for_them),
        wall_test(a_shader_that_is_refused_after_the_first_frame_costs_only_its_card),
        wall_test(a_refused_shader_costs_only_the_cards_that_use_it),
        wall_test(failed_allocations_are_noticed_and_outlasted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
