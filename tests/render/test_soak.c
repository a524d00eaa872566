/* Card changes, reloads and a storm of touches through the real player and its threads, with a
 * font file, a folder and pictures that fail.
 * SOAK_CHANGES says how many; `make soak` asks for 10,000. */
#include <unistd.h>

#include "tests/support/show.h"
#include "tests/support/usage.h"

enum { CHANGES_TO_A_RELOAD = 10, SEED = 5, FINGER_IDS = 14 };

static const char CONFIG[] =
    "[playlist]\nseconds = 0.2\ntransition_seconds = 0.1\nmax_hold_seconds = 0.1\n"
    "[card word]\ntext = scanline\nsize = 0.3\nentrance_seconds = 0.2\n"
    "[card lake]\neffect = brick-reveal\n"
    "[card lines]\neffect = pixel-scan\ntext = two\ntext = lines\nmode = radial\n"
    "[card own]\neffect = brick-reveal\npicture = own.svg\ntile = screen\nstyles = plain, toon\n"
    "[card brand]\ntext = scanline\nfont = brand.ttf\n"
    "[card folder]\neffect = brick-reveal\npicture = .\ncaptions = names\norder = shuffle\n"
    "[card full]\npicture = own.svg\nlogo = own.svg\ntext = a\nrow = b | 1\ndetail = c\nfont = "
    "brand.ttf\n"
    "[card code]\nqr = d\n"
    "[card damaged]\neffect = brick-reveal\npicture = damaged.jpg\n"
    "[card missing]\neffect = brick-reveal\npicture = missing.jpg\n";
static const char PICTURE[] = "<svg xmlns='http://www.w3.org/2000/svg' width='80' height='60'>"
                              "<circle cx='40' cy='30' r='20' fill='teal'/></svg>";

static struct usage_count measure(void)
{
    struct usage_count usage = usage_of(getpid());
    usage.of[USAGE_KIB] = usage_heap_kib();
    usage.of[USAGE_GL_OBJECTS] = gl_object_count();
    return usage;
}

static float coordinate(GRand *dice)
{
    static const float WILD[] = {NAN, INFINITY, -6, 1e30f};
    int roll = g_rand_int_range(dice, 0, 60);
    return roll < (int)G_N_ELEMENTS(WILD) ? WILD[roll] : g_rand_double(dice);
}

static void storm(struct player *player, GRand *dice)
{
    for (int left = g_rand_int_range(dice, 0, 8); left > 0; left--) {
        struct contact contact = {.idle_seconds = 0.2};
        contact.kind = g_rand_int_range(dice, CONTACT_DOWN, CONTACT_MOUSE_CLICK + 1);
        contact.id = g_rand_int_range(dice, 0, FINGER_IDS);
        contact.x = coordinate(dice);
        contact.y = coordinate(dice);
        contact.arrow = g_rand_boolean(dice);
        player_contact(player, &contact);
    }
}

static void play_until_the_card_changes(struct offline_player *offline, GRand *dice)
{
    g_autofree char *card = g_strdup(player_status(offline->player).card);
    gint64 deadline = g_get_monotonic_time() + G_TIME_SPAN_MINUTE;
    for (int frame = 0; g_strcmp0(player_status(offline->player).card, card) == 0; frame++) {
        assert_true(g_get_monotonic_time() < deadline);
        if (frame > 10)
            g_usleep(2000); /* the next card is still loading */
        while (g_main_context_iteration(NULL, false))
            continue;
        storm(offline->player, dice);
        if (offline_step(offline))
            assert_true(offline_draw(offline, NULL));
        g_autoptr(GPtrArray) problems = player_problems(offline->player);
        /* The simulated clock runs ahead of the threads, so a good card may be found slow. */
        for (guint i = 0; i < problems->len; i++)
            assert_true(g_regex_match_simple("^.card (damaged|missing)|taking long",
                                             problems->pdata[i], 0, 0));
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void load(struct offline_player *offline, const char *path)
{
    g_clear_pointer(&offline->setup.config, config_unref);
    offline->setup.config = config_parse(path, CONFIG, strlen(CONFIG));
    assert_false(config_has_errors(offline->setup.config));
}

static void nothing_grows_as_cards_change(void **state)
{
    enum { ROUND = 30, KIB_ALLOWED = 256 }; /* every card, just after a reload and not */
    int changes = usage_rounds("SOAK_CHANGES", 150), tenth = MAX(changes / 10, 2 * ROUND);
    album_write(*state, "own.svg", PICTURE, -1);
    album_write(*state, "other.svg", PICTURE, -1);
    album_write(*state, "damaged.jpg", "\xff\xd8\xff", -1);
    g_autofree char *installed = font_file_of("Noto Sans");
    assert_int_equal(symlink(installed, album_path(*state, "brand.ttf")), 0);
    const char *path = album_path(*state, "vitrine.ini");
    struct headless_gl gl;
    struct offline_player offline = {
        .setup = {.width = 96, .height = 64}, .fps = 20, .date = NAN, .threaded = true};
    load(&offline, path);
    assert_true(headless_gl_init(&gl, NULL) && offline_start(&offline, &gl, NULL));

    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    struct usage_range early = {0}, late = {0};
    for (int change = 1; change <= changes; change++) {
        play_until_the_card_changes(&offline, dice);
        if (change > tenth - ROUND && change <= tenth)
            usage_add(&early, measure());
        if (change > changes - ROUND)
            usage_add(&late, measure());
        if (change % CHANGES_TO_A_RELOAD == 0) {
            load(&offline, path);
            player_configure(offline.player, &offline.setup);
        }
    }
    offline_finish(&offline);
    headless_gl_finish(&gl);
    config_unref(offline.setup.config);
    usage_assert_flat(early, late, KIB_ALLOWED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {album_test(nothing_grows_as_cards_change)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
