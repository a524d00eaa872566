/* HDMI-CEC, on the kernel's vivid driver: cec1 is the sign's adapter, and cec0 the TV's, with
 * cec-follower behind it. `make test-new-kernel` runs these. */
#include "tests/system/support/sign.h"

#define SIGN RESTING RED_CARD BLUE_CARD "[display]\ncec = /dev/cec1\n"
#define STANDBY SIGN "[schedule]\noff = standby\n"
#define FROM_TV "cec-ctl -s -d0 "
#define CABLE "hdmi_000_0_is_connected_to"
#define HEARD "/run/heard"

/* As with a TV that holds hot-plug low, the EDID goes and the CEC wire stays. */
static void plug(bool in)
{
    run("v4l2-ctl %s", in ? "--set-edid type=hdmi,pa=0.0.0.0" : "--clear-edid");
}

static int heard(const char *message)
{
    return (int)number_from("grep -c '^Received.*: %s ' " HEARD, message);
}

static void start_tv(void)
{
    run("systemd-run -q -u helper-tv cec-follower -d0");
}

static void start_bus(void)
{
    run("modprobe vivid num_inputs=1 input_types=3 num_outputs=1 output_types=1 node_types=0x101; "
        "udevadm settle");
    /* vivid now and then undoes this: its worker reads the control's old value without the lock. */
    eventually(succeeds("v4l2-ctl -c " CABLE "=2; sleep 1; v4l2-ctl -C " CABLE " | grep -q ': 2'"));
    run("cec-ctl -s -d0 --tv >/dev/null; rm -f " HEARD "; "
        "systemd-run -q -u helper-bus -p StandardOutput=append:" HEARD
        " stdbuf -oL cec-ctl -s -d0 --monitor");
    eventually(succeeds("grep -q 'Initial Event' " HEARD));
}

static int set_up(void **state)
{
    system_reset(state);
    start_bus();
    return 0;
}

static void await_tv(const char *text)
{
    eventually(succeeds("vitrine status | grep -qx 'tv on /dev/cec1: %s'", text));
}

static void press_remote(const char *key)
{
    run(FROM_TV "-t4 --user-control-pressed ui-cmd=%s >/dev/null; " FROM_TV
                "-t4 --user-control-released >/dev/null",
        key);
}

static void the_tv_sleeps_and_wakes_even_while_it_counts_as_unplugged(G_GNUC_UNUSED void **state)
{
    start_tv();
    sign_start(STANDBY);
    await_shade(RED);
    await_tv("last reported on");
    assert_true(heard("IMAGE_VIEW_ON") > 0 && heard("ACTIVE_SOURCE") >= 2);
    expect("vitrine devices", 1, "/dev/cec1: the TV answers: on");

    run("vitrine screen off");
    await_shade(BLACK);
    await_tv("last reported standby");
    run(": >" HEARD);
    plug(false);
    /* The sign reads only the present address, and so must have run while there was none. */
    await_tv("last reported standby");
    plug(true);
    eventually(heard("GIVE_DEVICE_POWER_STATUS") > 0);
    assert_int_equal(heard("IMAGE_VIEW_ON") + heard("ACTIVE_SOURCE"), 0);

    plug(false);
    machine_unplug(FIRST_MONITOR);
    eventually(succeeds("vitrine status | grep -q unplugged"));
    run("vitrine screen on");
    eventually(heard("IMAGE_VIEW_ON") > 0);
    plug(true);
    machine_plug(FIRST_MONITOR, 320, 240);
    await_tv("last reported on");
    assert_true(heard("ACTIVE_SOURCE") >= 2);
    await_shade(BLUE);
    sign_stop();
    expect("cec-ctl -d1", 0, "Logical Address Mask       : 0x0000");
}

static void another_input_is_not_fought_and_the_power_key_does_nothing(G_GNUC_UNUSED void **state)
{
    start_tv();
    sign_start(STANDBY);
    await_shade(RED);
    await_tv("last reported on");
    run("systemd-run -q -u helper-keys -p StandardOutput=file:/run/keys sh -c "
        "'cat /dev/input/$(ls /sys/class/rc/rc1/input* | grep ^event)'");
    press_remote("power");
    press_remote("right");
    await_shade(BLUE);
    run("systemctl -q is-active helper-keys && test ! -s /run/keys");

    nap(5);
    run(": >" HEARD "; " FROM_TV
        "--routing-change orig-phys-addr=1.0.0.0,new-phys-addr=2.0.0.0 >/dev/null");
    await_tv("last reported on, on another input");
    plug(false);
    plug(true);
    run("vitrine reload >/dev/null; vitrine screen off; sleep 6");
    assert_int_equal(heard("IMAGE_VIEW_ON") + heard("ACTIVE_SOURCE") + heard("STANDBY"), 0);
}

static void a_tv_that_does_not_answer_costs_nothing(G_GNUC_UNUSED void **state)
{
    run("cec-ctl -s -d0 --clear >/dev/null");
    expect("vitrine devices", 0, "/dev/cec1: no TV answers");
    sign_start_blinking(BLINKING "[display]\ncec = /dev/cec1\n[schedule]\noff = standby\n");
    expect("vitrine status", 0, "tv on /dev/cec1: no answer");
    run("vitrine screen off");
    await_shade(BLACK);
    run("vitrine screen auto; cec-ctl -s -d0 --tv >/dev/null");
    start_tv();
    await_tv("last reported on");
    await_blinking(FIRST_MONITOR);
}

static void only_standby_or_a_kiosk_joins_the_bus(G_GNUC_UNUSED void **state)
{
    start_tv();
    sign_start(SIGN);
    await_shade(RED);
    expect("cec-ctl -d1", 0, "Logical Address Mask       : 0x0000");
    sign_configure(SIGN "cards = red\n[kiosk]\nhome = blue\n");
    await_tv("last reported on");
    press_remote("select");
    await_shade(BLUE);
    run("vitrine screen off; sleep 2");
    assert_int_equal(heard("IMAGE_VIEW_ON") + heard("ACTIVE_SOURCE") + heard("STANDBY"), 0);
}

static void an_adapter_that_comes_late_or_is_cleared_is_claimed(G_GNUC_UNUSED void **state)
{
    run("systemctl stop helper-bus; modprobe -r vivid");
    sign_start(STANDBY);
    await_shade(RED);
    start_bus();
    start_tv();
    await_tv("last reported on");

    run("cec-ctl -s -d1 --clear >/dev/null; vitrine screen off");
    await_tv("last reported standby");
    expect("cec-ctl -d1", 0, "Logical Address Mask       : 0x0010");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_tv_sleeps_and_wakes_even_while_it_counts_as_unplugged, set_up),
        cmocka_unit_test_setup(another_input_is_not_fought_and_the_power_key_does_nothing, set_up),
        cmocka_unit_test_setup(a_tv_that_does_not_answer_costs_nothing, set_up),
        cmocka_unit_test_setup(only_standby_or_a_kiosk_joins_the_bus, set_up),
        cmocka_unit_test_setup(an_adapter_that_comes_late_or_is_cleared_is_claimed, set_up),
    };
    return run_system_tests(tests, argc, argv);
}
