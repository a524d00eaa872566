/* Real files, changed in the ways that editors and deployment tools change them. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "app/reload/reloader.h"
#include "app/usb/protocol.h"
#include "app/values/setter.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/pictures.h"
#include "tests/support/usage.h"

#define CARD(name) "[card " name "]\ntext = scanline\n"
#define PICTURE(path) "[card picture]\neffect = brick-reveal\npicture = " path "\n"

static const double QUIET_SECONDS = 0.1;
enum { PATIENCE_SECONDS = 30 };

struct sign {
    struct reloader *reloader;
    const struct loaded *loaded;
    unsigned events; /* new configs and changes of files */
    unsigned answers;
    int errors_told;
    char failure[128]; /* of the last value that was set */
};

static void on_files_changed(void *sign)
{
    ((struct sign *)sign)->events++;
}

static void on_adopted(const struct config *old G_GNUC_UNUSED, void *sign)
{
    on_files_changed(sign);
}

static void on_start_checked(const GPtrArray *findings, void *sign)
{
    ((struct sign *)sign)->errors_told = finding_list_count(findings, SEVERITY_ERROR);
}

static gboolean tick(void *data G_GNUC_UNUSED)
{
    return G_SOURCE_CONTINUE;
}

static bool run_until(bool (*met)(const struct sign *, const char *), const struct sign *sign,
                      const char *text, double seconds)
{
    gint64 deadline = g_get_monotonic_time() + seconds * G_USEC_PER_SEC;
    guint ticker = g_timeout_add(10, tick, NULL);
    while (!(met && met(sign, text)) && g_get_monotonic_time() < deadline)
        g_main_context_iteration(NULL, TRUE);
    g_source_remove(ticker);
    return met && met(sign, text);
}

static bool complains(const struct sign *sign, const char *cause)
{
    g_autoptr(GPtrArray) list = reloader_findings(sign->reloader);
    g_autofree char *findings = configs_findings(&(struct config){.findings = list});
    return strstr(findings, cause);
}

static bool has_stopped_complaining(const struct sign *sign, const char *cause)
{
    return !complains(sign, cause);
}

static bool plays(const struct sign *sign, const char *card)
{
    return !sign->loaded->refused && config_card(sign->loaded->playing, card);
}

static bool has_reloaded(const struct sign *sign, const char *text G_GNUC_UNUSED)
{
    return sign->events > 0;
}

#define await(met, sign, text) assert_true(run_until(met, sign, text, PATIENCE_SECONDS))

/* Lets any late echo of the last change pass, so that the next reload has only one cause. */
static void settle(struct sign *sign)
{
    do {
        sign->events = 0;
        run_until(NULL, sign, NULL, 2 * QUIET_SECONDS);
    } while (sign->events > 0 || usage_jobs() > 0);
}

static void start_with(struct sign *sign, struct reloader_setup setup)
{
    setup.quiet_seconds = QUIET_SECONDS;
    setup.adopted = on_adopted;
    setup.files_changed = setup.stick_changed = on_files_changed;
    setup.start_checked = on_start_checked;
    setup.data = sign;
    *sign = (struct sign){.reloader = reloader_create(&setup)};
    sign->loaded = reloader_loaded(sign->reloader);
    reloader_allow_checks(sign->reloader);
    settle(sign);
}

static void start(struct sign *sign, const char *path, const char *const *places)
{
    start_with(sign, (struct reloader_setup){.choice = {(char *)path, .places = places}});
}

static void stop(struct sign *sign)
{
    settle(sign);
    reloader_destroy(sign->reloader);
}

static void overwrite(const char *path, const char *text)
{
    FILE *file = fopen(path, "we");
    g_assert_nonnull(file);
    fputs(text, file);
    assert_int_equal(fclose(file), 0);
}

static void paint(const char *path)
{
    cairo_surface_t *picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 8, 8);
    assert_int_equal(cairo_surface_write_to_png(picture, path), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(picture);
}

static void relink(struct album *album, const char *name, const char *target)
{
    assert_int_equal(symlink(target, album_path(album, "new-link")), 0);
    assert_int_equal(rename(album_path(album, "new-link"), album_path(album, name)), 0);
}

static void edits_and_renames_are_taken(void **state)
{
    struct album *album = *state;
    const char *path = album_write(album, "a.ini", CARD("first"), -1);
    struct sign sign;
    start(&sign, path, NULL);
    gint64 before = g_get_monotonic_time();
    overwrite(path, CARD("edited"));
    await(plays, &sign, "edited");
    assert_true(g_get_monotonic_time() - before >= QUIET_SECONDS * G_USEC_PER_SEC);
    settle(&sign);
    assert_int_equal(rename(album_write(album, ".a.ini.x", CARD("renamed"), -1), path), 0);
    await(plays, &sign, "renamed");
    settle(&sign);
    album_write(album, "neighbour", "", 0);
    assert_false(run_until(has_reloaded, &sign, NULL, 3 * QUIET_SECONDS));
    stop(&sign);
}

static void links_and_swapped_folders_are_followed(void **state)
{
    struct album *album = *state;
    static const char *const folders[] = {"one", "two", "three"};
    for (size_t i = 0; i < G_N_ELEMENTS(folders); i++)
        assert_int_equal(g_mkdir(album_path(album, folders[i]), 0755), 0);
    album_write(album, "one/a.ini", CARD("one"), -1);
    album_write(album, "two/a.ini", CARD("two"), -1);
    album_write(album, "three/a.ini", CARD("three"), -1);
    relink(album, "current", "one");
    relink(album, "a.ini", "current/a.ini");
    struct sign sign;
    start(&sign, album_path(album, "a.ini"), NULL);

    overwrite(album_path(album, "one/a.ini"), CARD("target"));
    await(plays, &sign, "target");
    settle(&sign);
    relink(album, "current", "two");
    await(plays, &sign, "two");
    settle(&sign);
    assert_int_equal(rename(album_path(album, "two"), album_path(album, "old")), 0);
    assert_int_equal(rename(album_path(album, "three"), album_path(album, "two")), 0);
    await(plays, &sign, "three");
    settle(&sign);
    overwrite(album_path(album, "two/a.ini"), CARD("swapped"));
    await(plays, &sign, "swapped");
    stop(&sign);
}

static void bad_empty_and_vanished_files_are_refused(void **state)
{
    struct album *album = *state;
    const char *places[] = {album_path(album, "boot/a.ini"),
                            album_write(album, "etc.ini", CARD("etc"), -1), NULL};
    struct sign sign;
    start(&sign, NULL, places);
    assert_int_equal(g_mkdir(album_path(album, "boot"), 0755), 0);
    overwrite(places[0], CARD("good"));
    await(plays, &sign, "good");

    overwrite(places[0], CARD("other") "size = huge");
    await(complains, &sign, "a.ini:3: size");
    overwrite(places[0], "\r\n");
    await(complains, &sign, "the file is empty");
    assert_int_equal(g_unlink(places[0]), 0);
    await(complains, &sign, "No such file");
    assert_non_null(config_card(sign.loaded->playing, "good"));
    overwrite(places[0], CARD("back"));
    await(plays, &sign, "back");
    stop(&sign);
}

static void a_folder_is_followed_from_missing_to_working(void **state)
{
    struct album *album = *state;
    const char *path = album_write(album, "a.ini", CARD("first"), -1);
    struct sign sign;
    start(&sign, path, NULL);
    overwrite(path, PICTURE("photos"));
    await(complains, &sign, "No such file");
    assert_true(plays(&sign, "picture"));
    assert_int_equal(sign.errors_told, 0);
    settle(&sign);
    assert_int_equal(g_mkdir(album_path(album, "photos"), 0755), 0);
    await(complains, &sign, "no picture");
    settle(&sign);
    paint(album_path(album, "photos/1.png"));
    await(has_stopped_complaining, &sign, "no picture");
    settle(&sign);
    overwrite(album_path(album, "photos/.sync-state"), "hidden");
    overwrite(album_path(album, "photos/sync.log"), "no picture");
    assert_false(run_until(has_reloaded, &sign, NULL, 3 * QUIET_SECONDS));
    paint(album_path(album, "photos/1.png"));
    await(has_reloaded, &sign, NULL);
    stop(&sign);
}

static void a_notice_alone_gives_way_to_a_less_bad_file(void **state)
{
    struct album *album = *state;
    const char *path = album_write(album, "a.ini", CARD("a") "txet = a\n", -1);
    struct sign sign;
    start(&sign, path, NULL);
    overwrite(path, CARD("a") CARD("b") "txet = b\n");
    await(plays, &sign, "a");
    overwrite(path, CARD("a") "txte = a\n");
    await(complains, &sign, "txte");
    assert_non_null(config_card(sign.loaded->playing, "a"));
    stop(&sign);
}

static void a_picture_missing_at_the_start_is_told_until_it_comes(void **state)
{
    struct sign sign;
    start(&sign, album_write(*state, "a.ini", CARD("a") PICTURE("gone.png"), -1), NULL);
    await(complains, &sign, "gone.png");
    assert_int_equal(sign.errors_told, 1);
    paint(album_path(*state, "gone.png"));
    await(has_stopped_complaining, &sign, "gone.png");
    assert_int_equal(sign.errors_told, 0);
    stop(&sign);
}

static void count_answer(const char *outcome, void *sign)
{
    assert_contains(outcome, "reloaded");
    ((struct sign *)sign)->answers++;
}

static void requests_share_a_reload_that_follows_them(void **state)
{
    struct sign sign;
    start(&sign, album_write(*state, "a.ini", CARD("a"), -1), NULL);
    for (int i = 0; i < 1000; i++)
        reloader_request(sign.reloader, count_answer, &sign);
    while (sign.answers < 1000)
        g_main_context_iteration(NULL, TRUE);
    assert_int_equal(sign.events, 2);
    stop(&sign);
    assert_int_equal(sign.answers, 1000);
}

/* Both configs are given as text. The stick's card is called "stick". */
static void start_behind_stick(struct sign *sign, struct album *album, const char *own,
                               const char *stick)
{
    assert_int_equal(g_mkdir(album_path(album, "stick"), 0700), 0);
    album_write(album, "stick/vitrine.ini", stick, -1);
    start_with(sign,
               (struct reloader_setup){.choice.path = (char *)album_write(album, "a.ini", own, -1),
                                       .stick_folder = album_path(album, "stick"),
                                       .stick_report_path =
                                           album_write(album, "report", USB_MOUNTED " 1\n", -1)});
    await(plays, sign, "stick");
}

static void the_signs_own_files_are_checked_behind_a_stick(void **state)
{
    struct sign sign;
    start_behind_stick(&sign, *state, "[usb]\nplay = yes\n" PICTURE("late.png"), CARD("stick"));
    await(complains, &sign, "late.png");
    paint(album_path(*state, "late.png"));
    await(has_stopped_complaining, &sign, "late.png");
    assert_true(plays(&sign, "stick"));
    stop(&sign);
}

static void on_set(const char *failure, void *data)
{
    struct sign *sign = data;
    g_strlcpy(sign->failure, failure ?: "", sizeof sign->failure);
    sign->answers++;
}

static const char *set(struct sign *sign, struct setter *setter, const char *name, const char *text)
{
    sign->answers = 0;
    setter_request(setter, name, text, on_set, sign);
    while (!sign->answers)
        g_main_context_iteration(NULL, TRUE);
    return sign->failure;
}

static void a_value_must_fit_both_the_signs_cards_and_the_sticks(void **state)
{
    struct sign sign;
    start_behind_stick(
        &sign, *state,
        "[usb]\nplay = yes\n[values]\na =\nb =\nc =\n[card own]\nqr = {a}{a}{a}{a}{a}{a}{b}{c}",
        "[values]\na =\nb =\n[card stick]\nqr = {b}{b}{b}{b}{b}{b}{a}!");
    struct values values;
    values_init(&values, NULL);
    struct setter *setter = setter_create(&values, sign.loaded);
    g_autofree char *longest = g_strnfill(CONFIG_MAX_VALUE_CHARACTERS, 'x');
    assert_contains(set(&sign, setter, "a", longest), "[card own] is past the limit");
    assert_contains(set(&sign, setter, "b", longest), "[card stick] is past the limit");
    assert_string_equal(set(&sign, setter, "c", longest), "");
    assert_int_equal(g_hash_table_size(values.set), 1);
    setter_destroy(setter);
    values_finish(&values);
    stop(&sign);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        album_test(edits_and_renames_are_taken),
        album_test(links_and_swapped_folders_are_followed),
        album_test(bad_empty_and_vanished_files_are_refused),
        album_test(a_folder_is_followed_from_missing_to_working),
        album_test(a_notice_alone_gives_way_to_a_less_bad_file),
        album_test(a_picture_missing_at_the_start_is_told_until_it_comes),
        album_test(requests_share_a_reload_that_follows_them),
        album_test(the_signs_own_files_are_checked_behind_a_stick),
        album_test(a_value_must_fit_both_the_signs_cards_and_the_sticks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
