/* `vitrine render` and `vitrine bench`, as users call them. */
#include <json-glib/json-glib.h>
#include <webp/mux.h>

#include "tests/support/shell.h"
#include "tests/support/show.h"

#define RENDER "vitrine render -c \"$1\"/config/vitrine.ini --size 320x180 --fps 10 "

static Frame *load(struct album *album, const char *name)
{
    Frame *frame = cairo_image_surface_create_from_png(album_path(album, name));
    assert_int_equal(cairo_surface_status(frame), CAIRO_STATUS_SUCCESS);
    return frame;
}

static void a_picture_is_the_same_as_that_frame_of_a_sequence(void **state)
{
    struct album *album = *state;
    shell_expect(album, RENDER "--card lake -o one.png", 0, "", "");
    shell_expect(album, RENDER "--card lake --at 2.8 --seconds 0.3 -o '5%s-%03d.png'", 0, "", "");
    g_autoptr(Frame) one = load(album, "one.png");
    g_autoptr(Frame) first = load(album, "5%s-000.png");
    g_autoptr(Frame) last = load(album, "5%s-002.png");
    assert_int_equal(cairo_image_surface_get_width(one), 320);
    assert_int_equal(picture_pixel(one, 0, 0), 0xf2f1ef);
    assert_int_equal(frame_difference(one, last, 0).count, 0);
    assert_between(frame_difference(one, first, 0).count, 1000, 320 * 180);
    assert_false(g_file_test(album_path(album, "5%s-003.png"), G_FILE_TEST_EXISTS));
}

static void a_clip_goes_once_round(void **state)
{
    struct album *album = *state;
    shell_expect(album, RENDER "--fps 4 -o clip.webp", 0, "", "");
    g_autofree char *bytes = NULL;
    WebPData file;
    assert_true(g_file_get_contents(album_path(album, "clip.webp"), &bytes, &file.size, NULL));
    file.bytes = (const uint8_t *)bytes;
    WebPMux *clip = WebPMuxCreate(&file, false);
    int milliseconds = 0, frames = 0;
    for (WebPMuxFrameInfo frame; WebPMuxGetFrame(clip, frames + 1, &frame) == WEBP_MUX_OK;
         frames++) {
        milliseconds += frame.duration;
        WebPDataClear(&frame.bitstream);
    }
    WebPMuxDelete(clip);
    assert_int_equal(milliseconds, 24000);
    assert_between(frames, 70, 95);
}

static void discard_counts_only_new_frames(void **state)
{
    struct album *album = *state;
    album_write(album, "still.ini", REDUCED_MOTION, -1);
    shell_expect(album, RENDER "--card lake --seconds 2 --discard", 0, "20 frames drawn\n", "");
    shell_expect(album, "vitrine render -c still.ini --size 320x180 --discard | grep -x '2 .*'", 0,
                 "2 frames drawn\n", "");
}

static void input_and_date_are_applied(void **state)
{
    struct album *album = *state;
    album_write(album, "tap.txt", "2.9 0 down 0.1 0.1\n", -1);
    shell_expect(album, RENDER "--input tap.txt --at 2.9 -o tapped.png", 0, "", "");
    g_autoptr(Frame) tapped = load(album, "tapped.png");
    assert_int_equal(frame_other_than(tapped, 0xfafdff, 100).count, 0);

    album_write(album, "hours.ini", "[schedule]\non = 08:00-09:00\n", -1);
    shell_expect(album,
                 "vitrine render -c hours.ini --size 64x64 --date '2027-12-24 10:00' -o off.png", 0,
                 "", "");
    shell_expect(album, "vitrine render -c hours.ini --size 64x64 -o on.png", 0, "", "");
    g_autoptr(Frame) off = load(album, "off.png");
    g_autoptr(Frame) on = load(album, "on.png");
    assert_int_equal(frame_other_than(off, 0, 0).count, 0);
    assert_int_equal(picture_pixel(on, 0, 0), 0xfafdff);
}

static void a_warning_is_printed_once(void **state)
{
    album_write(*state, "a.svg",
                "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>"
                "<foreignObject><p>Sale</p></foreignObject></svg>",
                -1);
    album_write(*state, "a.ini", "[card a]\npicture = a.svg\n", -1);
    shell_expect(*state,
                 "vitrine render -c a.ini --size 64x64 -o a.png 2>&1 | grep -c 'embedded HTML'", 0,
                 "1\n", "");
}

static void bad_calls_name_their_cause(void **state)
{
    static const struct {
        const char *arguments;
        int status;
        const char *cause;
    } CALLS[] = {
        {"vitrine render", 2, "-o FILE or --discard"},
        {"vitrine rendre", 2, "no command \"rendre\""},
        {RENDER "-o a.jpg", 2, "not \"a.jpg\""},
        {RENDER "-o a.png --seconds 2", 2, "--at chooses"},
        {RENDER "--discard --size 1920", 2, "WIDTHxHEIGHT"},
        {RENDER "--discard --fps nan", 2, "--fps must be from 1 to 1000"},
        {RENDER "--discard --at -1", 2, "--at must be"},
        {RENDER "--discard --date soon", 2, "--date"},
        {RENDER "--discard --card pond", 1, "unknown card \"pond\""},
        {RENDER "--discard --input none.txt", 1, "none.txt"},
        {RENDER "--discard --input /dev/zero", 1, "at most 16 MiB"},
        {"vitrine bench --size 16x16 --only nope", 1, "no case has \"nope\""},
        {RENDER "-o nowhere/a.png", 1, "cannot write nowhere/a.png"},
    };
    struct album *album = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(CALLS); i++)
        shell_expect(album, CALLS[i].arguments, CALLS[i].status, "", CALLS[i].cause);
}

static void every_example_is_valid(void **state)
{
    g_autoptr(GDir) examples = g_dir_open(SOURCE_DIR "/config/examples", 0, NULL);
    int count = 0;
    for (const char *name; (name = g_dir_read_name(examples)); count++) {
        g_autofree char *call =
            g_strdup_printf("vitrine render -c \"$1\""
                            "/config/examples/%s/vitrine.ini --size 160x90 --fps 1 --discard",
                            name);
        shell_expect(*state, call, 0, "", "");
    }
    assert_int_equal(count, 4);
}

static void bench_reports_as_json(void **state)
{
    struct album *album = *state;
    g_auto(Outcome) bench =
        shell(album, "vitrine bench --size 160x90 --json --only 'scan, rotated'", 0);
    g_autoptr(JsonNode) root = json_from_string(bench.out, NULL);
    JsonArray *cases = json_object_get_array_member(json_node_get_object(root), "cases");
    assert_int_equal(json_array_get_length(cases), 1);
    JsonObject *row = json_array_get_object_element(cases, 0);
    assert_between(json_object_get_int_member(row, "frames"), 200, 480);
    assert_between(json_object_get_double_member(row, "mean"), 1e-9,
                   json_object_get_double_member(row, "worst"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        album_test(a_picture_is_the_same_as_that_frame_of_a_sequence),
        album_test(a_clip_goes_once_round),
        album_test(discard_counts_only_new_frames),
        album_test(input_and_date_are_applied),
        album_test(bad_calls_name_their_cause),
        album_test(a_warning_is_printed_once),
        album_test(every_example_is_valid),
        album_test(bench_reports_as_json),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
