/* The sign as it is installed, from end to end. */
#include <fcntl.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "tests/system/support/sign.h"
#include "tests/system/support/terminal.h"

#define WORD_CARD "[card word]\ntext = scanline\nsize = 0.2\nentrance_seconds = 5\n"

struct survey {
    double ink, colour; /* shares of the screen */
    bool pale_corner;
};

static struct survey survey(void)
{
    g_auto(Shot) shot = machine_shoot(FIRST_MONITOR);
    struct survey found = {.pale_corner = shot.pixels[0] > 200 && shot.pixels[2] > 200};
    int total = shot.width * shot.height;
    for (const uint8_t *pixel = shot.pixels; pixel < shot.pixels + 3 * total; pixel += 3) {
        found.ink += (pixel[0] < 70 && pixel[1] < 70 && pixel[2] < 70) / (double)total;
        found.colour += (abs(pixel[0] - pixel[2]) > 30) / (double)total;
    }
    return found;
}

static bool shows_word(void)
{
    struct survey found = survey();
    return found.pale_corner && found.ink > 0.002 && found.colour < 0.05;
}

static bool shows_tile(void)
{
    struct survey found = survey();
    return found.pale_corner && found.colour > 0.25;
}

static void the_shipped_config_shows_both_cards_in_turn(G_GNUC_UNUSED void **state)
{
    run("cp /host/stage" SIGN_CONFIG " " SIGN_CONFIG "; systemctl start vitrine");
    run("systemctl -q is-active vitrine");
    eventually(shows_word());
    machine_save_screen(FIRST_MONITOR, "word.ppm");
    eventually(sign_status_has("Virtual-1 320x240@") && sign_status_has(": card word"));
    eventually(shows_tile() && sign_status_has(": card lake"));
    machine_save_screen(FIRST_MONITOR, "lake.ppm");
    eventually(shows_word());
    assert_int_equal(sign_number("NRestarts"), 0);
    assert_int_equal(number_from("journalctl -qu vitrine -p warning _UID=$(id -u vitrine) "
                                 "_PID=$(systemctl show -P MainPID vitrine) | wc -l"),
                     0);
    sign_stop();
}

static void the_virtual_cursor_peels_the_tile_whatever_devices_exist(G_GNUC_UNUSED void **state)
{
    gadget_plug(MOUSE, "Idle mouse");
    sign_start(PEELING_CARD NO_VIRTUAL_CURSOR);
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    sign_stop();
    sign_start(PEELING_CARD);
    struct difference first, later;
    eventually((first = machine_compare(FIRST_MONITOR, &whole)).share > 0.01 && first.share < 0.4);
    eventually((later = machine_compare(FIRST_MONITOR, &whole)).share > 0.01 &&
               point_distance(first.centre, later.centre) > 0.1f);
}

static void a_finger_and_a_mouse_peel_it_where_they_point(G_GNUC_UNUSED void **state)
{
    sign_start(PEELING_CARD NO_VIRTUAL_CURSOR "idle_seconds = 60\n");
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    finger_down(panel, 0, 0.25f, 0.7f);
    eventually(machine_peeled_at(FIRST_MONITOR, &whole, 0.25f, 0.7f));
    finger_move(panel, 0, 0.8f, 0.3f);
    eventually(machine_peeled_at(FIRST_MONITOR, &whole, 0.8f, 0.3f));
    finger_up(panel, 0);
    eventually(machine_compare(FIRST_MONITOR, &whole).share == 0);

    gadget *mouse = gadget_plug_into_sign(MOUSE, "Mouse");
    mouse_move(mouse, 1, 1);
    eventually(machine_peeled_at(FIRST_MONITOR, &whole, 0.5f, 0.5f));
    mouse_move(mouse, 5000, 0);
    eventually(machine_peeled_at(FIRST_MONITOR, &whole, 0.97f, 0.5f));
}

static void a_tap_replays_the_scan(G_GNUC_UNUSED void **state)
{
    sign_start(WORD_CARD "seconds = 3600\n" NO_VIRTUAL_CURSOR);
    eventually(shows_word());
    g_auto(Shot) solid = sign_await_still(FIRST_MONITOR);
    double ink = survey().ink;
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    finger_down(panel, 0, 0.02f, 0.02f);
    finger_up(panel, 0);
    eventually(survey().ink < ink / 2);
    eventually(machine_compare(FIRST_MONITOR, &solid).share == 0);
}

static void stopping_gives_the_console_back(G_GNUC_UNUSED void **state)
{
    gadget *keyboard = gadget_plug(KEYBOARD, "Keyboard");
    sign_start_blinking(BLINKING);
    sign_stop();
    terminal_await_working(keyboard);
    run("grep -qx tty1 /sys/class/tty/tty0/active && systemctl -q is-active getty@tty1");
}

/* A stand-in for Raspberry Pi OS's, with the terminal settings of its unit. */
static void a_first_user_dialogue_gets_the_keyboard_first(G_GNUC_UNUSED void **state)
{
    gadget *keyboard = gadget_plug(KEYBOARD, "Keyboard");
    sign_configure(BLINKING);
    run("printf "
        "'[Service]\\nType=oneshot\\nStandardInput=tty\\nTTYPath=/dev/"
        "tty8\\nTTYReset=yes\\nTTYVHangup=yes\\n"
        "ExecStart=sh -c \"touch /run/asked; head -1 >/run/user-name\"' "
        ">/run/systemd/system/userconfig.service; "
        "systemctl daemon-reload; systemctl start --no-block userconfig vitrine");
    eventually(succeeds("test -e /run/asked"));
    int terminal = open("/dev/tty0", O_RDWR | O_NOCTTY | O_CLOEXEC);
    assert_int_equal(ioctl(terminal, VT_ACTIVATE, 8), 0);
    close(terminal);
    nap(3);
    press(keyboard, KEY_A);
    press(keyboard, KEY_ENTER);
    await_blinking(FIRST_MONITOR);
    run("grep -qx a /run/user-name && rm /run/systemd/system/userconfig.service");
}

static void an_owners_picture_shows_from_inside_the_sandbox(G_GNUC_UNUSED void **state)
{
    run("echo '<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"40\" height=\"30\">"
        "<rect width=\"40\" height=\"30\" fill=\"#00f\"/></svg>' >/etc/vitrine/blue.svg");
    sign_start("[card own]\neffect = brick-reveal\npicture = blue.svg\ntile = screen\n"
               "styles = plain\n");
    eventually(machine_shade(FIRST_MONITOR) == BLUE);

    long pid = sign_number("MainPID");
    run("[ $(ps -o user= %ld) = vitrine ] && grep -q '^CapEff:.0*$' /proc/%ld/status", pid, pid);
    run("systemd-analyze security --threshold=15 vitrine >/run/security; status=$?; "
        "tail -1 /run/security; exit $status");
}

static void assert_devices_refuses(const char *prefix, const char *reason)
{
    run("%s vitrine devices >/run/devices; [ $? = 1 ] && tail -1 /run/devices | grep -q '%s' || "
        "! cat /run/devices",
        prefix, reason);
}

static void devices_says_what_stands_in_the_way(G_GNUC_UNUSED void **state)
{
    gadget_plug(TOUCH_PANEL, "Panel");
    g_autofree char *listing = output_of("vitrine devices && echo usable");
    const char *const expected[] = {"Virtual-1: connected, own mode 320x240@",
                                    " 1920x1080@60 ",
                                    "Virtual-2: nothing connected",
                                    "That is software",
                                    "\"Panel\": touch",
                                    "free to use.\nusable"};
    for (size_t i = 0; i < G_N_ELEMENTS(expected); i++)
        if (!strstr(listing, expected[i]))
            fail_msg("No \"%s\" in:\n%s", expected[i], listing);
    fault_begin("no-edid");
    run("LD_PRELOAD=/usr/local/bin/faults.so vitrine devices | grep -q video=Virtual-1:");
    run("rm /run/faults/*");
    assert_devices_refuses("setpriv --reuid=nobody --clear-groups", "usermod -aG video nobody");
    assert_devices_refuses("MESA_GLES_VERSION_OVERRIDE=2.0", "no OpenGL ES 3");

    sign_start_blinking(BLINKING);
    assert_devices_refuses("", "another program holds the display");
    await_blinking(FIRST_MONITOR);
    assert_int_equal(traced("modeset"), 1);
    sign_stop();

    machine_unplug(FIRST_MONITOR);
    assert_devices_refuses("", "no display is connected");
    machine_remove_gpu(FIRST_MONITOR);
    assert_devices_refuses("", "no DRM device");
}

static void a_gpu_without_gles_3_gets_a_plain_message(G_GNUC_UNUSED void **state)
{
    gadget *keyboard = gadget_plug(KEYBOARD, "Keyboard");
    sign_override("Environment=MESA_GLES_VERSION_OVERRIDE=2.0");
    sign_start(BLINKING);
    assert_true(sign_status_has("no OpenGL ES 3"));
    eventually(traced("open") > 1);
    assert_int_equal(sign_logged("a Pi 3 or older does not"), 1);
    terminal_await_working(keyboard);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(the_shipped_config_shows_both_cards_in_turn),
        system_test(the_virtual_cursor_peels_the_tile_whatever_devices_exist),
        system_test(a_finger_and_a_mouse_peel_it_where_they_point),
        system_test(a_tap_replays_the_scan),
        system_test(stopping_gives_the_console_back),
        system_test(a_first_user_dialogue_gets_the_keyboard_first),
        system_test(an_owners_picture_shows_from_inside_the_sandbox),
        system_test(devices_says_what_stands_in_the_way),
        system_test(a_gpu_without_gles_3_gets_a_plain_message),
    };
    return run_system_tests(tests, argc, argv);
}
