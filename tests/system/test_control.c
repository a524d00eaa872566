/* Reloads, the control socket and the schedule, on the installed service inside its sandbox. */
#include <sys/timex.h>

#include "app/ipc/client.h"
#include "app/ipc/server.h"
#include "tests/support/expect.h"
#include "tests/support/usage.h"
#include "tests/system/support/sign.h"
#include "tests/system/support/terminal.h"

#define AS_NOBODY "setpriv --reuid=nobody --regid=nogroup "

static void edits_are_taken_and_bad_ones_refused(G_GNUC_UNUSED void **state)
{
    gadget *keyboard = gadget_plug(KEYBOARD, "Keyboard");
    sign_start(RESTING RED_CARD);
    await_shade(RED);
    run("printf '" RESTING BLUE_CARD "' >" SIGN_CONFIG);
    await_shade(BLUE);
    run("printf '" RESTING GREEN_CARD "' >/srv/a.ini; ln -sf /srv/a.ini " SIGN_CONFIG);
    await_shade(GREEN);
    run("sed -i s/0f0/f00/ /srv/a.ini");
    await_shade(RED);

    sign_configure(RESTING BLUE_CARD "txet = Sale\n");
    expect("vitrine reload", 1, SIGN_CONFIG ":8: unknown key \"txet\"");
    expect("systemctl reload vitrine", 1, "failed");
    expect("vitrine status", 1, "the last good one plays on\n  " SIGN_CONFIG ":8: unknown key");
    assert_true(sign_logged("unknown key \"txet\"") > 0);
    sign_configure(RESTING RED_CARD "[card a]\neffect = brick-reveal\npicture = /home/pi/a.jpg\n");
    expect("vitrine reload", 1, "the service's sandbox hides /home; move it to");
    expect("chmod 600 " SIGN_CONFIG "; vitrine reload", 1, "sudo chmod a+rX '" SIGN_CONFIG);
    expect("rm " SIGN_CONFIG "; vitrine reload", 1, "No such file");
    assert_int_equal(machine_shade(FIRST_MONITOR), RED);

    sign_configure(RESTING BLUE_CARD);
    run("systemctl reload vitrine");
    assert_int_equal(machine_shade(FIRST_MONITOR), BLUE);
    expect("vitrine status --json | grep -c $(sha256sum <" SIGN_CONFIG " | cut -c-64)", 0, "1");
    int reloads = sign_logged("reloaded");
    run("kill -HUP %ld", sign_number("MainPID"));
    eventually(sign_logged("reloaded") > reloads &&
               succeeds("systemctl is-active vitrine | grep -qx active"));

    assert_int_equal(traced("modeset"), 1);
    assert_int_equal(sign_number("NRestarts"), 0);
    run("setpriv --reuid=vitrine --regid=vitrine --init-groups vitrine status >/dev/null");
    assert_false(terminal_hears(keyboard));
    sign_stop();
}

#define PICTURE_CARD                                                                               \
    "[card own]\neffect = brick-reveal\npicture = /mnt/a.svg\ntile = screen\nstyles = plain\n"
#define SVG(color)                                                                                 \
    "'<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"4\" height=\"3\">"                         \
    "<rect width=\"4\" height=\"3\" fill=\"" color "\"/></svg>'"

static void a_start_with_faults_recovers_when_the_picture_comes(G_GNUC_UNUSED void **state)
{
    run("mkdir -p /srv/stick; echo " SVG("#00f") " >/srv/stick/a.svg");
    sign_start(RESTING RED_CARD PICTURE_CARD);
    eventually(sign_status_has("card red"));
    eventually(succeeds("vitrine status | grep -q \"" SIGN_CONFIG ":10: can't read /mnt/a.svg\""));
    expect("vitrine status", 1, "[card own]: can't read /mnt/a.svg: No such file");
    expect("vitrine show own", 1, "No such file");
    run("mount --bind /srv/stick /mnt");
    eventually(succeeds("vitrine status >/dev/null"));
    run("vitrine show own");
    assert_int_equal(machine_shade(FIRST_MONITOR), BLUE);
    /* Only a playlist that keeps its place shows this. */
    run("echo " SVG("#0f0") " >/mnt/a.svg");
    await_shade(GREEN);
    run("umount /mnt");
}

/* `make soak` asks for 1,000. Every third names another missing file to watch. */
static void reloads_leave_nothing_behind(G_GNUC_UNUSED void **state)
{
    /* The heap settles over the first hundred reloads, so growth is counted only after them. */
    enum { ROUND = 6, SETTLED = 16 * ROUND, KIB_ALLOWED = 2048 };
    int reloads = MAX(usage_rounds("SOAK_RELOADS", 1), SETTLED + 2 * ROUND);
    int tenth = MAX(reloads / 10, SETTLED);
    sign_start(RESTING RED_CARD);
    long pid = sign_number("MainPID");
    struct usage_range early = {0}, late = {0};
    for (int i = 1; i <= reloads; i++) {
        g_autofree char *config =
            g_strdup_printf("%s%stext = %d\n", RESTING, i % 2 ? RED_CARD : BLUE_CARD, i % 10);
        g_autofree char *faulty = g_strdup_printf("%sfont = /srv/%d.ttf\n", config, i);
        sign_configure(i % 3 ? config : faulty);
        assert_int_equal(succeeds("vitrine reload >/dev/null 2>&1"), i % 3 != 0);
        if (i > tenth - ROUND && i <= tenth)
            usage_add(&early, usage_of(pid));
        if (i > reloads - ROUND)
            usage_add(&late, usage_of(pid));
    }
    assert_int_equal(sign_number("MainPID"), pid);
    assert_int_equal(traced("modeset"), 1);
    sign_stop();
    usage_assert_flat(early, late, KIB_ALLOWED);
}

static void assert_screenshot_is_what_shows(void)
{
    run("vitrine screenshot /run/shot.png");
    g_auto(Shot) shot = machine_shoot(FIRST_MONITOR);
    cairo_surface_t *png = cairo_image_surface_create_from_png("/run/shot.png");
    assert_int_equal(cairo_image_surface_get_width(png), shot.width);
    assert_int_equal(cairo_image_surface_get_height(png), shot.height);
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(png);
    for (int i = 0; i < shot.width * shot.height; i++) {
        const uint8_t *shown = shot.pixels + 3 * i;
        assert_int_equal(pixels[i] & 0xffffff, shown[0] << 16 | shown[1] << 8 | shown[2]);
    }
    cairo_surface_destroy(png);
}

static void commands_return_when_they_are_on_display(G_GNUC_UNUSED void **state)
{
    expect("vitrine status", 1, "the sign is not running");
    sign_start(RESTING RED_CARD BLUE_CARD GREEN_CARD "[display]\nrotate = 90\n");
    run("vitrine show GREEN");
    assert_int_equal(machine_shade(FIRST_MONITOR), GREEN);
    run("vitrine next");
    assert_int_equal(machine_shade(FIRST_MONITOR), RED);
    assert_screenshot_is_what_shows();
    expect("vitrine show bleu", 1, "did you mean \"blue\"?");
    expect("vitrine next --display DSI-1", 1, "the sign has Virtual-1");
    run("vitrine test-card on");
    assert_int_not_equal(machine_shade(FIRST_MONITOR), RED);
    assert_screenshot_is_what_shows();
    expect("vitrine next", 1, "the test card is on");
    fault_begin("reset-gpu");
    eventually(succeeds("vitrine screenshot /run/shot.png 2>/dev/null") && traced("open") == 2);
    eventually(sign_status_has("card test-card"));
    run("vitrine test-card off && vitrine show red");

    machine_plug(SECOND_MONITOR, 320, 240);
    eventually(machine_shade(SECOND_MONITOR) == RED);
    expect("vitrine screenshot /run/shot.png", 1, "--display Virtual-1 or --display Virtual-2");
    run("vitrine show blue --display Virtual-2");
    assert_int_equal(machine_shade(SECOND_MONITOR), BLUE);
    assert_int_not_equal(machine_shade(FIRST_MONITOR), BLUE);
    expect("vitrine status", 0, "display Virtual-2: on, 320x240@");

    run("vitrine screen off");
    assert_false(machine_has_signal(FIRST_MONITOR) || machine_has_signal(SECOND_MONITOR));
    expect("vitrine next", 1, "the screen is off");
    machine_unplug(FIRST_MONITOR);
    machine_unplug(SECOND_MONITOR);
    eventually(!succeeds("vitrine status >/dev/null"));
    machine_plug(FIRST_MONITOR, 320, 240);
    eventually(succeeds("vitrine status | grep -q 'Virtual-1: off'"));
    assert_false(machine_has_signal(FIRST_MONITOR));
    run("vitrine screen auto");
    assert_true(machine_has_signal(FIRST_MONITOR));
}

static void the_socket_is_private_and_survives_rude_clients(G_GNUC_UNUSED void **state)
{
    sign_start_blinking(BLINKING);
    expect(AS_NOBODY "--clear-groups vitrine next", 1, "only root and the group \"vitrine\"");
    expect(AS_NOBODY "--groups vitrine vitrine status", 0, "display Virtual-1: on");
    long pid = sign_number("MainPID");
    long descriptors = number_from("ls /proc/%ld/fd | wc -l", pid);

    static const char *const SAID[] = {"", "stat", "screenshot\n", "\xff\xfe\n"};
    g_autoptr(GPtrArray) clients = g_ptr_array_new_with_free_func(g_object_unref);
    for (int i = 0; i < 2 * SERVER_MAX_CLIENTS; i++) {
        GSocket *client = client_connect("/run/vitrine/control", NULL);
        assert_non_null(client);
        const char *said = SAID[i % G_N_ELEMENTS(SAID)];
        g_socket_send(client, said, strlen(said), NULL, NULL);
        g_ptr_array_add(clients, client);
    }
    expect("vitrine status", 0, "display Virtual-1: on");
    await_blinking(FIRST_MONITOR);
    g_ptr_array_set_size(clients, 0);
    eventually(number_from("ls /proc/%ld/fd | wc -l", pid) <= descriptors);
    sign_stop();
}

/* Stepping the clock also makes the kernel forget that it was synchronised. */
static void set_clock(const char *utc)
{
    run("date -us \"%s\" >/dev/null", utc);
}

static int restore_clock(G_GNUC_UNUSED void **state)
{
    set_clock("@$(cat /sys/class/rtc/rtc0/since_epoch)");
    return 0;
}

static void the_schedule_waits_for_a_clock_that_it_can_trust(G_GNUC_UNUSED void **state)
{
    static const char config[] = RESTING "[schedule]\ntimezone = UTC\non = 08:00-20:00\n"
                                         "off = black\n" BLUE_CARD "when = 09:00-10:00\n" RED_CARD;
    set_clock("2099-01-01 23:00");
    sign_start(config);
    await_shade(RED);
    expect("vitrine status", 0, "not trusted: not synchronised since boot, and the RTC disagrees");

    /* As a time daemon does once it has heard from a server. */
    assert_true(adjtimex(&(struct timex){.modes = ADJ_MAXERROR, .maxerror = 1000}) >= 0);
    eventually(sign_status_has(": off"));
    await_shade(BLACK);
    assert_true(machine_has_signal(FIRST_MONITOR));
    expect("vitrine status", 0, "schedule: off until 2099-01-02T08:00:00+00:00");
    int commits = traced("");
    nap(1);
    assert_int_equal(traced(""), commits);

    set_clock("2099-01-02 07:59:58");
    await_shade(RED);
    run("vitrine screen off");
    assert_int_equal(machine_shade(FIRST_MONITOR), BLACK);
    set_clock("2099-01-02 21:00");
    run("sed -i s/black/no-signal/ " SIGN_CONFIG "; vitrine reload >/dev/null");
    assert_false(machine_has_signal(FIRST_MONITOR));
    machine_plug(FIRST_MONITOR, 640, 480);
    eventually(succeeds("vitrine status | grep -q 'off, 640x480'"));
    assert_false(machine_has_signal(FIRST_MONITOR));
    set_clock("2099-01-03 09:30");
    eventually(machine_has_signal(FIRST_MONITOR) && succeeds("vitrine show blue"));
    await_shade(BLUE);
}

static void a_start_outside_hours_says_so_before_it_goes_dark(G_GNUC_UNUSED void **state)
{
    sign_start(RESTING "[schedule]\nclosed = 2025-01-01..2999-01-01\n" RED_CARD);
    expect("vitrine status", 0, "trusted: set from an RTC that kept its time");
    eventually(succeeds("vitrine status | grep -q 'Virtual-1: on'"));
    g_auto(Shot) shot = machine_shoot(FIRST_MONITOR);
    int letters = 0;
    for (const uint8_t *pixel = shot.pixels; pixel < shot.pixels + 3 * shot.width * shot.height;
         pixel += 3)
        letters += pixel[0] > 200 && pixel[1] > 200 && pixel[2] > 200;
    assert_in_range(letters, 200, 10000);
    eventually(!machine_has_signal(FIRST_MONITOR));
}

static void a_value_shows_when_set_returns_and_outlasts_a_restart(G_GNUC_UNUSED void **state)
{
    sign_start(RESTING "[values]\nqueue = 1\n[card a]\ntext = {queue}\nsize = 0.4\n");
    g_auto(Shot) first = sign_await_still(FIRST_MONITOR);
    run("vitrine set queue 888");
    assert_true(machine_compare(FIRST_MONITOR, &first).share > 0.02);
    g_auto(Shot) set = machine_shoot(FIRST_MONITOR);
    run("systemctl restart vitrine");
    eventually(machine_compare(FIRST_MONITOR, &set).share == 0);
    run("vitrine set queue");
    assert_true(machine_compare(FIRST_MONITOR, &first).share == 0);
}

static void a_sign_follows_its_host_name(G_GNUC_UNUSED void **state)
{
    run("mkdir -p /etc/vitrine/signs; printf '[card red]\\nground = #00f' "
        ">/etc/vitrine/signs/door.ini");
    sign_start(RESTING RED_CARD);
    await_shade(RED);
    run("hostnamectl set-hostname door");
    await_shade(BLUE);
    run("rm -r /etc/vitrine/signs; hostnamectl set-hostname guest");
    await_shade(RED);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(a_value_shows_when_set_returns_and_outlasts_a_restart),
        system_test(a_sign_follows_its_host_name),
        system_test(edits_are_taken_and_bad_ones_refused),
        system_test(a_start_with_faults_recovers_when_the_picture_comes),
        system_test(reloads_leave_nothing_behind),
        system_test(commands_return_when_they_are_on_display),
        system_test(the_socket_is_private_and_survives_rude_clients),
        cmocka_unit_test_setup_teardown(the_schedule_waits_for_a_clock_that_it_can_trust,
                                        system_reset, restore_clock),
        system_test(a_start_outside_hours_says_so_before_it_goes_dark),
    };
    return run_system_tests(tests, argc, argv);
}
