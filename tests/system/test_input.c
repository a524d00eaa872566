/* Input devices that come, go and misbehave; their settings; and keys. */
#include "tests/system/support/sign.h"
#include "tests/system/support/terminal.h"

#define STILL_TILE PEELING_CARD NO_VIRTUAL_CURSOR

static void await_healing(enum monitor monitor, const struct shot *whole)
{
    eventually(machine_compare(monitor, whole).share == 0);
}

/* Touches at 0.2, 0.3 and expects the patch at x, y. */
static void touch_lands(gadget *panel, enum monitor monitor, const struct shot *whole, float x,
                        float y)
{
    finger_down(panel, 0, 0.2f, 0.3f);
    eventually(machine_peeled_at(monitor, whole, x, y));
    finger_up(panel, 0);
    await_healing(monitor, whole);
}

static void a_panel_unplugged_in_mid_touch_lets_go(G_GNUC_UNUSED void **state)
{
    sign_start(STILL_TILE);
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    for (int i = 0; i < 10; i++)
        finger_down(panel, i, 0.1f + 0.2f * (i % 5), i < 5 ? 0.2f : 0.8f);
    struct difference patches;
    eventually((patches = machine_compare(FIRST_MONITOR, &whole)).share > 0.1 &&
               point_distance(patches.centre, (struct point){0.5f, 0.5f}) < 0.1f);
    gadget_unplug(panel);
    /* Were the ten still held, there would be no room for this one. */
    panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    touch_lands(panel, FIRST_MONITOR, &whole, 0.2f, 0.3f);
}

#define HOLDABLE(hold)                                                                             \
    "[playlist]\nseconds = 3\ntransition_seconds = 0\nmax_hold_seconds = " hold                    \
    "\n" RED_CARD BLUE_CARD NO_VIRTUAL_CURSOR

/* Returns for how long the card that comes next stays up, with a finger on it. */
static double hold_next_card(gadget *panel, bool moving)
{
    await_blinking(FIRST_MONITOR);
    enum shade held = machine_shade(FIRST_MONITOR);
    double start = clock_seconds();
    finger_down(panel, 0, 0.1f, 0.1f);
    for (int i = 0; machine_shade(FIRST_MONITOR) == held; i++) {
        assert_true(clock_seconds() < start + PATIENCE_SECONDS);
        if (moving)
            finger_move(panel, 0, i % 3 ? 0.1f * (i % 3) : -6, 0.1f);
        nap(0.2);
    }
    return clock_seconds() - start;
}

static void stuck_and_ghost_touches_hold_a_card_but_not_for_ever(G_GNUC_UNUSED void **state)
{
    sign_start(HOLDABLE("3600"));
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    assert_true(hold_next_card(panel, false) > 5);
    finger_up(panel, 0);
    sign_stop();
    sign_start(HOLDABLE("5"));
    gadget_await_reader(panel, sign_number("MainPID"));
    assert_true(hold_next_card(panel, true) > 5);
}

static void the_virtual_cursor_returns_past_a_stuck_finger(G_GNUC_UNUSED void **state)
{
    sign_start(STILL_TILE);
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    sign_stop();
    sign_start(PEELING_CARD);
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    finger_down(panel, 0, 0.85f, 0.85f);
    finger_down(panel, 1, -7, 900);
    eventually(machine_peeled_at(FIRST_MONITOR, &whole, 0.85f, 0.85f));
    struct difference patch;
    eventually((patch = machine_compare(FIRST_MONITOR, &whole)).share > 0.01 &&
               patch.centre.y < 0.6f);
}

static struct difference jiggle(gadget *mouse, const struct shot *whole)
{
    mouse_move(mouse, 1, 0);
    mouse_move(mouse, -1, 0);
    return machine_compare(FIRST_MONITOR, whole);
}

static void only_a_real_mouse_gets_an_arrow(G_GNUC_UNUSED void **state)
{
    enum { ARROW_PIXELS = 5 };
    sign_start(STILL_TILE "idle_seconds = 3\n[input shy]\nmatch = Shy*\nmouse_cursor = no\n"
                          "idle_seconds = 600\n");
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    gadget *poser = gadget_plug_into_sign(ABSOLUTE_MOUSE, "Posing panel");
    mouse_place(poser, 0.3f, 0.7f);
    press(poser, BTN_LEFT);
    eventually(machine_peeled_at(FIRST_MONITOR, &whole, 0.3f, 0.7f));
    assert_true(machine_compare(FIRST_MONITOR, &whole).black < ARROW_PIXELS);
    await_healing(FIRST_MONITOR, &whole);

    gadget *mouse = gadget_plug_into_sign(MOUSE, "Mouse");
    eventually(jiggle(mouse, &whole).black >= ARROW_PIXELS);
    await_healing(FIRST_MONITOR, &whole);

    mouse_move(gadget_plug_into_sign(MOUSE, "Shy mouse"), 1, 1);
    nap(5);
    eventually(machine_peeled_at(FIRST_MONITOR, &whole, 0.3f, 0.7f));
    assert_true(machine_compare(FIRST_MONITOR, &whole).black < ARROW_PIXELS);
}

static void settings_apply_to_the_devices_that_they_match(G_GNUC_UNUSED void **state)
{
    gadget *deaf = gadget_plug(TOUCH_PANEL, "Deaf");
    g_autofree char *config =
        g_strconcat(PEELING_CARD "[display]\nrotate = 90\n"
                                 "[input turned]\nmatch = Turn*\nrotate = 90\nvirtual_cursor = no\n"
                                 "[input flipped]\nmatch = Flipped\nflip = y\n"
                                 "[input scaled]\nmatch = Scaled\ncalibration = 2 0 0.1 0 1 0.3\n"
                                 "[input gone]\nmatch = Nothing\n"
                                 "[input deaf]\nenabled = no\nmatch = ",
                    libevdev_uinput_get_devnode(deaf), "\n", NULL);
    gadget *plain = gadget_plug(TOUCH_PANEL, "Plain"), *turned = gadget_plug(TOUCH_PANEL, "Turned");
    gadget *flipped = gadget_plug(TOUCH_PANEL, "Flipped");
    gadget *scaled = gadget_plug(TOUCH_PANEL, "Scaled");
    sign_start(config);
    g_auto(Shot) whole = sign_await_still(FIRST_MONITOR);
    finger_down(deaf, 0, 0.9f, 0.9f);
    touch_lands(plain, FIRST_MONITOR, &whole, 0.2f, 0.3f);
    touch_lands(turned, FIRST_MONITOR, &whole, 0.7f, 0.2f);
    touch_lands(flipped, FIRST_MONITOR, &whole, 0.2f, 0.7f);
    touch_lands(scaled, FIRST_MONITOR, &whole, 0.5f, 0.6f);
    eventually(sign_logged("matches no device") == 1);
    assert_int_equal(sign_logged("[input gone] matches no device; this machine has \""), 1);
}

static void each_panel_touches_its_own_display(G_GNUC_UNUSED void **state)
{
    run("mkdir -p /run/udev/rules.d; echo 'ATTRS{name}==\"Tied\", ENV{WL_OUTPUT}=\"Virtual-2\"' "
        ">/run/udev/rules.d/90-tied.rules; udevadm control --reload");
    gadget *first = gadget_plug(TOUCH_PANEL, "Plain"), *tied = gadget_plug(TOUCH_PANEL, "Tied");
    gadget *named = gadget_plug(TOUCH_PANEL, "Named");
    machine_plug(SECOND_MONITOR, 300, 200);
    sign_start(STILL_TILE "[input named]\nmatch = Named\ndisplay = Virtual-2\n");
    g_auto(Shot) left = sign_await_still(FIRST_MONITOR);
    g_auto(Shot) right = sign_await_still(SECOND_MONITOR);
    touch_lands(tied, SECOND_MONITOR, &right, 0.2f, 0.3f);
    touch_lands(named, SECOND_MONITOR, &right, 0.2f, 0.3f);

    machine_unplug(SECOND_MONITOR);
    eventually(!sign_status_has("Virtual-2"));
    finger_down(tied, 0, 0.9f, 0.9f);
    finger_down(named, 0, 0.9f, 0.9f);
    touch_lands(first, FIRST_MONITOR, &left, 0.2f, 0.3f);
}

static bool asks_for_a_reboot(gadget *keyboard)
{
    run("rm -f /run/rebooted");
    press(keyboard, KEY_LEFTCTRL, KEY_LEFTALT, KEY_DELETE);
    nap(1.5);
    return succeeds("test -e /run/rebooted");
}

static void no_key_or_text_gets_past_the_sign(G_GNUC_UNUSED void **state)
{
    run("cd /run/systemd/system; printf '[Unit]\\nWants=mark.service\\nStopWhenUnneeded=yes\\n' "
        ">ctrl-alt-del.target; printf '[Service]\\nExecStart=touch /run/rebooted\\n' "
        ">mark.service; systemctl daemon-reload");
    gadget *early = gadget_plug(KEYBOARD, "Keyboard");
    sign_start(STILLS RED_CARD "[input]\nenabled = no\n");
    eventually(machine_shade(FIRST_MONITOR) == RED);
    /* One that libinput doesn't open, so that only the terminal's mode stops it. */
    run("mkdir -p /run/udev/rules.d; echo 'ATTRS{name}==\"Ignored\", "
        "ENV{LIBINPUT_IGNORE_DEVICE}=\"1\"' >/run/udev/rules.d/90-ignored.rules; "
        "udevadm control --reload");
    gadget *keyboards[] = {early, gadget_plug(KEYBOARD, "Ignored")};
    for (size_t i = 0; i < G_N_ELEMENTS(keyboards); i++) {
        press(keyboards[i], KEY_LEFTCTRL, KEY_C);
        press(keyboards[i], KEY_LEFTCTRL, KEY_LEFTALT, KEY_F1);
        assert_false(terminal_hears(keyboards[i]));
        assert_false(asks_for_a_reboot(keyboards[i]));
    }
    run("echo '<0>A message from the kernel' >/dev/kmsg");
    assert_int_equal(machine_shade(FIRST_MONITOR), RED);
    assert_int_equal(sign_number("NRestarts"), 0);
    sign_stop();
    eventually(asks_for_a_reboot(early));
}

static void the_console_works_after_sigkill(G_GNUC_UNUSED void **state)
{
    gadget *keyboard = gadget_plug(KEYBOARD, "Keyboard");
    sign_override("Restart=no");
    sign_start_blinking(BLINKING);
    run("systemctl reload vitrine && systemctl kill -s KILL vitrine");
    terminal_await_working(keyboard);
    run("grep -qx tty1 /sys/class/tty/tty0/active");
}

/* From a shell on the console, which outlives it. */
static void start_by_hand(void)
{
    sign_configure(BLINKING);
    run("rm -f /run/status; systemd-run -q --unit=helper-shell-$$ -p TTYPath=/dev/tty9 "
        "-p StandardInput=tty " WITH_WARM_CACHE
        " sh -c 'vitrine; echo $? >/run/status; sleep infinity'");
    await_blinking(FIRST_MONITOR);
}

static void started_by_hand_it_is_stopped_from_the_keyboard(G_GNUC_UNUSED void **state)
{
    gadget *keyboard = gadget_plug(KEYBOARD, "Keyboard");
    start_by_hand();
    assert_false(terminal_hears(keyboard));
    gadget *late = gadget_plug(KEYBOARD, "Late keyboard");
    gadget_await_reader(late, number_from("pidof vitrine"));
    assert_false(terminal_hears(late));
    await_blinking(FIRST_MONITOR);
    press(keyboard, KEY_LEFTCTRL, KEY_C);
    eventually(succeeds("grep -sqx 0 /run/status"));
    terminal_await_working(keyboard);

    run("systemctl stop 'helper-*'");
    start_by_hand();
    run("kill -KILL $(pidof vitrine)");
    terminal_await_working(keyboard);
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(a_panel_unplugged_in_mid_touch_lets_go),
        system_test(stuck_and_ghost_touches_hold_a_card_but_not_for_ever),
        system_test(the_virtual_cursor_returns_past_a_stuck_finger),
        system_test(only_a_real_mouse_gets_an_arrow),
        system_test(settings_apply_to_the_devices_that_they_match),
        system_test(each_panel_touches_its_own_display),
        system_test(no_key_or_text_gets_past_the_sign),
        system_test(the_console_works_after_sigkill),
        system_test(started_by_hand_it_is_stopped_from_the_keyboard),
    };
    return run_system_tests(tests, argc, argv);
}
