/* The socket's two ends, and clients that misbehave. The server runs in the test's own thread, so
 * anything that blocked it would hang the test. */
#include <stdatomic.h>
#include <sys/stat.h>

#include "app/ipc/client.h"
#include "app/ipc/server.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/pictures.h"

static void answer(struct call *call, const struct request *request, void *data G_GNUC_UNUSED)
{
    if (request->command == REQUEST_EVENTS) {
        call_follow(call, request->display);
        return;
    }
    cairo_surface_t *picture = NULL;
    if (request->command == REQUEST_SCREENSHOT) {
        picture = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 1001, 700);
        cairo_t *cairo = cairo_create(picture);
        cairo_set_source_rgb(cairo, 1, 0, 1);
        cairo_rectangle(cairo, 1000, 699, 1, 1);
        cairo_fill(cairo);
        cairo_destroy(cairo);
    }
    g_autoptr(JsonObject) reply = reply_create(true);
    reply_add(reply, "said", request->argument);
    call_answer(call, reply, picture);
    cairo_surface_destroy(picture);
}

static struct server *serve(const char *path, int patience_seconds, GError **error)
{
    return server_create(&(struct server_setup){path, patience_seconds, answer, NULL}, error);
}

struct question {
    const char *path, *line;
    JsonObject *reply;
    cairo_surface_t *picture;
    atomic_bool answered;
};

static void *ask_and_wake(void *data)
{
    struct question *question = data;
    question->reply = client_ask((const char *[]){question->path, NULL}, question->line,
                                 &question->picture, NULL);
    question->answered = true;
    g_main_context_wakeup(NULL);
    return NULL;
}

static void assert_answer(const char *path, const char *line, const char *part)
{
    struct question question = {.path = path, .line = line};
    GThread *client = g_thread_new("client", ask_and_wake, &question);
    while (!question.answered)
        g_main_context_iteration(NULL, TRUE);
    g_thread_join(client);
    assert_non_null(question.reply);
    g_autofree char *text = reply_format(question.reply, false);
    assert_contains(text, part);
    if (question.picture)
        assert_int_equal(picture_pixel(question.picture, 1000, 699), 0xff00ff);
    cairo_surface_destroy(question.picture);
    json_object_unref(question.reply);
}

static GSocket *intrude(const char *path, const char *bytes)
{
    GSocket *socket = client_connect(path, NULL);
    assert_non_null(socket);
    if (*bytes)
        assert_int_equal(g_socket_send(socket, bytes, strlen(bytes), NULL, NULL), strlen(bytes));
    while (g_main_context_iteration(NULL, FALSE))
        continue;
    return socket;
}

static bool is_dropped(GSocket *socket)
{
    return g_socket_condition_check(socket, G_IO_HUP) & G_IO_HUP;
}

static void requests_are_parsed_or_refused(void **state G_GNUC_UNUSED)
{
    struct request request;
    g_autofree char *line = request_format("screen", "HDMI-A-2", "Auto", NULL, NULL);
    assert_true(request_parse(&request, line, strlen(line) - 1, NULL));
    assert_true(request.command == REQUEST_SCREEN && request.position == SWITCH_AUTO);
    assert_string_equal(request.display, "HDMI-A-2");
    static const char *const bad[] = {"",
                                      "reboot",
                                      "show",
                                      "next\t\tx",
                                      "screen\t\tmaybe",
                                      "test-card\t\tauto",
                                      "show\t\t\xff",
                                      "show\t\ta\tb",
                                      "screenshot\t\t/etc/passwd"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(request_parse(&request, bad[i], strlen(bad[i]), NULL));
    assert_null(request_format("show", NULL, "a\nreload", NULL, NULL));
}

static void answers_and_pictures_arrive_whole(void **state)
{
    const char *path = album_path(*state, "run/control");
    mode_t usual = umask(0);
    struct server *server = serve(path, 60, NULL);
    umask(usual);
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & ALLPERMS, 0660);
    assert_answer(path, "show\t\t\"café\" %s\\\n", "[\"\\\"café\\\" %s\\\\\"]");
    assert_answer(path, "screenshot\n", "\"width\":1001");
    assert_answer(path, "reboot\n", "\"ok\":false");
    g_autofree char *endless = g_strnfill(REQUEST_MAX_BYTES, 'x');
    assert_answer(path, endless, "too long");
    server_destroy(server);

    g_autoptr(GError) error = NULL;
    assert_null(client_ask((const char *[]){path, NULL}, "status\n", NULL, &error));
    assert_contains(error->message, "not running");
}

static void rude_clients_hold_little_and_lock_nobody_out(void **state)
{
    const char *path = album_path(*state, "control");
    struct server *server = serve(path, 60, NULL);
    g_autoptr(GPtrArray) deaf = g_ptr_array_new_with_free_func(g_object_unref);
    g_autoptr(GPtrArray) silent = g_ptr_array_new_with_free_func(g_object_unref);
    for (int i = 0; i < 5; i++)
        g_ptr_array_add(deaf, intrude(path, "screenshot\n"));
    for (guint i = 0; i < deaf->len; i++)
        assert_int_equal(is_dropped(deaf->pdata[i]), i < deaf->len - SERVER_MAX_PICTURES);

    for (int i = 0; i < 3 * SERVER_MAX_CLIENTS; i++)
        g_ptr_array_add(silent, intrude(path, i % 2 ? "stat" : ""));
    for (guint i = 0; i < silent->len; i++)
        assert_int_equal(is_dropped(silent->pdata[i]), i < silent->len - SERVER_MAX_CLIENTS);

    g_object_unref(intrude(path, "screenshot\n")); /* and is gone while it is being written */
    assert_answer(path, "status\n", "\"ok\":true");
    server_destroy(server);
}

static void slow_clients_are_dropped(void **state)
{
    const char *path = album_path(*state, "control");
    struct server *server = serve(path, 1, NULL);
    g_autoptr(GSocket) silent = intrude(path, "sta");
    g_autoptr(GSocket) deaf = intrude(path, "screenshot\n");
    while (!is_dropped(silent) || !is_dropped(deaf))
        g_main_context_iteration(NULL, TRUE);
    assert_false(g_main_context_pending(NULL));
    server_destroy(server);
}

static void only_a_dead_socket_is_taken_over(void **state)
{
    const char *path = album_path(*state, "control");
    g_autoptr(GSocketAddress) address = NULL;
    GSocket *killed = socket_create(path, &address, NULL);
    assert_true(g_socket_bind(killed, address, FALSE, NULL));
    g_object_unref(killed);
    struct server *server = serve(path, 60, NULL);
    assert_non_null(server);

    g_autoptr(GError) error = NULL;
    assert_null(serve(path, 60, &error));
    assert_true(g_error_matches(error, G_IO_ERROR, G_IO_ERROR_ADDRESS_IN_USE));
    assert_answer(path, "status\n", "\"ok\":true");
    server_destroy(server);

    assert_null(serve(album_write(*state, "file", "mine", -1), 60, NULL));
    assert_true(g_file_test(album_path(*state, "file"), G_FILE_TEST_IS_REGULAR));
}

/* All that has come so far, and "END" if the sign has hung up. Free it. */
static char *drain(GSocket *socket)
{
    GString *text = g_string_new(NULL);
    char block[4096];
    gssize count;
    while ((count =
                g_socket_receive_with_blocking(socket, block, sizeof block, false, NULL, NULL)) > 0)
        g_string_append_len(text, block, count);
    return g_string_free(g_string_append(text, count == 0 ? "END" : ""), false);
}

static void readers_get_their_events_and_one_that_falls_behind_is_dropped(void **state)
{
    const char *path = album_path(*state, "control");
    struct server *server = serve(path, 1, NULL);
    g_autoptr(GSocket) all = intrude(path, "events\n"), one = intrude(path, "events\thdmi-1\n");
    assert_answer(path, "show\t\tready\n", "ready");
    g_free(drain(all));
    g_free(drain(one));
    server_publish(server, "DSI-1", "a\n");
    server_publish(server, "HDMI-1", "b\n");
    server_publish(server, NULL, "c\n");
    g_autofree char *of_all = drain(all), *of_one = drain(one);
    assert_string_equal(of_all, "a\nb\nc\n");
    assert_string_equal(of_one, "b\nc\n");

    for (int i = 0; i < 20000; i++) {
        server_publish(server, NULL, "an event of some length\n");
        g_autofree char *read = drain(one);
        assert_string_equal(read, "an event of some length\n");
    }
    g_autofree char *behind = drain(all);
    assert_true(g_str_has_suffix(behind, "length\nEND"));
    server_destroy(server);
}

int main(void)
{
    alarm(120);
    const struct CMUnitTest tests[] = {
        album_test(readers_get_their_events_and_one_that_falls_behind_is_dropped),
        cmocka_unit_test(requests_are_parsed_or_refused),
        album_test(answers_and_pictures_arrive_whole),
        album_test(rude_clients_hold_little_and_lock_nobody_out),
        album_test(slow_clients_are_dropped),
        album_test(only_a_dead_socket_is_taken_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
