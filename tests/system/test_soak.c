/* Hot-plugs of monitors and touch panels, failed commits and a storm of touches on the service.
 * SOAK_PLUGS says how many; `make soak` asks for 100, and runs it under the sanitizers too. */
#include "tests/support/usage.h"
#include "tests/system/support/gadgets.h"
#include "tests/system/support/sign.h"

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
/* They hold on to freed memory, and look for leaks themselves with ptrace and /proc. TSan's own
 * memory grows without end unless it is flushed. */
enum { KIB_ALLOWED = 256 << 10 };
#define OVERRIDE                                                                                   \
    "SystemCallFilter=\nProcSubset=all\nLockPersonality=no\nMemoryMax=infinity\nWatchdogSec=120\n" \
    "TimeoutStopSec=120\n"                                                                         \
    "Environment=ASAN_OPTIONS=verify_asan_link_order=0:quarantine_size_mb=32\n"                    \
    "Environment=G_SLICE=always-malloc LSAN_OPTIONS=suppressions=/usr/local/bin/guest-lsan.supp\n" \
    "Environment=TSAN_OPTIONS=suppressions=/usr/local/bin/tsan.supp:flush_memory_ms=30000"
#else
enum { KIB_ALLOWED = 2048 };
#define OVERRIDE ""
#endif

enum { SEED = 5, FINGERS = 10 };

/* The panel is pulled out with fingers still on it. */
static void storm(GRand *dice)
{
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Stormy");
    for (int i = 0; i < 200; i++) {
        int finger = g_rand_int_range(dice, 0, FINGERS), roll = g_rand_int_range(dice, 0, 4);
        float x = g_rand_double_range(dice, -0.3, 1.3), y = g_rand_double_range(dice, -0.3, 1.3);
        if (roll == 0)
            finger_up(panel, finger);
        else
            finger_down(panel, finger, x, y);
        nap(0.002);
    }
    gadget_unplug(panel);
}

static void nothing_grows_as_things_are_plugged_in_and_out(G_GNUC_UNUSED void **state)
{
    enum { ROUND = 4 };
    int plugs = usage_rounds("SOAK_PLUGS", 3 * ROUND), tenth = MAX(plugs / 10, 2 * ROUND);
    sign_override(OVERRIDE);
    sign_start_blinking("[playlist]\nseconds = 0.5\ntransition_seconds = 0.1\n"
                        "max_hold_seconds = 0.1\n" RED_CARD BLUE_CARD);
    long pid = sign_number("MainPID");
    g_autoptr(GRand) dice = g_rand_new_with_seed(SEED);
    struct usage_range early = {0}, late = {0};
    for (int plug = 1; plug <= plugs; plug++) {
        int width = plug % 2 ? 200 : 320;
        machine_unplug(FIRST_MONITOR);
        eventually(sign_status_has("Waiting"));
        fault_begin(plug % ROUND ? "busy-once" : "reset-gpu");
        machine_plug(FIRST_MONITOR, width, 240);
        storm(dice);
        eventually(machine_shows(FIRST_MONITOR, RED, width, 240));
        eventually(machine_shows(FIRST_MONITOR, BLUE, width, 240));
        if (plug > tenth - ROUND && plug <= tenth)
            usage_add(&early, usage_of(pid));
        if (plug > plugs - ROUND)
            usage_add(&late, usage_of(pid));
    }
    assert_int_equal(sign_number("MainPID"), pid);
    assert_int_equal(traced("open"), 1 + plugs / ROUND);
    sign_stop();
    usage_assert_flat(early, late, KIB_ALLOWED);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {system_test(nothing_grows_as_things_are_plugged_in_and_out)};
    return run_system_tests(tests, argc, argv);
}
