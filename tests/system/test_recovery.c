/* A GPU that misbehaves, a sign that freezes, and time that jumps. */
#include "tests/system/support/sign.h"

static void outlast(const char *fault)
{
    fault_begin(fault);
    eventually(!fault_is_on(fault));
    await_recovery(FIRST_MONITOR);
}

static void a_refused_commit_climbs_only_as_far_as_it_must(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    outlast("busy-once");
    assert_int_equal(traced("modeset"), 1);
    outlast("fail-until-modeset");
    assert_int_equal(traced("open"), 1);
    outlast("fail-until-reopen");
    assert_int_equal(traced("open"), 2);
    assert_int_equal(sign_number("NRestarts"), 0);
    assert_int_equal(sign_logged("working again"), 3);
    outlast("fail-until-exit");
    assert_int_equal(sign_number("NRestarts"), 1);
    assert_int_equal(sign_logged("exiting, to be restarted"), 1);
}

static void a_flip_that_never_completes_is_given_up_on(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    fault_begin("lose-flip-once");
    eventually(sign_logged("working again"));
    await_blinking(FIRST_MONITOR);
    assert_int_equal(sign_logged("a frame never reached the display; setting the mode again"), 1);
    assert_int_equal(traced("open"), 1);

    fault_begin("lose-flips");
    eventually(traced("open") > 1);
    fault_end("lose-flips");
    await_recovery(FIRST_MONITOR);
}

static void a_lost_context_is_made_afresh(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    outlast("reset-gpu");
    assert_int_equal(sign_logged("the GPU was reset; opening the device again"), 1);
    assert_int_equal(traced("open"), 2);
    assert_int_equal(sign_number("NRestarts"), 0);
}

static void a_gpu_that_vanishes_is_found_under_another_name(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    /* While its old node is open somewhere, a card that returns gets the next number. */
    run("systemd-run -q --unit=helper-node -p StandardInput=file:/dev/dri/card0 -p Type=exec "
        "sleep infinity");
    machine_remove_gpu(FIRST_MONITOR);
    eventually(sign_status_has("Waiting: there is no DRM device"));
    machine_add_gpu(FIRST_MONITOR);
    await_recovery(FIRST_MONITOR);
    assert_true(sign_logged("/dev/dri/card1: virtio_gpu") > 0);
}

static void the_watchdog_spares_a_sign_at_rest_but_not_a_frozen_one(G_GNUC_UNUSED void **state)
{
    sign_override(SHORT_WATCHDOG);
    sign_start("[playlist]\nreduced_motion = yes\nseconds = 14\n" RED_CARD BLUE_CARD);
    eventually(machine_shade(FIRST_MONITOR) == RED);
    eventually(machine_shade(FIRST_MONITOR) == BLUE);
    assert_int_equal(sign_number("NRestarts"), 0);

    fault_begin("hang");
    sign_configure(BLINKING);
    eventually(sign_logged("Watchdog timeout"));
    fault_end("hang");
    await_blinking(FIRST_MONITOR);
}

static void the_watchdog_goes_hungry_while_flips_fail(G_GNUC_UNUSED void **state)
{
    sign_override(SHORT_WATCHDOG);
    sign_start_blinking(BLINKING);
    fault_begin("lose-flips");
    eventually(sign_logged("Watchdog timeout"));
    assert_int_equal(sign_logged("exiting, to be restarted"), 0);
}

static void a_repeating_fault_does_not_flood_the_journal(G_GNUC_UNUSED void **state)
{
    sign_start("[card peel]\neffect = brick-reveal\n");
    for (int i = 0; i < 20; i++) {
        int flips = traced("flip");
        eventually(traced("flip") > flips + 1);
        fault_begin("busy-once");
        eventually(!fault_is_on("busy-once"));
    }
    assert_int_equal(sign_logged("the kernel refused a commit"), 5);
    assert_int_equal(sign_logged("working again"), 5);
}

static void clock_steps_and_a_long_pause_leave_the_cards_turning(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    run("date -s '-400 days' >/dev/null");
    await_blinking(FIRST_MONITOR);
    run("date -s '+400 days' >/dev/null");
    await_blinking(FIRST_MONITOR);
    run("systemctl freeze vitrine; sleep 3; systemctl thaw vitrine");
    await_blinking(FIRST_MONITOR);
    assert_int_equal(traced("modeset"), 1);
}

static void it_writes_nothing_but_its_shader_cache(G_GNUC_UNUSED void **state)
{
    sign_configure(BLINKING);
    run("touch /run/before; systemctl start vitrine");
    await_blinking(FIRST_MONITOR);
    sign_stop();
    g_autofree char *written =
        output_of("find / -xdev -type f -cnewer /run/before "
                  "! -path '/var/log/journal/*' ! -path '/var/cache/vitrine/*'");
    assert_string_equal(written, "");
    assert_true(number_from("find /var/cache/vitrine -type f | wc -l") > 1);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(a_refused_commit_climbs_only_as_far_as_it_must),
        system_test(a_flip_that_never_completes_is_given_up_on),
        system_test(a_lost_context_is_made_afresh),
        system_test(a_gpu_that_vanishes_is_found_under_another_name),
        system_test(the_watchdog_spares_a_sign_at_rest_but_not_a_frozen_one),
        system_test(the_watchdog_goes_hungry_while_flips_fail),
        system_test(a_repeating_fault_does_not_flood_the_journal),
        system_test(clock_steps_and_a_long_pause_leave_the_cards_turning),
        system_test(it_writes_nothing_but_its_shader_cache),
    };
    return run_system_tests(tests, argc, argv);
}
