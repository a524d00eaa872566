#include "app/bench/bench.h"

#include <glib/gstdio.h>

#define KIOSK                                                                                      \
    "[display]\ncards = attract\n[kiosk]\nhome = page\n[card attract]\ntext = Touch\n"             \
    "[card page]\npicture = %s\ntext = The lighthouse\ndetail = Lit in 1871, and kept by hand.\n"

static const double TIME_TO_PREPARE = 5;

static void tap(struct offline_player *offline)
{
    player_contact(offline->player, &(struct contact){CONTACT_DOWN, .x = 0.5f, .y = 0.5f});
    bench_play_frame(offline, NULL);
    player_contact(offline->player, &(struct contact){.kind = CONTACT_UP});
}

static bool shows(const struct offline_player *offline, const char *card)
{
    return g_strcmp0(player_status(offline->player).card, card) == 0;
}

static bool measure(const struct bench *bench, const char *ini, bool prepared, GError **error)
{
    struct result result = {"kiosk, release to a prepared card", "frames", .worst = NAN,
                            .limit = 2};
    if (!prepared)
        result = (struct result){"kiosk, to one that is not", "ms", .worst = NAN, .limit = NAN};
    struct offline_player offline = {.threaded = true};
    if (!bench_start_player(bench, &offline, ini, error))
        return false;
    while (!shows(&offline, "attract") && offline_check(&offline, error))
        bench_play_frame(&offline, NULL);
    while (prepared && offline_seconds(&offline) < TIME_TO_PREPARE)
        bench_play_frame(&offline, NULL);
    tap(&offline);
    gint64 released = g_get_monotonic_time();
    int frames = 0;
    for (; !*error && !shows(&offline, "page") && offline_check(&offline, error); frames++)
        bench_play_frame(&offline, NULL);
    result.mean = prepared ? frames : (g_get_monotonic_time() - released) / 1e3;
    offline_finish(&offline);
    if (!*error)
        bench->report(&result, bench->data);
    return !*error;
}

bool bench_kiosk(const struct bench *bench, GError **error)
{
    if (!bench_wants(bench, "kiosk"))
        return true;
    g_autofree char *photo = bench_temporary_photo(4000, 3000, error);
    if (!photo)
        return false;
    g_autofree char *ini = g_strdup_printf(KIOSK, photo);
    bool done = measure(bench, ini, true, error) && measure(bench, ini, false, error);
    g_remove(photo);
    return done;
}
