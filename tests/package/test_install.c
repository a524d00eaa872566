/* Installing, upgrading and purging the package, in a guest that has never had it. */
#include "tests/system/support/sign.h"
#include "tests/system/support/terminal.h"

#define DISPLAY_MANAGER "/etc/systemd/system/display-manager.service"

static int purge(G_GNUC_UNUSED void **state)
{
    run("dpkg --purge vitrine >/dev/null 2>&1; systemctl stop 'helper-*'");
    return 0;
}

static void assert_left_off(void)
{
    run("dpkg --install /host/vitrine.deb >/run/said");
    run("grep -q 'sudo systemctl enable vitrine' /run/said");
    assert_false(succeeds("systemctl -q is-enabled vitrine || systemctl -q is-active vitrine"));
}

static void
a_display_manager_keeps_the_sign_off_until_it_is_switched_over(G_GNUC_UNUSED void **state)
{
    run("printf '[Service]\\nExecStart=sleep infinity' >/etc/systemd/system/helper-login.service;"
        "ln -s helper-login.service " DISPLAY_MANAGER "; systemctl daemon-reload;"
        "systemctl start display-manager");
    assert_left_off();
    run("dpkg --install /host/next.deb >/dev/null");
    assert_false(succeeds("systemctl -q is-enabled vitrine || systemctl -q is-active vitrine"));

    run("sed -n '/reboot/d; s/^ *sudo //p' /run/said | sh -e 2>/dev/null");
    run("systemctl -q is-enabled vitrine && [ $(systemctl get-default) = multi-user.target ]");
    run("rm " DISPLAY_MANAGER);
}

static void so_does_a_desktop_that_was_started_by_hand(G_GNUC_UNUSED void **state)
{
    run("systemd-run -q -u helper-session -p User=nobody -p PAMName=runuser-l "
        "-E XDG_SESSION_TYPE=wayland sleep infinity");
    eventually(succeeds("loginctl list-sessions | grep -q nobody"));
    assert_left_off();
    run("loginctl terminate-user nobody");
    eventually(!succeeds("loginctl list-sessions | grep -q nobody"));
}

static void so_does_any_program_that_has_the_display(G_GNUC_UNUSED void **state)
{
    run("systemd-run -q -u helper-kiosk -p StandardInput=file:/dev/dri/card0 sleep infinity");
    assert_left_off();
}

static void an_upgrade_keeps_an_edited_config_and_a_purge_leaves_the_console(void **state)
{
    run("dpkg --install /host/vitrine.deb >/dev/null && systemctl -q is-active vitrine");
    sign_configure(STILLS RED_CARD);
    eventually(machine_shade(FIRST_MONITOR) == RED);

    long before = sign_number("MainPID");
    run("dpkg --force-confold --install /host/next.deb >/dev/null 2>&1");
    assert_int_not_equal(sign_number("MainPID"), before);
    eventually(machine_shade(FIRST_MONITOR) == RED);
    run("systemctl -q is-enabled vitrine");

    purge(state);
    terminal_await_working(gadget_plug(KEYBOARD, "Keys"));
    run("[ $(cat /sys/class/tty/tty0/active) = tty1 ]");
    g_autofree char *left = output_of("find /etc /usr /var /run -name '*vitrine*'");
    assert_string_equal(left, "");
}

static void the_last_release_is_upgraded_with_its_edited_config(G_GNUC_UNUSED void **state)
{
    if (!succeeds("test -e /host/released.deb")) {
        print_message("this clone lacks the last release's commit\n");
        skip();
    }
    run("dpkg --install /host/released.deb >/dev/null");
    sign_configure("[playlist]\nreduced_motion = yes\n[schedule]\non = 0:00-24:00\n"
                   "[card a]\neffect = pixel-scan\ntext = .\nground = #f00\n");
    eventually(machine_shade(FIRST_MONITOR) == RED);
    run("cp /etc/vitrine/vitrine.ini /run/edited && "
        "dpkg --force-confold --install /host/vitrine.deb >/dev/null 2>&1");
    eventually(succeeds("vitrine status --json | grep -q '\"version\" *: *\"'$(dpkg-deb -f "
                        "/host/vitrine.deb Version)"));
    eventually(machine_shade(FIRST_MONITOR) == RED);
    run("cmp /etc/vitrine/vitrine.ini /run/edited && vitrine reload && vitrine status >/dev/null");
    run("systemctl -q is-enabled vitrine && systemctl -q is-active vitrine-usb.path");
    run("grep -qx tty11 /sys/class/tty/tty0/active");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_teardown(a_display_manager_keeps_the_sign_off_until_it_is_switched_over,
                                  purge),
        cmocka_unit_test_teardown(so_does_a_desktop_that_was_started_by_hand, purge),
        cmocka_unit_test_teardown(so_does_any_program_that_has_the_display, purge),
        cmocka_unit_test_teardown(the_last_release_is_upgraded_with_its_edited_config, purge),
        cmocka_unit_test(an_upgrade_keeps_an_edited_config_and_a_purge_leaves_the_console),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
