/* Plays each case through the real player, and times every frame from its step to completion. */
#include "app/bench/bench.h"

#include <glib/gstdio.h>

#include "app/player/input/touch_script.h"

#define LAKE "[card lake]\neffect = brick-reveal\n"
#define WORD "[card word]\ntext = scanline\n"
#define SENTENCE "Fresh bread, pastries and coffee from seven daily. "
#define LONG_TEXT "[card word]\ntext = " SENTENCE SENTENCE SENTENCE SENTENCE "\n"
#define TIMES_4(text) text text text text
#define LONGEST_TEXT                                                                               \
    "[card word]\ntext = " TIMES_4(TIMES_4(SENTENCE SENTENCE)) TIMES_4(SENTENCE)                   \
        SENTENCE SENTENCE SENTENCE "\n"
#define ROTATED "[display]\nrotate = 90\n"
#define STILL "[playlist]\nreduced_motion = yes\n"
/* An @ stands for a 12-megapixel photograph, and a % for a small one. */
#define PHOTO "[card photo]\npicture = @\n"
#define PRODUCT                                                                                    \
    PHOTO "text = Flat white\ndetail = Roasted here on Tuesdays\ndetail = 3.40\nlogo = %\n"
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
    /* WHOLE is all the work of a stretch of time, and STEP that of the step in which a card is
     * made. */
    enum { MEAN, WORST, FADES, REST, WHOLE, STEP } judged;
    int fingers;
    enum power power;
    double from; /* frames before this don't count */
};

#define BEFORE "[card before]\ntext = a\nseconds = 1\n"

static const struct frame_case CASES[] = {
    {"brick reveal", LAKE, ALL_STYLES, 0.65, .judged = MEAN},
    {"pixel scan", WORD, SCAN_AND_POOL, 0.1, .judged = MEAN},
    {"transition", "[playlist]\nseconds = 1.5\n" WORD LAKE, 5.5, 1.2, .judged = FADES},
    {"brick reveal, ten fingers", LAKE, ONE_FADE, 3, WORST, .fingers = 10},
    {"brick reveal, tile = screen", LAKE "tile = screen\n", ONE_FADE, 3, .judged = WORST},
    {"brick reveal, rotated", ROTATED LAKE, ONE_FADE, 3, .judged = WORST},
    {"pixel scan, ten fingers", WORD, ONE_FADE, 3, WORST, .fingers = 10},
    {"pixel scan, 200 letters", LONG_TEXT, SCAN_AND_POOL, 3, .judged = WORST},
    {"2,000 letters, ten fingers", LONGEST_TEXT, ONE_FADE, 2, MEAN, .fingers = 10},
    {"pixel scan, rotated", ROTATED WORD, SCAN_AND_POOL, 3, .judged = WORST},
    {"photo, its reveal", PHOTO, REVEALED, 3, .judged = WORST},
    {"photo, tile = screen", PHOTO "tile = screen\n", REVEALED, 3, .judged = WORST},
    {"photo, words and logo", PRODUCT, REVEALED, 1.0, .judged = MEAN},
    {"words over a photo", PRODUCT "layout = over\n", REVEALED, 3, .judged = WORST},
    {"menu of 14 rows and a QR code", MENU, SCAN_AND_POOL, 0.5, .judged = MEAN},
    {"whole turn of a photo", BEFORE PHOTO, 13, 20, WHOLE, .from = 0.9},
    {"whole turn, with words and logo", BEFORE PRODUCT, 13, 22, WHOLE, .from = 0.9},
    {"preparing a photo", BEFORE PHOTO, 1.1, NAN, STEP, .from = 0.9},
    {"preparing one style of it", BEFORE PHOTO "styles = bricks\n", 1.1, NAN, STEP, .from = 0.9},
    {"preparing it again", BEFORE PHOTO "seconds = 1\n", 3.1, NAN, STEP, .from = 2.9},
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
        if (changed && test->judged != STEP)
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

static bool measure(const struct bench *bench, const struct frame_case *test, char *const photos[2],
                    struct result *result, GError **error)
{
    g_autoptr(GArray) touches = circling_fingers(test->fingers, test->seconds);
    struct offline_player offline = {.touches = touches};
    g_autoptr(GString) ini = g_string_new(test->ini);
    g_string_replace(ini, "%", photos[1], 0);
    g_string_replace(ini, "@", photos[0], 0);
    if (!bench_start_player(bench, &offline, ini->str, error))
        return false;
    offline.host.state->override = (struct screen_override){test->power, INFINITY};
    time_frames(bench, test, &offline, result);
    offline_finish(&offline);

    double mean = result->mean / result->frames / result->copy_ms;
    double per_second = result->mean / (test->seconds - 1) / result->copy_ms;
    if (test->judged == REST)
        *result = (struct result){test->name, "frames", result->frames, NAN, .limit = 0};
    else if (test->judged == WHOLE)
        *result = (struct result){test->name, "copies/s", per_second, NAN, .limit = result->limit};
    else if (test->judged == STEP)
        *result = (struct result){test->name, "ms", result->worst, NAN, .limit = NAN};
    else
        *result = (struct result){test->name,
                                  "copies",
                                  mean,
                                  result->worst / result->copy_ms,
                                  result->limit,
                                  test->judged == WORST,
                                  result->copy_ms,
                                  result->frames};
    return true;
}

bool bench_frames(const struct bench *bench, GError **error)
{
    char *photos[2] = {bench_temporary_photo(4000, 3000, error)};
    photos[1] = photos[0] ? bench_temporary_photo(600, 400, error) : NULL;
    bool done = photos[1];
    for (const struct frame_case *test = CASES; done && test < CASES + G_N_ELEMENTS(CASES);
         test++) {
        struct result result = {.limit = bench_limit(bench, test->limit)};
        if (!bench_wants(bench, test->name))
            continue;
        done = measure(bench, test, photos, &result, error);
        if (done)
            bench->report(&result, bench->data);
    }
    for (int i = 0; i < 2 && photos[i]; i++) {
        g_remove(photos[i]);
        g_free(photos[i]);
    }
    return done;
}
