/* The playlist, and the other pure parts of the player, from tables. */
#include "app/player/playlist.h"
#include "app/schedule/override.h"
#include "app/schedule/schedule.h"
#include "scene/region.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"

#define CARD(name, seconds) "[card " name "]\ntext = scanline\nseconds = " seconds "\n"
#define ABC CARD("a", "2") CARD("b", "3") CARD("c", "1")
#define SYNC "[playlist]\nsync = yes\n"

struct run {
    struct playlist *playlist;
    struct config *config;
    const char *not_due; /* the letters of cards */
    char failing;
    struct moment moment;
};

static void set_due(struct run *run)
{
    const GPtrArray *cards = playlist_cards(run->playlist);
    GPtrArray *due = g_ptr_array_new();
    for (guint i = 0; i < cards->len; i++)
        if (!strchr(run->not_due, ((struct card_config *)cards->pdata[i])->name[0]))
            g_ptr_array_add(due, cards->pdata[i]);
    playlist_set_due(run->playlist, due, &run->moment);
}

static void load(struct run *run, const char *ini)
{
    config_unref(run->config);
    run->config = configs_read(ini, -1);
    playlist_configure(run->playlist, run->config, config_display(run->config, NULL), NULL);
    set_due(run);
}

static void begin_first_that_works(struct run *run, bool in_order)
{
    struct cue cue;
    bool more = playlist_first_cue(run->playlist, &run->moment, in_order, &cue);
    while (more && cue.card->name[0] == run->failing)
        more = playlist_next_cue(run->playlist, &cue);
    if (more)
        playlist_began(run->playlist, &cue, &run->moment);
}

/* `events` has a character for each second: n is `next`, a capital shows that card, r reloads, x
 * ends card b's hours, and < and > set the clock by seven seconds. */
static void act(struct run *run, char event, const char *reloaded)
{
    const char name[] = {g_ascii_tolower(event), 0};
    run->moment.date += event == '>' ? 7 : event == '<' ? -7 : 0;
    if (event == 'n')
        begin_first_that_works(run, true);
    if (g_ascii_isupper(event))
        playlist_began(run->playlist,
                       &(struct cue){config_card(run->config, name), .requested = true},
                       &run->moment);
    if (event == 'r')
        load(run, reloaded);
    if (event == 'x') {
        run->not_due = "b";
        set_due(run);
    }
    if (run->moment.clock >= playlist_next_time(run->playlist, &run->moment))
        begin_first_that_works(run, false);
}

static void the_playlist_shows_these_cards_second_by_second(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *ini, *events, *shown, *reloaded;
        char failing;
    } cases[] = {
        {ABC, "............", "aabbbcaabbbc", NULL, 0},
        {"[display]\ncards = c, a, c, b\n" ABC, ".........", "caacbbbca", NULL, 0},
        {ABC, ".........", "aacaacaac", NULL, 'b'},
        {CARD("a", "2"), "...", "---", NULL, 'a'},
        {ABC, ".n.n.....", "abbcaabbb", NULL, 0},
        {ABC, ".C...A...", "acaabaabb", NULL, 0},
        {ABC, "...x......", "aabcaacaac", NULL, 0},
        {ABC, "xB.......", "abbbcaaca", NULL, 0},
        {ABC, "...r.....", "aabbbaadb", CARD("d", "1") CARD("b", "3") CARD("a", "2"), 0},
        {ABC, "...r....", "aabcaaca", CARD("a", "2") CARD("c", "1"), 0},
        {ABC, "...r....", "aabbbbbc", CARD("a", "2") CARD("b", "5") CARD("c", "1"), 0},
        {ABC, ".>..<...", "aabbbcaa", NULL, 0},
        {SYNC ABC, "............", "aabbbcaabbbc", NULL, 0},
        {SYNC ABC, ".........", "aaccccaac", NULL, 'b'},
        {SYNC ABC, "..>......", "aabbcaabb", NULL, 0},
        {SYNC ABC, "......<..", "aabbbccaa", NULL, 0},
        {SYNC ABC, "n.n.n.......", "aabbccaabbbc", NULL, 0},
        {SYNC ABC, "...A........", "aabaacaabbbc", NULL, 0},
        {SYNC ABC, "...r.....", "aabcacaca", SYNC CARD("a", "1") CARD("c", "1"), 0},
        {ABC, ".n.r....", "abbbbcaa", SYNC ABC, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct run run = {playlist_create(), .not_due = "", cases[i].failing, {1000, 6000, true}};
        load(&run, cases[i].ini);
        char shown[32] = "";
        for (int second = 0; cases[i].events[second]; second++) {
            act(&run, cases[i].events[second], cases[i].reloaded);
            const struct card_config *card = playlist_playing(run.playlist);
            shown[second] = card ? card->name[0] : '-';
            run.moment.clock++;
            run.moment.date++;
        }
        playlist_destroy(run.playlist);
        config_unref(run.config);
        assert_string_equal(shown, cases[i].shown);
    }
}

static void an_override_follows_a_new_schedule(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *hours;
        double hours_later;
        enum power power;
    } cases[] = {{"08:00-20:00", 0.9, POWER_OFF},
                 {"08:00-20:00", 1, POWER_AUTO},
                 {"08:00-22:00", 2.9, POWER_OFF},
                 {"08:00-22:00", 3, POWER_AUTO},
                 {"08:00-18:00", 0, POWER_AUTO}};
    g_autoptr(Config) old = configs_read("[schedule]\ntimezone = UTC\non = 08:00-20:00", -1);
    double date;
    assert_true(schedule_parse_time(old, "2027-03-01 19:00", &date, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *ini =
            g_strconcat("[schedule]\ntimezone = UTC\non = ", cases[i].hours, NULL);
        g_autoptr(Config) config = configs_read(ini, -1);
        struct screen_override override = override_create(POWER_OFF, old, date);
        override_follow(&override, old, config, date);
        assert_int_equal(override_at(&override, date + cases[i].hours_later * 3600),
                         cases[i].power);
    }
}

static void damage_keeps_far_boxes_apart_and_loses_none(void **state G_GNUC_UNUSED)
{
    struct region region = {0};
    region_add(&region, (struct box){500, 300, 900, 700});
    region_add(&region, (struct box){1800, 0, 1900, 40});
    region_add(&region, (struct box){505, 300, 905, 700});
    assert_int_equal(region.count, 2);
    assert_true(box_area(region.boxes[0]) + box_area(region.boxes[1]) == 405 * 400 + 100 * 40);

    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    struct box added[40];
    for (size_t count = 1; count <= G_N_ELEMENTS(added); count++) {
        added[count - 1] = box_moved((struct box){0, 0, 30, 30}, g_rand_int_range(dice, 0, 1900),
                                     g_rand_int_range(dice, 0, 1000));
        region_add(&region, added[count - 1]);
        for (size_t i = 0; i < count; i++) {
            bool held = false;
            for (int box = 0; box < region.count; box++)
                held |= box_equal(box_intersection(region.boxes[box], added[i]), added[i]);
            assert_true(held);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_playlist_shows_these_cards_second_by_second),
        cmocka_unit_test(an_override_follows_a_new_schedule),
        cmocka_unit_test(damage_keeps_far_boxes_apart_and_loses_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
