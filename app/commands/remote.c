/* The commands that ask or tell the running sign. */
#include <stdio.h>

#include "app/commands/options.h"
#include "app/ipc/client.h"
#include "app/ipc/status_text.h"
#include "app/offline/png.h"

static void print_lines(JsonObject *reply, const char *list, FILE *stream)
{
    JsonArray *lines = json_object_get_array_member(reply, list);
    for (guint i = 0; i < json_array_get_length(lines); i++)
        fprintf(stream, "%s\n", json_array_get_string_element(lines, i));
}

/* Nothing is written until there is a whole picture, so a failure leaves the last one. */
static int save_picture(cairo_surface_t *picture, const char *path)
{
    g_autoptr(GBytes) png = png_encode(picture);
    size_t size;
    const char *bytes = g_bytes_get_data(png, &size);
    if (g_str_equal(path, "-")) {
        fwrite(bytes, 1, size, stdout);
        return EXIT_SUCCESS;
    }
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, bytes, size, &error))
        return options_failed("%s", error->message);
    return EXIT_SUCCESS;
}

static bool names_png(const char *path)
{
    g_autofree char *lower = g_ascii_strdown(path, -1);
    return g_str_equal(path, "-") || g_str_has_suffix(lower, ".png");
}

static bool print_event(const char *event)
{
    return puts(event) >= 0 && fflush(stdout) == 0;
}

/* With `png_path` the reply's picture is saved there. */
static int ask(int kind, const char *line, bool json, const char *png_path)
{
    g_auto(GStrv) places = socket_places();
    g_autoptr(GError) error = NULL;
    cairo_surface_t *picture = NULL;
    g_autoptr(JsonObject) reply =
        kind == REQUEST_EVENTS
            ? client_follow((const char **)places, line, print_event, &error)
            : client_ask((const char **)places, line, png_path ? &picture : NULL, &error);
    if (!reply && json) {
        g_autoptr(JsonObject) report = status_absent(error->message);
        g_autofree char *text = reply_format(report, true);
        fputs(text, stdout);
    }
    if (!reply)
        return options_failed("%s", error->message);

    print_lines(reply, "problems", stderr);
    print_lines(reply, "said", stdout);
    if (json_object_has_member(reply, "status")) {
        JsonObject *report = json_object_get_object_member(reply, "status");
        g_autofree char *text = json ? reply_format(report, true) : status_describe(report);
        fputs(text, stdout);
    }
    int status = json_object_get_boolean_member(reply, "ok") ? EXIT_SUCCESS : EXIT_FAILURE;
    if (picture)
        status = save_picture(picture, png_path);
    cairo_surface_destroy(picture);
    return status;
}

int command_remote(int kind, int argc, char **argv)
{
    const struct request_kind *remote = &REQUESTS[kind];
    g_autofree char *display = NULL, *argument = NULL, *value = NULL;
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print it as JSON", NULL},
        OPTION_DISPLAY(&display),
        {0},
    };
    const struct usage usage = {remote->name,
                                remote->summary,
                                kind == REQUEST_STATUS                          ? options
                                : kind == REQUEST_RELOAD || kind == REQUEST_SET ? NULL
                                                                                : options + 1,
                                remote->argument_name,
                                &argument,
                                .value = kind == REQUEST_SET ? &value : NULL};
    if (!options_parse(argc, argv, &usage))
        return EXIT_USAGE;

    /* The file is ours to write: the sign never hears its name. */
    const char *png_path = kind == REQUEST_SCREENSHOT ? argument : NULL;
    if (png_path && !names_png(png_path))
        return options_misused(
            "a screenshot is a PNG: end its name with .png, or give - for stdout");
    g_autoptr(GError) error = NULL;
    g_autofree char *line =
        request_format(argv[0], display, png_path ? NULL : argument, value, &error);
    if (!line)
        return options_misused("%s", error->message);
    return options_flush(ask(kind, line, json, png_path));
}
