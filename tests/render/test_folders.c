/* Which picture of a folder each turn gives. Each is known by the letter in its blue channel. */
#include <cairo-pdf.h>
#include <glib/gstdio.h>
#include <utime.h>

#include "app/cards/caption.h"
#include "app/player/slides/pick.h"
#include "effects/hash.h"
#include "tests/support/configs.h"
#include "tests/support/expect.h"
#include "tests/support/show.h"

enum { SIDE = 64 };

#define POSTER "effect = brick-reveal\ntile = screen\nstyles = plain\npicture = %s\n"
#define EACH_SECOND "[playlist]\nseconds = 1\ntransition_seconds = 0\n"

static Offline *start(struct wall *wall, const char *more, const char *date)
{
    g_autofree char *ini =
        g_strdup_printf(EACH_SECOND "%s[card a]\n" POSTER, more, wall->album->folder);
    return show_start(&wall->gl,
                      (struct plan){ini, .date = date, .width = SIDE, .height = SIDE, .fps = 2});
}

static char *check(const struct album *album)
{
    g_autofree char *ini = g_strdup_printf("[card a]\n" POSTER, album->folder);
    g_autoptr(Config) config = configs_read(ini, -1);
    configs_check(config);
    return configs_findings(config);
}

static const char *add(struct album *album, const char *name, char letter)
{
    uint32_t pixels[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels[i] = (hash_cell(i, 0, 0) & 0xffff00) | (uint32_t)letter;
    cairo_surface_t *picture = cairo_image_surface_create_for_data(
        (unsigned char *)pixels, CAIRO_FORMAT_RGB24, SIDE, SIDE, SIDE * 4);
    const char *path = album_path(album, name);
    assert_int_equal(cairo_surface_write_to_png(picture, path), CAIRO_STATUS_SUCCESS);
    cairo_surface_destroy(picture);
    return path;
}

/* Its header and its end are whole, so only decoding it shows that it is bad. */
static void add_hollow(struct album *album, const char *name)
{
    g_autofree char *bytes = NULL;
    gsize length;
    assert_true(g_file_get_contents(add(album, name, '!'), &bytes, &length, NULL));
    memmove(bytes + length / 4, bytes + length - 12, 12);
    album_write(album, name, bytes, (gssize)(length / 4 + 12));
}

static char letter_at(Offline *offline, double seconds)
{
    g_autoptr(Frame) frame = show_frame(offline, seconds);
    return (char)picture_pixel(frame, 0, 0);
}

static void assert_turns(Offline *offline, unsigned first, const char *letters)
{
    char found[16] = "";
    for (unsigned i = 0; letters[i]; i++)
        found[i] = letter_at(offline, first + i);
    assert_string_equal(found, letters);
}

static void folder_plays_in_natural_order(void **state)
{
    struct wall *wall = *state;
    const char *names[] = {"1.png", "02.png", "10.png", "apple", "Photo 9.PNG", "photo 10 [b].png"};
    for (int i = 5; i >= 0; i--)
        add(wall->album, names[i], (char)('a' + i));
    g_autoptr(Offline) offline = start(wall, "", NULL);
    assert_turns(offline, 0, "abcdefab");
    /* That minute is a multiple of six seconds from 1970. */
    g_autoptr(Offline) synced = start(wall, "sync = yes\n", "2027-03-01 10:00:02");
    assert_turns(synced, 0, "cdefa");
}

static void folder_ignores_what_is_no_picture(void **state)
{
    struct wall *wall = *state;
    struct album *album = wall->album;
    add(album, ".hidden.png", '!');
    add(album, "._b.png", '!');
    add(album, "a.png.part", '!');
    add(album, "b.png", 'b');
    album_write(album, "notes.txt", "hello", -1);
    album_write(album, "README", "hello", -1);
    assert_int_equal(g_mkdir(album_path(album, "old.png"), 0700), 0);
    g_autofree char *findings = check(album);
    assert_contains(findings, "passing over old.png: subfolders");
    assert_lacks(findings, "skipping");
    g_autoptr(Offline) offline = start(wall, "", NULL);
    assert_turns(offline, 0, "bb");
    assert_string_equal(wall->log->str, "");
    assert_int_equal(show_play(offline, 9), 0);
}

static void bad_pictures_are_named_once_and_cost_no_turn(void **state)
{
    struct wall *wall = *state;
    struct album *album = wall->album;
    add(album, "1.png", 'a');
    album_halve(add(album, "2.png", '!'));
    add_hollow(album, "3.png");
    add(album, "4.png", 'b');
    album_write(album, "5\n%s\xff.jpg", "hello", -1);
    assert_int_equal(mkfifo(album_path(album, "6.jpg"), 0600), 0);
    add(album, "7.png", 'c');
    g_autoptr(Offline) offline = start(wall, "", NULL);
    assert_turns(offline, 0, "abcabcabc");
    assert_int_equal(g_string_replace(wall->log, "[card a]: skipping", "", 0), 4);
    assert_contains(wall->log->str, "2.png: this PNG file is damaged");
    assert_contains(wall->log->str, "5?%s\uFFFD.jpg: not a JPEG");
    assert_contains(wall->log->str, "6.jpg: not a regular file");
    assert_true(offline_check(offline, NULL));
}

static void folder_is_read_again_each_turn(void **state)
{
    struct wall *wall = *state;
    const char *first = add(wall->album, "1.png", 'a');
    album_halve(add(wall->album, "2.png", 'b'));
    g_autoptr(Offline) offline = start(wall, "", NULL);
    assert_turns(offline, 0, "aa");
    add(wall->album, "2.png", 'b');
    add(wall->album, "3.png", 'c');
    assert_turns(offline, 2, "bca");
    assert_int_equal(g_remove(first), 0);
    assert_turns(offline, 5, "bcb");
}

static void the_picture_on_screen_stays_when_its_folder_changes(void **state)
{
    struct wall *wall = *state;
    add(wall->album, "2.png", 'b');
    add(wall->album, "3.png", 'c');
    g_autoptr(Offline) offline = start(wall, "[display]\n", NULL);
    assert_turns(offline, 0, "b");
    add(wall->album, "1.png", 'a');
    player_recheck_files(offline->player);
    assert_int_equal(show_play(offline, 0.5), 0);
    assert_turns(offline, 1, "c");
    add(wall->album, "3.png", 'd');
    player_recheck_files(offline->player);
    assert_int_equal(letter_at(offline, 1.5), 'd');
    assert_turns(offline, 2, "ab");
}

static void each_card_keeps_its_place_even_past_a_new_player(void **state)
{
    struct wall *wall = *state;
    for (int i = 0; i < 4; i++)
        add(wall->album, (char[]){'1' + i, 0}, 'a' + i);
    g_autofree char *other = g_strdup_printf("[card other]\n" POSTER, wall->album->folder);
    g_autoptr(Offline) offline = start(wall, other, NULL);
    assert_turns(offline, 0, "aabb");
    player_destroy(offline->player);
    offline->player = player_create(&offline->host, &offline->setup);
    assert_int_equal(letter_at(offline, 3.5), 'c');
}

static void folder_without_good_pictures_is_an_error(void **state)
{
    struct wall *wall = *state;
    album_halve(add(wall->album, "1.png", 'a'));
    g_autofree char *without = check(wall->album);
    assert_contains(without, ":5: warning: skipping");
    assert_contains(without, "has no picture");
    g_autoptr(Offline) offline = start(wall, "", NULL);
    assert_string_equal(show_card_at(offline, 1), "none");
    g_autofree char *problems = show_problems(offline);
    assert_contains(problems, "has no picture");

    add(wall->album, "2.png", 'b');
    g_autofree char *with = check(wall->album);
    assert_contains(with, "warning: skipping");
    assert_lacks(with, "has no picture");
    assert_turns(offline, 6, "b");
    assert_true(offline_check(offline, NULL));
}

static void the_pick_follows_the_place_or_the_round(void **state G_GNUC_UNUSED)
{
    static const struct {
        const char *files; /* a letter each; a capital is bad */
        struct pick pick;
        char picked;
    } cases[] = {
        {"abc", {PICK_NEXT, .start = 7}, 'a'},
        {"abc", {PICK_NEXT, .place = {(char *)"c", .index = 2}}, 'a'},
        {"aBc", {PICK_NEXT, .place = {(char *)"a", .index = 0}}, 'c'},
        {"acd", {PICK_NEXT, .place = {(char *)"b", .index = 1}}, 'c'},
        {"xab", {PICK_NEXT, .place = {(char *)"a", .index = 0}}, 'b'},
        {"xab", {PICK_SAME, .place = {(char *)"a", .index = 0}}, 'a'},
        {"AB", {PICK_NEXT, .start = 0}, 0},
        {"abcD", {PICK_BY_ROUND, .round = 10}, 'b'},
        {"abcD", {PICK_BY_ROUND, .place = {(char *)"c", .index = 2}, 11}, 'b'},
        {"a", {PICK_BY_ROUND, .place = {(char *)"a", .index = 0}, 5}, 'a'},
        {"AB", {PICK_BY_ROUND, .round = 3}, 0},
        {"0123456789012345678901234567890123456789012345678901234567890123456789"
         "012345678901234567890123456789z",
         {PICK_NEXT, .start = 201},
         'z'},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        char names[128][2] = {0};
        bool bad[128] = {0};
        g_autoptr(GArray) listing = g_array_new(false, false, sizeof(struct file));
        for (int at = 0; (names[at][0] = cases[i].files[at]); at++) {
            bad[at] = g_ascii_isupper(names[at][0]);
            g_array_append_val(listing, ((struct file){.path = names[at]}));
        }
        int index = pick_picture(&cases[i].pick, ORDER_NAME, listing, bad, &(struct place){0});
        assert_int_equal(index < 0 ? 0 : names[index][0], cases[i].picked);
    }
}

#define DEFAULTS(lines) "[card]\n" lines "\n"

static void add_letters(struct album *album, const char *letters)
{
    for (; *letters; letters++)
        add(album, (char[]){*letters, 0}, *letters);
}

static int compare_letters(const void *a, const void *b)
{
    return *(const char *)a - *(const char *)b;
}

static void a_shuffle_is_complete_and_alike_in_sync(void **state)
{
    enum { COUNT = 4, CYCLES = 12 };
    struct wall *wall = *state;
    add_letters(wall->album, "abcd");
    g_autoptr(Offline) alone = start(wall, DEFAULTS("order = shuffle"), NULL);
    const char *in_sync = "sync = yes\n" DEFAULTS("order = shuffle");
    g_autoptr(Offline) first = start(wall, in_sync, "2027-03-01 10:00:00");
    g_autoptr(Offline) later = start(wall, in_sync, "2027-03-01 10:00:07");
    char shown[2][COUNT * CYCLES + 1] = {""};
    for (int turn = 0; turn < COUNT * CYCLES; turn++) {
        shown[0][turn] = letter_at(alone, turn);
        shown[1][turn] = letter_at(first, turn);
        if (turn >= 7)
            assert_int_equal(letter_at(later, turn - 7), shown[1][turn]);
    }
    for (int sign = 0; sign < 2; sign++) {
        assert_false(g_regex_match_simple("(.)\\1|^(....)\\2{2}", shown[sign], 0, 0));
        for (int cycle = 0; cycle < CYCLES; cycle++) {
            qsort(shown[sign] + cycle * COUNT, COUNT, 1, compare_letters);
            assert_memory_equal(shown[sign] + cycle * COUNT, "abcd", COUNT);
        }
    }
}

static void add_dated(struct album *album, char letter, time_t time)
{
    assert_int_equal(utime(add(album, (char[]){letter, 0}, letter), &(struct utimbuf){time, time}),
                     0);
}

static void the_newest_comes_first_and_a_newer_one_next(void **state)
{
    struct wall *wall = *state;
    add_dated(wall->album, 'a', 2000);
    add_dated(wall->album, 'b', 3000);
    add_dated(wall->album, 'c', 1000);
    g_autoptr(Offline) offline = start(wall, DEFAULTS("order = newest"), NULL);
    assert_turns(offline, 0, "bacba");
    add_dated(wall->album, 'd', 4000);
    assert_turns(offline, 5, "dbac");
}

static void a_turn_has_count_pictures(void **state)
{
    struct wall *wall = *state;
    add_letters(wall->album, "abc");
    static const char *const CASES[][2] = {
        {"2", "-ab-ca-bc"}, {"all", "-abc-abc"}, {"9", "-abc-abc"}};
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *more = g_strdup_printf(
            "[card]\ncount = %s\n[card gap]\ntext = x\nground = #00002d\n", CASES[i][0]);
        g_autoptr(Offline) offline = start(wall, more, NULL);
        assert_turns(offline, 0, CASES[i][1]);
    }
    /* Signs in sync agree once each has met the folder. */
    const char *all = "sync = yes\n[card]\ncount = all\n[card gap]\ntext = x\nground = #00002d\n";
    g_autoptr(Offline) first = start(wall, all, "2027-03-01 10:00:00");
    g_autoptr(Offline) later = start(wall, all, "2027-03-01 10:00:02");
    assert_turns(first, 8, "-abc-abc");
    assert_turns(later, 6, "-abc-abc");
}

static void subfolders_count_when_asked_and_a_link_loop_ends(void **state)
{
    struct wall *wall = *state;
    struct album *album = wall->album;
    g_autofree char *deep = g_strdup(album_path(album, "3/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6"));
    assert_int_equal(g_mkdir_with_parents(deep, 0700), 0);
    assert_int_equal(g_mkdir_with_parents(album_path(album, "2 May.old/@eaDir"), 0700), 0);
    assert_int_equal(symlink("..", album_path(album, "2 May.old/up")), 0);
    add(album, "1.png", 'a');
    add(album, "2 May.old/x.png", 'b');
    add(album, "2 May.old/@eaDir/x.png", '!');
    add(album, "3/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/x.png", 'c');
    add(album, "3/1/2/3/4/5/6/7/8/9/0/1/2/3/4/5/6/x.png", '!');
    album_write(album, "clip.mp4", "x", -1);
    g_autoptr(Offline) offline = start(wall, DEFAULTS("subfolders = yes"), NULL);
    assert_turns(offline, 0, "abcab");
    g_autofree char *findings = check(album);
    assert_contains(findings, "passing over 2 May.old, 3: subfolders are shown only with");
    assert_contains(findings, "passing over clip.mp4: only pictures");
}

static void add_pdf(struct album *album, const char *name, const char *letters, int repeats)
{
    cairo_surface_t *pdf = cairo_pdf_surface_create(album_path(album, name), 200, 200);
    cairo_t *cairo = cairo_create(pdf);
    for (size_t page = 0; page < strlen(letters) * repeats; page++) {
        char letter = letters[page / repeats];
        cairo_set_source_rgb(cairo, 0, 0, letter / 255.0);
        cairo_paint(cairo);
        cairo_show_page(cairo);
    }
    cairo_destroy(cairo);
    cairo_surface_destroy(pdf);
}

static void a_pdf_is_a_folder_of_its_pages(void **state)
{
    struct wall *wall = *state;
    add(wall->album, "1.png", 'a');
    add_pdf(wall->album, "2.PDF", "bcdefghijkl", 1);
    add_pdf(wall->album, "3.pdf", "m", 1);
    add_pdf(wall->album, "4.pdf", "!", 1001);
    album_write(wall->album, "5.pdf", "%PDF-1.4 and nothing more of what a PDF would hold", -1);
    g_autoptr(Offline) offline = start(wall, "", NULL);
    assert_turns(offline, 0, "abcdefghijklma");
    /* Poppler builds the table of objects that this lacks. */
    album_write(
        wall->album, "6.pdf",
        "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n"
        "2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
        "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]/Resources<</Font<</A 4 0 R/B 5 0 "
        "R>>>>>> endobj\n"
        "4 0 obj <</Type/Font/Subtype/Type1/BaseFont/Helvetica>> endobj\n"
        "5 0 obj <</Type/Font/Subtype/Type0/BaseFont/Mincho/Encoding/Identity-H/DescendantFonts"
        "[<</Type/Font/Subtype/CIDFontType0/BaseFont/Mincho"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>]>> endobj\n"
        "trailer <</Root 1 0 R>>\n%%EOF\n",
        -1);
    g_autofree char *findings = check(wall->album);
    assert_contains(findings, "its font \"Mincho\" is not embedded");
    assert_contains(findings, "4.pdf: 1001 pages are over the limit of 1,000");
    assert_contains(findings, "5.pdf: this PDF file is damaged");
}

static void captions_come_from_files_and_names(void **state)
{
    static const struct {
        enum captions from;
        const char *picture, *file, *bytes, *text, *detail, *error;
    } cases[] = {
        {CAPTIONS_NAMES, "01 - Old_town.jpg", .text = "Old town"},
        {CAPTIONS_NAMES, "2027-03-01 Spring fair.jpg", .text = "Spring fair"},
        {CAPTIONS_NAMES, "1970s.jpg", .text = "1970s"},
        {CAPTIONS_NAMES, "007.jpg", .text = NULL},
        {CAPTIONS_NAMES, "Menu.pdf/2", .text = "Menu"},
        {CAPTIONS_FILES, "a.jpg", "a.txt", "\xef\xbb\xbf<b>Tea</b>\r\n\r\n100% ; #1\r\n\033two\r\n",
         "<b>Tea</b>", .detail = "100% ; #1\n two"},
        {CAPTIONS_FILES, "b.jpg", "b.jpg.txt", "Tea", .text = "Tea"},
        {CAPTIONS_FILES, "c.jpg", "c.txt", "", .text = NULL},
        {CAPTIONS_FILES, "d.jpg", .text = NULL},
        {CAPTIONS_FILES, "e.jpg", "e.txt", "caf\xe9", .error = "e.jpg: it isn't UTF-8"},
        {CAPTIONS_FILES, "f.jpg", "f.txt", "\U0010FF01", .error = "no installed font has"},
    };
    struct wall *wall = *state;
    g_autoptr(Files) files = files_create(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i].file)
            album_write(wall->album, cases[i].file, cases[i].bytes, -1);
        g_autofree char *path = g_build_filename(wall->album->folder, cases[i].picture, NULL);
        g_autoptr(GError) error = NULL;
        struct caption caption = {0};
        captions_find(files, &(struct card_config){.captions = cases[i].from},
                      &(struct file){.path = path}, 1, NULL, NULL, &caption, &error);
        assert_string_equal(caption.text ?: "none", cases[i].text ?: "none");
        assert_string_equal(caption.detail ?: "none", cases[i].detail ?: "none");
        assert_contains(error ? error->message : "none", cases[i].error ?: "none");
        caption_finish(&caption);
    }
}

static void a_bad_caption_costs_only_itself(void **state)
{
    struct wall *wall = *state;
    add_letters(wall->album, "ab");
    album_write(wall->album, "a.txt", "\xff", -1);
    album_write(wall->album, "b.txt", "Tea", -1);
    g_autoptr(Offline) offline =
        start(wall, "reduced_motion = yes\n" DEFAULTS("captions = files"), NULL);
    g_autoptr(Frame) bare = show_frame(offline, 0), captioned = show_frame(offline, 1);
    assert_int_equal((char)picture_pixel(bare, 0, SIDE - 1), 'a');
    assert_between((char)picture_pixel(captioned, 0, SIDE - 1), 1, 'b' / 2.0); /* under the shade */
    assert_contains(wall->log->str, "leaving out the caption of");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        wall_test(folder_plays_in_natural_order),
        wall_test(folder_ignores_what_is_no_picture),
        wall_test(bad_pictures_are_named_once_and_cost_no_turn),
        wall_test(folder_is_read_again_each_turn),
        wall_test(the_picture_on_screen_stays_when_its_folder_changes),
        wall_test(each_card_keeps_its_place_even_past_a_new_player),
        wall_test(folder_without_good_pictures_is_an_error),
        wall_test(a_shuffle_is_complete_and_alike_in_sync),
        wall_test(the_newest_comes_first_and_a_newer_one_next),
        wall_test(a_turn_has_count_pictures),
        wall_test(subfolders_count_when_asked_and_a_link_loop_ends),
        wall_test(a_pdf_is_a_folder_of_its_pages),
        wall_test(captions_come_from_files_and_names),
        wall_test(a_bad_caption_costs_only_itself),
        cmocka_unit_test(the_pick_follows_the_place_or_the_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
