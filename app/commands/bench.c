/* `vitrine bench`: its options, and its results as a table or as JSON. */
#include "app/bench/bench.h"

#include <json-glib/json-glib.h>
#include <stdio.h>

#include "app/commands/options.h"
#include "app/commands/size_option.h"

static const double FRAME_AT_60_HZ = 1000.0 / 60;

struct report {
    const struct bench *bench;
    JsonArray *cases;
    int count;
};

static bool meets_target(const struct result *result)
{
    return (result->limits_worst ? result->worst : result->mean) <= result->limit;
}

static bool holds_60_fps(const struct result *result)
{
    return result->worst * result->copy_ms <= FRAME_AT_60_HZ;
}

/* Targets are for llvmpipe. On a GPU the question is whether every frame is on time. */
static void print_row(const struct result *result, void *data)
{
    struct report *report = data;
    report->count++;
    bool of_frames = !isnan(result->worst);
    printf("%-30s %7.*f", result->name, result->copy_ms > 0 ? 2 : 0, result->mean);
    if (of_frames)
        printf(" %7.2f %-7s %7.2f %8.2f", result->worst, result->unit,
               result->mean * result->copy_ms, result->worst * result->copy_ms);
    else
        printf(" %7s %-7s %16s", "", result->unit, "");
    if (!report->bench->software && of_frames)
        printf("  60 fps %s", holds_60_fps(result) ? "holds" : "does NOT hold");
    else if (report->bench->software && !isnan(result->limit))
        printf("  %s %.3g%s", meets_target(result) ? "within" : "OVER", result->limit,
               result->limits_worst ? " at worst" : "");
    putchar('\n');
    fflush(stdout);
}

static void add_row(const struct result *result, void *data)
{
    struct report *report = data;
    report->count++;
    JsonObject *row = json_object_new();
    json_object_set_string_member(row, "name", result->name);
    json_object_set_string_member(row, "unit", result->unit);
    json_object_set_double_member(row, isnan(result->worst) ? "value" : "mean", result->mean);
    if (!isnan(result->worst)) {
        json_object_set_double_member(row, "worst", result->worst);
        json_object_set_double_member(row, "mean_ms", result->mean * result->copy_ms);
        json_object_set_double_member(row, "worst_ms", result->worst * result->copy_ms);
        json_object_set_int_member(row, "frames", result->frames);
        if (!report->bench->software)
            json_object_set_boolean_member(row, "holds_60_fps", holds_60_fps(result));
    }
    if (report->bench->software && !isnan(result->limit)) {
        json_object_set_double_member(row, "target", result->limit);
        json_object_set_boolean_member(row, "meets_target", meets_target(result));
    }
    json_array_add_object_element(report->cases, row);
}

static void print_json(const struct report *report, double copy_ms)
{
    g_autoptr(JsonObject) all = json_object_new();
    json_object_set_string_member(all, "renderer", egl_renderer());
    json_object_set_int_member(all, "width", report->bench->width);
    json_object_set_int_member(all, "height", report->bench->height);
    json_object_set_string_member(all, "clock", report->bench->software ? "cpu" : "wall");
    json_object_set_double_member(all, "copy_ms", copy_ms);
    json_object_set_array_member(all, "cases", json_array_ref(report->cases));
    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), all);
    g_autofree char *text = json_to_string(root, true);
    puts(text);
}

static bool measure(struct bench *bench, bool json, GError **error)
{
    g_autoptr(JsonArray) cases = json_array_new();
    struct report report = {bench, cases, 0};
    bench->report = json ? add_row : print_row;
    bench->data = &report;
    double copy_ms = bench_copy_milliseconds(bench, 30);
    if (!json)
        printf("%s, %dx%d\nOne copy of the screen takes %.2f ms of %s time. Start and memory are "
               "counted on top of one.\n\n%-30s %7s %7s %-7s %7s %8s\n",
               egl_renderer(), bench->width, bench->height, copy_ms,
               bench->software ? "CPU" : "wall", "", "mean", "worst", "", "mean ms", "worst ms");
    if (!bench_frames(bench, error) || !bench_kiosk(bench, error) || !bench_values(bench, error) ||
        !bench_footprint(bench, error))
        return false;
    if (report.count == 0) {
        g_set_error(error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                    "no case has \"%s\" in its name", bench->only);
        return false;
    }
    if (json)
        print_json(&report, copy_ms);
    return true;
}

int command_bench(int argc, char **argv)
{
    g_autofree char *size = NULL, *only = NULL, *probe = NULL;
    gboolean json = false;
    const GOptionEntry options[] = {
        OPTION_SIZE(&size),
        {"only", 0, 0, G_OPTION_ARG_STRING, &only, "Just the cases with this in their names",
         "TEXT"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print JSON", NULL},
        {"probe", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_STRING, &probe, NULL, NULL},
        {0},
    };
    const struct usage usage = {.command = "bench",
                                .summary = "Measures every case on this machine's GPU.",
                                .options = options};
    struct bench bench = {0};
    if (!options_parse(argc, argv, &usage) || !size_option_parse(size, &bench.width, &bench.height))
        return EXIT_USAGE;
    bench.only = only;

    g_autoptr(GError) error = NULL;
    bool done = headless_gl_init(&bench.gl, &error);
    bench.software = done && egl_is_software();
    done = done && (probe ? bench_probe(&bench, probe, &error) : measure(&bench, json, &error));
    headless_gl_finish(&bench.gl);
    return done ? options_flush(EXIT_SUCCESS) : options_failed("%s", error->message);
}
