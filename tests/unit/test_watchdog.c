/* When systemd's watchdog is fed, with a stand-in for the screens and for systemd. */
#include "app/daemon/sd_notify.h"
#include "base/clock.h"
#include "tests/support/expect.h"

static int feeds;

bool is_stalled(const bool *screen) __asm__("__wrap_screen_is_stalled");
int notify(int unset, const char *text) __asm__("__wrap_sd_notify");

bool is_stalled(const bool *screen)
{
    return *screen;
}

int notify(int unset G_GNUC_UNUSED, const char *text)
{
    feeds += g_str_equal(text, "WATCHDOG=1");
    return 1;
}

static double seconds_to_next_look(const struct notifier *notifier)
{
    return (double)g_source_get_ready_time(notifier->watchdog) / G_USEC_PER_SEC - clock_seconds();
}

static void it_is_fed_soon_after_a_stall_has_passed(void **state G_GNUC_UNUSED)
{
    g_setenv("WATCHDOG_USEC", "3600000000", true);
    bool stalled = true;
    g_autoptr(GPtrArray) screens = g_ptr_array_new();
    g_ptr_array_add(screens, &stalled);
    struct notifier notifier;
    notifier_init(&notifier, screens);
    g_main_context_iteration(NULL, true);
    assert_int_equal(feeds, 0);
    assert_true(seconds_to_next_look(&notifier) < 1);

    stalled = false;
    while (feeds == 0)
        g_main_context_iteration(NULL, true);
    assert_true(seconds_to_next_look(&notifier) > 600);
    notifier_finish(&notifier);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_is_fed_soon_after_a_stall_has_passed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
