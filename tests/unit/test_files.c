/* The helpers that read an owner's files: their limits, what they inherit, and who waits for whom.
 */
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/wait.h>

#include "base/clock.h"
#include "base/memory.h"
#include "effects/text/text.h"
#include "files/pictures.h"
#include "files/queue.h"
#include "tests/support/expect.h"
#include "tests/support/hard_pictures.h"
#include "tests/support/pictures.h"

static const struct picture_request SMALL = {.width = 64, .height = 64};

/* The cause of its failure, or "". Free it. */
static char *try_decoding(struct files *files, const char *path, GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) listing = files_list(files, path, NULL, &error);
    if (listing)
        cairo_surface_destroy(
            picture_decode(files, (struct file *)listing->data, &SMALL, cancellable, &error));
    return g_strdup(error ? error->message : "");
}

static void assert_decoding(struct files *files, const char *path, const char *cause)
{
    g_autofree char *found = try_decoding(files, path, NULL);
    assert_contains(found, cause);
    assert_int_equal(!*found, !*cause);
}

static void a_picture_is_held_to_the_memory_limit(void **state)
{
    g_autofree char *hungry = hungry_svg(9000);
    g_autoptr(Files) files = files_create(&(struct files_setup){.limits = {30, 150 * MEBIBYTE}});
    assert_decoding(files, album_write(*state, "a.svg", hungry, -1),
                    "a.svg: it needs more than the 150 MiB of memory");
    assert_decoding(files, album_write(*state, "a.svg", FLAT_SVG("red"), -1), "");
    assert_in_range(child_usual_limits().bytes, 1, memory_total() / 2);
}

static void a_check_blames_only_the_picture_that_is_slow(void **state)
{
    struct album *album = *state;
    g_autofree char *slow = slow_svg();
    album_write(album, "1.svg", FLAT_SVG("red"), -1);
    album_write(album, "2.svg", slow, -1);
    album_write(album, "3.svg", FLAT_SVG("red"), -1);
    g_autoptr(Files) files = files_create(&(struct files_setup){.limits = {3, G_MAXINT64}});
    g_autoptr(GArray) listing = files_list(files, album->folder, NULL, NULL);
    assert_true(pictures_check(files, listing, true, NULL, NULL));
    for (int i = 0; i < 3; i++)
        assert_int_equal(picture_is_bad(files, &g_array_index(listing, struct file, i), NULL),
                         i == 1);

    /* No helper runs for it again, so its file isn't even opened. */
    assert_int_equal(g_remove(album_path(album, "2.svg")), 0);
    g_autoptr(GError) error = NULL;
    assert_null(
        picture_decode(files, &g_array_index(listing, struct file, 1), &SMALL, NULL, &error));
    assert_contains(error->message, "2.svg: gave up after 3 seconds");
    pictures_try_again(files, false);
    assert_true(picture_is_bad(files, &g_array_index(listing, struct file, 1), NULL));
    pictures_try_again(files, true);
    assert_false(picture_is_bad(files, &g_array_index(listing, struct file, 1), NULL));
}

struct attempt {
    struct files *files;
    const char *path;
    GCancellable *cancellable;
    GAsyncQueue *causes;
};

static void *attempt_decoding(void *data)
{
    const struct attempt *attempt = data;
    g_async_queue_push(attempt->causes,
                       try_decoding(attempt->files, attempt->path, attempt->cancellable));
    return NULL;
}

static void helpers_that_each_keep_the_limit_cannot_fill_the_machine_together(void **state)
{
    /* Each holds 137 MiB of pixels for as long as it is let. */
    g_autofree char *hungry = hungry_svg(6000), *slow = slow_svg();
    hungry[strlen(hungry) - strlen("</svg>")] = '\0';
    g_autofree char *both = g_strconcat(hungry, strchr(slow, '>') + 1, NULL);
    g_autoptr(Files) files = files_create(&(struct files_setup){.limits = {60, 520 * MEBIBYTE}});
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GAsyncQueue) causes = g_async_queue_new_full(g_free);
    struct attempt attempts[6];
    GThread *threads[G_N_ELEMENTS(attempts)];
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        const char name[] = {(char)('a' + i), '\0'};
        attempts[i] =
            (struct attempt){files, album_write(*state, name, both, -1), cancellable, causes};
        threads[i] = g_thread_new(NULL, attempt_decoding, &attempts[i]);
    }
    g_autofree char *first = g_async_queue_pop(causes);
    g_cancellable_cancel(cancellable);
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++)
        g_thread_join(threads[i]);
    assert_contains(first, "no memory for it beside another large picture");
}

/* Of the process that has this file open. */
static long await_reader_of(const char *path)
{
    g_autofree char *command =
        g_strdup_printf("find /proc -maxdepth 3 -path '/proc/[0-9]*/fd/*' -lname %s", path);
    for (double deadline = clock_seconds() + 30; clock_seconds() < deadline;) {
        g_autofree char *found = NULL, *noise = NULL;
        assert_true(g_spawn_command_line_sync(command, &found, &noise, NULL, NULL));
        if (*found)
            return strtol(found + strlen("/proc/"), NULL, 10);
    }
    fail_msg("nobody opened %s", path);
    return 0;
}

static void a_helper_inherits_nothing_and_can_be_cancelled_or_crash(void **state)
{
    int inheritable = open("/dev/zero", O_RDONLY);
    g_autofree char *slow = slow_svg();
    g_autoptr(Files) files = files_create(NULL);
    for (int crash = 0; crash <= 1; crash++) {
        g_autoptr(GCancellable) cancellable = g_cancellable_new();
        g_autoptr(GAsyncQueue) causes = g_async_queue_new();
        struct attempt attempt = {files, album_write(*state, "slow.svg", slow, -1), cancellable,
                                  causes};
        GThread *thread = g_thread_new(NULL, attempt_decoding, &attempt);
        long pid = await_reader_of(attempt.path);
        g_autofree char *same = g_strdup_printf("/proc/%ld/fd/%d", pid, inheritable);
        g_autofree char *target = g_file_read_link(same, NULL);
        assert_string_not_equal(target ?: "", "/dev/zero");
        assert_int_equal(getsid(pid), pid);
        assert_decoding(files, album_write(*state, "quick.svg", FLAT_SVG("red"), -1), "");
        if (crash)
            kill(pid, SIGABRT);
        else
            g_cancellable_cancel(cancellable);
        g_thread_join(thread);
        g_autofree char *cause = g_async_queue_pop(causes);
        assert_contains(cause,
                        crash ? "slow.svg: it crashed vitrine-decode (Aborted)" : "cancelled");
        assert_int_equal(kill(pid, 0), -1);
    }
    close(inheritable);
}

static void no_helper_starts_where_one_is_stuck(void **state G_GNUC_UNUSED)
{
    GPid stuck;
    assert_true(g_spawn_async(NULL, (char *[]){(char *)"sleep", (char *)"60", NULL}, NULL,
                              G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &stuck,
                              NULL));
    struct queue *queue = queue_create();
    queue_leave(queue, queue_enter(queue, LANE_DECODE, "/dead/1.jpg", NULL, NULL), stuck);
    g_autoptr(GError) error = NULL;
    assert_null(queue_enter(queue, LANE_CHECK, "/dead/2.jpg", NULL, &error));
    assert_contains(error->message, "still doesn't answer");
    assert_non_null(queue_enter(queue, LANE_DECODE, "/alive/1.jpg", NULL, NULL));
    kill(stuck, SIGKILL);
    assert_int_equal(waitid(P_PID, stuck, &(siginfo_t){0}, WEXITED | WNOWAIT), 0);
    assert_non_null(queue_enter(queue, LANE_CHECK, "/dead/2.jpg", NULL, NULL));
    queue_destroy(queue);
}

static void accents_in_a_path_may_be_composed_either_way(void **state)
{
    struct album *album = *state;
    g_autoptr(Files) files = files_create(NULL);
    album_write(album, "cafe\u0301", FLAT_SVG("red"), -1);
    album_write(album, "thé vert", FLAT_SVG("red"), -1);
    assert_decoding(files, album_path(album, "café"), "");
    assert_decoding(files, album_path(album, "the\u0301\u00a0vert"), "");
    album_write(album, "9.41\u202fAM", FLAT_SVG("red"), -1);
    assert_decoding(files, album_path(album, "9.41 AM"), "");
}

static int width_in(struct files *files, const char *path)
{
    struct memory_file *copy = files_read(files, path, NULL, NULL);
    assert_int_equal(truncate(path, 0), 0); /* which would be SIGBUS for a mapped font */
    g_autoptr(Fonts) fonts = fonts_open(copy->path, NULL);
    cairo_surface_t *type = text_paint(fonts, &(struct text){.words = "Illicit filling"},
                                       &(struct text_room){60, 2000, 200}, (struct color){0});
    int width = cairo_image_surface_get_width(type);
    cairo_surface_destroy(type);
    memory_file_unref(copy);
    return width;
}

static void a_font_is_copied_into_memory_and_never_taken_for_another(void **state)
{
    const char *const families[] = {"Noto Sans", "Noto Sans:bold", "Noto Sans"};
    int widths[3];
    for (int i = 0; i < 3; i++) {
        g_autoptr(Files) files = files_create(NULL);
        g_autofree char *installed = font_file_of(families[i]), *bytes = NULL;
        gsize length;
        assert_true(g_file_get_contents(installed, &bytes, &length, NULL));
        widths[i] = width_in(files, album_write(*state, "brand.ttf", bytes, (gssize)length));
    }
    assert_true(widths[1] > widths[0] + 10 && widths[2] == widths[0]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        album_test(a_picture_is_held_to_the_memory_limit),
        album_test(helpers_that_each_keep_the_limit_cannot_fill_the_machine_together),
        album_test(a_check_blames_only_the_picture_that_is_slow),
        album_test(a_helper_inherits_nothing_and_can_be_cancelled_or_crash),
        cmocka_unit_test(no_helper_starts_where_one_is_stuck),
        album_test(accents_in_a_path_may_be_composed_either_way),
        album_test(a_font_is_copied_into_memory_and_never_taken_for_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
