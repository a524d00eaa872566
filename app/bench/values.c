#include "app/bench/bench.h"

#define VALUES "[values]\nqueue = 0\n[card a]\nentrance_seconds = 0.1\n"
#define ROWS "row = Flat white | 3.40\nrow = Soup of the day | 5.50\n"

enum { CHANGES = 10 };

static void note_done(const char *failure G_GNUC_UNUSED, void *done)
{
    *(bool *)done = true;
}

static bool measure(const struct bench *bench, const char *name, const char *ini, GError **error)
{
    struct values values;
    values_init(&values, NULL);
    struct offline_player offline = {.threaded = true, .values = &values};
    bool started = bench_start_player(bench, &offline, ini, error);
    while (started && offline_seconds(&offline) < 1 && offline_check(&offline, error))
        bench_play_frame(&offline, NULL);
    gint64 start = g_get_monotonic_time();
    for (int i = 1; i <= CHANGES && !*error; i++) {
        g_autofree char *text = g_strdup_printf("%d", i);
        values_set(&values, "queue", text);
        bool done = false;
        player_command(offline.player, &(struct command){COMMAND_SET, .done = note_done, &done});
        while (!done)
            bench_play_frame(&offline, NULL);
    }
    const struct result result = {name, "ms", (g_get_monotonic_time() - start) / 1e3 / CHANGES,
                                  .worst = NAN, .limit = 100};
    offline_finish(&offline);
    values_finish(&values);
    if (!*error)
        bench->report(&result, bench->data);
    return !*error;
}

bool bench_values(const struct bench *bench, GError **error)
{
    static const char *const CASES[][2] = {
        {"value, to its first frame", VALUES "text = Now serving {queue}\ndetail = {time}"},
        {"value, in a menu of 15 rows",
         VALUES "text = Menu\nrow = Cake | {queue}\n" ROWS ROWS ROWS ROWS ROWS ROWS ROWS},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++)
        if (bench_wants(bench, CASES[i][0]) && !measure(bench, CASES[i][0], CASES[i][1], error))
            return false;
    return true;
}
