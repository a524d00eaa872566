/* Plays each case through the real player, and times every frame from its step to completion. */
#include "app/bench/bench.h"

#include <glib/gstdio.h>

#include "app/player/input/touch_script.h"

#define LAKE "[card lake]\neffect = brick-reveal\n"
#define WORD "[card word]\ntext = scanline\n"
#define SENTENCE "Fresh bread, pastries and coffee from seven daily. "
#define LONG_TEXT "[card word]\ntext = " SENTENCE SENTENCE SENTENCE SENTENCE "\n"
#define ROTATED "[display]\nrotate = 90\n"
#define STILL "[playlist]\nreduced_motion = yes\n"
/* An @ stands for a photograph. */
#define PHOTO "[card photo]\npicture = @\n"
#define PRODUCT                                                                                    \
    PHOTO "text = Flat white\ndetail = Roasted here on Tuesdays\ndetail = 3.40\nlogo = @\n"
#define ROWS "row = Flat white | 3.40\nrow = Soup of the day | 5.50\n"
#define MENU                                                                                       \
    "[card menu]\ntext = Menu\nqr = https://example.org\n" ROWS ROWS ROWS ROWS ROWS ROWS ROWS

/* Copies are timed among the frames, so that both meet the same clock speed and the same load. */
enum { FRAMES_BETWEEN_COPIES = 60, COPIES_IN_A_ROW = 6 };
static const double ALL_STYLES = 9.3, ONE_FADE = 3.4, SCAN_AND_POOL = 8, REVEALED = 2.8;

struct frame_case {
    const char *name;
    const char *ini;
    double seconds;
    double limit;
    enum { MEAN, WORST, FADES, REST } judged;
    int fingers;
    enum power power;
    double from; /* frames before this don't count */
};

/* The two default cards come first: the transition's target is built on theirs. */
static const struct frame_case CASES[] = {
    {"brick reveal", LAKE, ALL_STYLES, 1.0, .judged = MEAN},
    {"pixel scan", WORD, SCAN_AND_POOL, 0.5, .judged = MEAN},
    {"transition", "[playlist]\nseconds = 1.5\n" WORD LAKE, 5.5, 1.25, .judged = FADES},
    {"brick reveal, ten fingers", LAKE, ONE_FADE, 3, WORST, .fingers = 10},
    {"brick reveal, tile = screen", LAKE "tile = screen\n", ONE_FADE, 3, .judged = WORST},
    {"brick reveal, rotated", ROTATED LAKE, ONE_FADE, 3, .judged = WORST},
    {"pixel scan, ten fingers", WORD, ONE_FADE, 3, WORST, .fingers = 10},
    {"pixel scan, 200 letters", LONG_TEXT, SCAN_AND_POOL, 3, .judged = WORST},
    {"pixel scan, rotated", ROTATED WORD, SCAN_AND_POOL, 3, .judged = WORST},
    {"photo, its reveal", PHOTO, REVEALED, 3, .judged = WORST},
    {"photo, tile = screen", PHOTO "tile = screen\n", REVEALED, 3, .judged = WORST},
    {"photo, words and logo", PRODUCT, REVEALED, 1.0, .judged = MEAN},
    {"words over a photo", PRODUCT "layout = over\n", REVEALED, 3, .judged = WORST},
    {"menu of 14 rows and a QR code", MENU, SCAN_AND_POOL, 0.5, .judged = MEAN},
    {"photo, revealed", PRODUCT "qr = 1\n", 11, 0, REST, .from = REVEALED},
    {"at rest", "[input]\nvirtual_cursor = no\n" WORD "entrance_seconds = 0.5\n", 10, 0,
     .judged = REST},
    {"a clock, between its minutes", "[card a]\ntext = {time}\nentrance_seconds = 0.5\n", 10, 0,
     .judged = REST},
    {"reduced motion", STILL LAKE, 30, 0, .judged = REST},
    {"screen off", LAKE, 30, 0, REST, .power = POWER_OFF},
};

/* Fingers spread over the middle of the screen, each going round once a second. */
static GArray *circling_fingers(int count, double seconds)
{
    GArray *script = g_array_new(false, false, sizeof(struct timed_contact));
    for (int frame = 0; frame < seconds * 60; frame++) {
        for (int finger = 0; finger < count; finger++) {
            int column = finger / 2, row = finger % 2;
            double angle = frame * 2 * G_PI / 60 + finger;
            struct timed_contact timed = {
                frame / 60.0,
                {.kind = frame ? CONTACT_MOVE : CONTACT_DOWN,
                 .id = finger,
                 .x = 0.34 + 0.08 * column + 0.05 * cos(angle),
                 .y = 0.35 + 0.3 * row + 0.14 * sin(angle)},
            };
            g_array_append_val(script, timed);
        }
    }
    return script;
}

/* The first frame, with the card's making, is start-up. A card has a second to come to rest. */
static bool counts(const struct frame_case *test, const struct offline_player *offline,
                   bool was_fading)
{
    if (test->judged == FADES)
        return was_fading && player_status(offline->player).fading;
    return offline_seconds(offline) >
           MAX(test->judged == REST ? 1 : 0, test->from + 1.5 / offline->fps);
}

static void time_frames(const struct bench *bench, const struct frame_case *test,
                        struct offline_player *offline, struct result *result)
{
    struct copier copier;
    copier_init(&copier, bench);
    while (offline_seconds(offline) < test->seconds) {
        bool was_fading = player_status(offline->player).fading;
        double start = bench_milliseconds(bench);
        bool changed = offline_step(offline);
        if (changed)
            offline_draw(offline, NULL);
        double milliseconds = bench_milliseconds(bench) - start;
        /* At rest, even asking to be woken counts against it. */
        bool awake = test->judged == REST && offline->change.due < test->seconds;
        if ((changed || awake) && counts(test, offline, was_fading)) {
            if (result->frames++ % FRAMES_BETWEEN_COPIES == 0)
                copier_copy(&copier, COPIES_IN_A_ROW);
            result->mean += milliseconds;
            result->worst = MAX(result->worst, milliseconds);
        }
    }
    result->copy_ms = copier_finish(&copier);
}

static bool measure(const struct bench *bench, const struct frame_case *test, const char *photo,
                    struct result *result, GError **error)
{
    g_autoptr(GArray) touches = circling_fingers(test->fingers, test->seconds);
    struct offline_player offline = {.touches = touches};
    g_autoptr(GString) ini = g_string_new(test->ini);
    g_string_replace(ini, "@", photo, 0);
    if (!bench_start_player(bench, &offline, ini->str, error))
        return false;
    offline.host.state->override = (struct screen_override){test->power, INFINITY};
    time_frames(bench, test, &offline, result);
    offline_finish(&offline);

    if (test->judged == REST) {
        *result = (struct result){test->name, "frames", result->frames, NAN, .limit = 0};
        return true;
    }
    result->mean /= result->frames * result->copy_ms;
    result->worst /= result->copy_ms;
    return true;
}

static bool measure_all(const struct bench *bench, const char *photo, GError **error)
{
    double both_cards = 0;
    for (const struct frame_case *test = CASES; test < CASES + G_N_ELEMENTS(CASES); test++) {
        bool needed = test < CASES + 2 && bench_wants(bench, "transition");
        if (!needed && !bench_wants(bench, test->name))
            continue;
        struct result result = {
            .name = test->name,
            .unit = "copies",
            .limit = bench_limit(bench, test->limit) + (test->judged == FADES ? both_cards : 0),
            .limits_worst = test->judged == WORST,
        };
        if (!measure(bench, test, photo, &result, error))
            return false;
        both_cards += test->judged == MEAN ? result.mean : 0;
        bench->report(&result, bench->data);
    }
    return true;
}

bool bench_frames(const struct bench *bench, GError **error)
{
    g_autofree char *photo = bench_temporary_photo(3000, 2000, error);
    if (!photo)
        return false;
    bool done = measure_all(bench, photo, error);
    g_remove(photo);
    return done;
}
