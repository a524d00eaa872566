/* Latency, frame rate and rest. `make test-new-kernel` runs these on a kernel whose virtual display
 * has a vblank and takes damage clips. */
#include "platform/kms/device.h"
#include "tests/system/faults.h"
#include "tests/system/support/gadgets.h"
#include "tests/system/support/sign.h"

#define SLOW_SCAN "[card scan]\ntext = scanline\nentrance_seconds = 60\nseconds = 3600\n"

/* Lets one flip event through, and waits until the frame after it is on screen. */
static void pass_one_flip(void)
{
    int gated = traced("gated");
    fault_begin("pass");
    eventually(traced("gated") > gated);
}

static void a_touch_is_in_the_next_frame_committed(G_GNUC_UNUSED void **state)
{
    sign_start(PEELING_CARD NO_VIRTUAL_CURSOR "idle_seconds = 600\n");
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");

    int commits = traced("commit");
    fault_begin("gate");
    finger_down(panel, 0, 0.25f, 0.5f);
    eventually(traced("gated") == 1);
    assert_int_equal(traced("commit"), commits + 1);
    assert_true(machine_peeled_at(FIRST_MONITOR, &whole, 0.25f, 0.5f));

    /* Now with a frame in flight, and so the input still unread when its flip arrives. */
    finger_down(panel, 1, 0.85f, 0.5f);
    pass_one_flip();
    assert_int_equal(traced("commit"), commits + 2);
    assert_true(machine_compare(FIRST_MONITOR, &whole).centre.x > 0.35f);
    fault_end("gate");
}

/* Of the thread that runs the loop. */
static long wakeups(long pid)
{
    return number_from("awk '/^voluntary_ctxt/ {print $2}' /proc/%ld/status", pid);
}

static void at_rest_it_neither_draws_nor_wakes(G_GNUC_UNUSED void **state)
{
    sign_override("WatchdogSec=0");
    sign_start(PEELING_CARD NO_VIRTUAL_CURSOR);
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    long pid = sign_number("MainPID");
    nap(6); /* for the checks of the config that follow a start */
    long before = wakeups(pid);
    int commits = traced("commit");
    nap(5);
    assert_int_equal(wakeups(pid), before);
    assert_int_equal(traced("commit"), commits);
    assert_true(machine_compare(FIRST_MONITOR, &whole).share == 0);
}

/* The numbers that follow the word in each of the trace's lines. */
static GArray *traced_numbers(const char *word)
{
    g_auto(GStrv) lines = trace_lines(word);
    GArray *numbers = g_array_new(false, false, sizeof(long));
    for (char **line = lines; *line; line++) {
        long number = strtol(*line + strlen(word), NULL, 10);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static void assert_one_frame_in_flight(void)
{
    g_auto(GStrv) lines = trace_lines("");
    int in_flight = 0;
    for (char **line = lines; *line; line++) {
        in_flight += g_str_equal(*line, "commit") - g_str_has_prefix(*line, "flip");
        assert_in_range(in_flight, 0, 1);
    }
}

enum { LEAST_EMULATED_FPS = 7 };

static void measure_rate(double max_fps)
{
    g_autofree char *config = g_strdup_printf(SLOW_SCAN "[display]\nmax_fps = %g\n", max_fps);
    run("rm -f " TRACE);
    sign_start(config);
    eventually(traced("flip") > 30);
    double start = clock_seconds();
    int first = traced("flip");
    nap(4);
    int frames = traced("flip") - first;
    double seconds = clock_seconds() - start;
    sign_stop();
    /* Emulation can't be held to 60 frames a second, even on an idle host. */
    assert_in_range(frames, MIN(max_fps, LEAST_EMULATED_FPS) * seconds - 2, max_fps * seconds + 2);
    assert_one_frame_in_flight();

    print_message("max_fps = %g: %.1f frames a second", max_fps, frames / seconds);
    g_autoptr(GArray) sequences = traced_numbers("flip ");
    int gaps[16] = {0};
    for (int i = first; i < first + frames; i++) {
        long gap = g_array_index(sequences, long, i) - g_array_index(sequences, long, i - 1);
        gaps[CLAMP(gap, 0, 15)]++;
    }
    for (int gap = 1; gap < 16; gap++)
        if (gaps[gap])
            print_message("; %d after %d vblanks", gaps[gap], gap);
    print_message("%s\n", gaps[0] ? "; this kernel has no vblank" : "");
}

static void frames_keep_to_max_fps_with_one_in_flight(G_GNUC_UNUSED void **state)
{
    measure_rate(4);
    measure_rate(15);
    measure_rate(60);
    measure_rate(144);
}

static void frames_that_keep_missing_settle_on_an_even_rate(G_GNUC_UNUSED void **state)
{
    sign_start("[card a]\neffect = brick-reveal\ntile = screen\nseconds = 3600\n");
    eventually(traced("flip") > 3);
    if (traced("flip 0") > 1) {
        print_message("This kernel has no vblank\n");
        skip();
    }
    eventually(succeeds("vitrine status | grep -q 'held to an even'"));
    int frames = traced("flip");
    eventually(traced("flip") > frames + 60);
    assert_int_equal(sign_logged("keep missing"), 1);
    assert_one_frame_in_flight();
    sign_stop();
}

static void only_what_changed_is_drawn_and_sent(G_GNUC_UNUSED void **state)
{
    machine_add_gpu(PANEL);
    machine_remove_gpu(FIRST_MONITOR);
    sign_start("[card word]\ntext = scanline\nseconds = 3600\n" NO_VIRTUAL_CURSOR);
    g_auto(Shot) whole = sign_await_still(PANEL);
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    run("rm " TRACE);
    finger_down(panel, 0, 0.45f, 0.5f);
    eventually(machine_compare(PANEL, &whole).share > 0 && traced("flip") > 10);
    finger_up(panel, 0);
    eventually(machine_compare(PANEL, &whole).share == 0);

    int frames = traced("age"), partial = frames - traced("age 0");
    g_autoptr(GArray) clips = traced_numbers("damage ");
    long area = 0;
    for (unsigned i = 0; i < clips->len; i++)
        area += g_array_index(clips, long, i);
    double share = clips->len ? (double)area / clips->len / (whole.width * whole.height) : 0;
    print_message("Of %d frames, %d had a buffer age and %u a damage clip, of %.0f%% on average\n",
                  frames, partial, clips->len, 100 * share);
    assert_true(partial > frames / 2 && share < 0.5);
    struct kms_device *device = kms_device_open("/dev/dri/card1", NULL);
    assert_non_null(device);
    bool takes_clips = kms_object_has(&device->planes[0].object, "FB_DAMAGE_CLIPS");
    kms_device_close(device);
    assert_int_equal(clips->len > 0, takes_clips);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(a_touch_is_in_the_next_frame_committed),
        system_test(at_rest_it_neither_draws_nor_wakes),
        system_test(frames_keep_to_max_fps_with_one_in_flight),
        system_test(frames_that_keep_missing_settle_on_an_even_rate),
        system_test(only_what_changed_is_drawn_and_sent),
    };
    return run_system_tests(tests, argc, argv);
}
