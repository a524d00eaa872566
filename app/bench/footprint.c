/* What the player costs apart from its frames, with threads as in the daemon. */
#include "app/bench/bench.h"

#include <gio/gio.h>
#include <glib/gstdio.h>
#include <stdio.h>

#define TWO_CARDS "[card word%1$d]\ntext = scanline\n[card lake%1$d]\neffect = brick-reveal\n"
#define QUICKLY "[playlist]\nseconds = 1\ntransition_seconds = 0.2\n"

enum { CARD_CHANGES = 6, STARTS_TIMED = 5, PHOTO_COUNT = 3 };

double bench_play_frame(struct offline_player *offline, struct config *reloaded)
{
    gint64 start = g_get_monotonic_time();
    if (reloaded) {
        offline->setup.config = reloaded;
        player_configure(offline->player, &offline->setup);
    }
    while (g_main_context_iteration(NULL, false))
        continue;
    bool changed = offline_step(offline);
    gint64 stepped = g_get_monotonic_time();
    if (changed)
        offline_draw(offline, NULL);
    gint64 left = start + (gint64)(G_USEC_PER_SEC / offline->fps) - g_get_monotonic_time();
    g_usleep(MAX(left, 0));
    return (stepped - start) / 1e3;
}

/* Through the first frame and `count` fades. Stores the longest stall after that frame. */
static bool play_changes(struct offline_player *offline, int count, struct config *reloaded,
                         double *longest, GError **error)
{
    while (!player_status(offline->player).card && offline_check(offline, error))
        bench_play_frame(offline, NULL);
    while (count > 0 && !*error && offline_check(offline, error)) {
        bool was_fading = player_status(offline->player).fading;
        double stall = bench_play_frame(offline, count == 2 ? g_steal_pointer(&reloaded) : NULL);
        *longest = MAX(*longest, stall);
        count -= was_fading && !player_status(offline->player).fading;
    }
    return !*error;
}

static bool measure_stall(const struct bench *bench, const char *folder, GError **error)
{
    struct result result = {"stall, 50-megapixel JPEG", "copies", .worst = NAN,
                            .limit = bench_limit(bench, 1)};
    if (!bench_wants(bench, result.name))
        return true;
    g_autofree char *photo = g_build_filename(folder, "large.jpg", NULL);
    g_autofree char *ini = g_strdup_printf(
        QUICKLY "[card word]\ntext = scanline\n[card photo]\neffect = brick-reveal\npicture = %s\n",
        photo);
    struct offline_player offline = {.threaded = true};
    bool played = bench_write_photo(photo, 8660, 5774, error);
    g_autoptr(Config) reloaded = config_parse(NULL, ini, strlen(ini));
    played = played && bench_start_player(bench, &offline, ini, error) &&
             play_changes(&offline, 4, reloaded, &result.mean, error);
    offline_finish(&offline);
    g_remove(photo);
    if (played) {
        result.copy_ms = bench_copy_milliseconds(bench, 15);
        result.mean /= result.copy_ms;
        bench->report(&result, bench->data);
    }
    return played;
}

/* Unlike getrusage's, this peak does not carry over from the process that started us. */
static double peak_mebibytes(void)
{
    g_autofree char *status = NULL;
    g_file_get_contents("/proc/self/status", &status, NULL, NULL);
    const char *line = status ? strstr(status, "VmHWM:") : NULL;
    return line ? g_ascii_strtod(line + strlen("VmHWM:"), NULL) / 1024 : NAN;
}

/* `what` is "copy", "start", or the INI to play. Prints the time when done, and the peak memory. */
bool bench_probe(const struct bench *bench, const char *what, GError **error)
{
    struct offline_player offline = {.threaded = true};
    bool only_start = g_str_equal(what, "start");
    double stall = 0;
    if (g_str_equal(what, "copy"))
        bench_copy_milliseconds(bench, 0);
    else if (!bench_start_player(bench, &offline, only_start ? "" : what, error) ||
             !play_changes(&offline, only_start ? 0 : CARD_CHANGES, NULL, &stall, error))
        return false;
    printf("%" G_GINT64_FORMAT " %f\n", g_get_monotonic_time(), peak_mebibytes());
    offline_finish(&offline);
    return true;
}

struct footprint {
    double milliseconds, mebibytes;
};

/* Keeps the least of several runs: the first warms the caches. */
static bool run_probe(const struct bench *bench, const char *what, int runs,
                      struct footprint *least, GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    g_autofree char *size = g_strdup_printf("%dx%d", bench->width, bench->height);
    const char *argv[] = {program, "bench", "--size", size, "--probe", what, NULL};
    *least = (struct footprint){INFINITY, INFINITY};
    for (int run = 0; run < runs; run++) {
        g_autofree char *output = NULL;
        char *rest;
        int status;
        gint64 start = g_get_monotonic_time();
        if (!program ||
            !g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_DEFAULT, NULL, NULL, &output, NULL,
                          &status, error) ||
            !g_spawn_check_wait_status(status, error))
            return false;
        least->milliseconds =
            fmin(least->milliseconds, (g_ascii_strtod(output, &rest) - start) / 1e3);
        least->mebibytes = fmin(least->mebibytes, g_ascii_strtod(rest, NULL));
    }
    return true;
}

static char *photo_path(const char *folder, int number)
{
    return g_strdup_printf("%s/%d.jpg", folder, number);
}

static bool measure_probes(const struct bench *bench, const char *folder, GError **error)
{
    g_autoptr(GString) many = g_string_new(QUICKLY);
    for (int i = 0; i < 250; i++)
        g_string_append_printf(many, TWO_CARDS, i);
    g_autofree char *photos = g_strdup_printf(
        QUICKLY "[card photos]\neffect = brick-reveal\ntile = screen\npicture = %s\n", folder);
    const struct {
        const char *name, *what;
        double limit;
    } probes[] = {
        {"start to first frame", "start", 250},
        {"memory, default playlist", QUICKLY, 48},
        {"memory, 500 cards", many->str, 48},
        {"memory, 12-megapixel folder", photos, 80},
    };
    struct footprint bare = {0}, ours;
    for (size_t i = 0; i < G_N_ELEMENTS(probes); i++) {
        bool timed = i == 0;
        if (!bench_wants(bench, probes[i].name))
            continue;
        for (int photo = 0; probes[i].what == photos && photo < PHOTO_COUNT; photo++) {
            g_autofree char *path = photo_path(folder, photo);
            if (!bench_write_photo(path, 4000, 3000, error))
                return false;
        }
        if ((bare.mebibytes == 0 && !run_probe(bench, "copy", STARTS_TIMED, &bare, error)) ||
            !run_probe(bench, probes[i].what, timed ? STARTS_TIMED : 1, &ours, error))
            return false;
        struct result result = {probes[i].name, timed ? "ms" : "MiB",
                                timed ? ours.milliseconds - bare.milliseconds
                                      : ours.mebibytes - bare.mebibytes,
                                NAN, .limit = bench_limit(bench, 1) == 1 ? probes[i].limit : NAN};
        bench->report(&result, bench->data);
    }
    return true;
}

bool bench_footprint(const struct bench *bench, GError **error)
{
    g_autofree char *folder = g_dir_make_tmp("vitrine-bench-XXXXXX", error);
    if (!folder)
        return false;
    bool measured = measure_stall(bench, folder, error) && measure_probes(bench, folder, error);
    for (int photo = 0; photo < PHOTO_COUNT; photo++) {
        g_autofree char *path = photo_path(folder, photo);
        g_remove(path);
    }
    g_rmdir(folder);
    return measured;
}
