/* Which picture of a folder each turn gives. Each is known by the letter in its blue channel. */
#include <glib/gstdio.h>

#include "effects/hash.h"
#include "effects/picture/picture.h"
#include "tests/support/pictures.h"

enum { SIDE = 64 };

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

static void assert_turns(struct album *album, unsigned first, const char *letters)
{
    char found[16] = "";
    for (unsigned i = 0; letters[i]; i++) {
        struct picture_request request = {
            .path = album->folder, .turn = first + i, .width = SIDE, .height = SIDE};
        cairo_surface_t *picture = picture_load(&request, &album->findings, NULL);
        assert_non_null(picture);
        found[i] = (char)picture_pixel(picture, 0, 0);
        cairo_surface_destroy(picture);
    }
    assert_string_equal(found, letters);
}

static void folder_plays_in_natural_order(void **state)
{
    const char *names[] = {"1.png", "02.png", "10.png", "apple", "Photo 9.PNG", "photo 10 [b].png"};
    for (int i = 5; i >= 0; i--)
        add(*state, names[i], (char)('a' + i));
    assert_turns(*state, 0, "abcdefab");
    assert_turns(*state, 6000000 + 2, "c");
}

static void folder_ignores_what_is_no_picture(void **state)
{
    struct album *album = *state;
    add(album, ".hidden.png", '!');
    add(album, "._b.png", '!');
    add(album, "a.png.part", '!');
    add(album, "b.png", 'b');
    album_write(album, "notes.txt", "hello", -1);
    album_write(album, "README", "hello", -1);
    assert_int_equal(g_mkdir(album_path(album, "old.png"), 0700), 0);
    picture_check(album->folder, &album->findings);
    assert_turns(album, 0, "bb");
    assert_string_equal(album->causes->str, "");
}

static void bad_pictures_are_named_once_and_cost_no_turn(void **state)
{
    struct album *album = *state;
    add(album, "1.png", 'a');
    album_halve(add(album, "2.png", '!'));
    add_hollow(album, "3.png");
    add(album, "4.png", 'b');
    album_write(album, "5\n%s\xff.jpg", "hello", -1);
    assert_int_equal(mkfifo(album_path(album, "6.jpg"), 0600), 0);
    add(album, "7.png", 'c');
    assert_turns(album, 0, "abcabcabc");
    assert_int_equal(album->warnings, 4);
    assert_non_null(strstr(album->causes->str, "2.png: this PNG file is damaged"));
    assert_non_null(strstr(album->causes->str, "5?%s\uFFFD.jpg: not a JPEG"));
    assert_non_null(strstr(album->causes->str, "6.jpg: not a regular file"));
}

static void late_bad_picture_repeats_no_neighbour(void **state)
{
    add(*state, "1.png", 'a');
    add(*state, "2.png", 'b');
    add(*state, "3.png", 'c');
    add_hollow(*state, "4.png");
    /* Of four, turn 10 is the third; so is turn 11 of the three that are left. */
    assert_turns(*state, 10, "cbabc");
}

static void folder_is_read_again_each_turn(void **state)
{
    const char *first = add(*state, "1.png", 'a');
    album_halve(add(*state, "2.png", 'b'));
    assert_turns(*state, 0, "aa");
    add(*state, "2.png", 'b');
    add(*state, "3.png", 'c');
    assert_turns(*state, 2, "cab");
    assert_int_equal(g_remove(first), 0);
    assert_turns(*state, 5, "cb");
}

static void folder_without_good_pictures_is_a_fault(void **state)
{
    struct album *album = *state;
    album_halve(add(album, "1.png", 'a'));
    picture_check(album->folder, &album->findings);
    assert_int_equal(album->warnings, 1);
    assert_int_equal(album->faults, 1);
    g_autoptr(GError) error = NULL;
    struct picture_request request = {.path = album->folder, .width = SIDE, .height = SIDE};
    assert_null(picture_load(&request, &album->findings, &error));
    assert_non_null(strstr(error->message, "has no picture"));

    add(album, "2.png", 'b');
    picture_check(album->folder, &album->findings);
    assert_int_equal(album->warnings, 2);
    assert_int_equal(album->faults, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        album_test(folder_plays_in_natural_order),
        album_test(folder_ignores_what_is_no_picture),
        album_test(bad_pictures_are_named_once_and_cost_no_turn),
        album_test(late_bad_picture_repeats_no_neighbour),
        album_test(folder_is_read_again_each_turn),
        album_test(folder_without_good_pictures_is_a_fault),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
