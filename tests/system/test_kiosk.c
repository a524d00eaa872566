/* A kiosk walked with a finger and a keyboard, judged by what is scanned out. */
#include "tests/system/support/gadgets.h"
#include "tests/system/support/sign.h"

/* Red attracts, green is the menu, and leads to blue and to red. */
#define KIOSK                                                                                      \
    NO_VIRTUAL_CURSOR "[playlist]\nseconds = 3600\n[display]\ncards = red\n"                       \
                      "[kiosk]\nhome = green\nidle_seconds = 600\n" RED_CARD                       \
                      "[card green]\nground = #0f0\ntext_color = #0f0\nbutton = blue\nbutton = "   \
                      "red | Red\n" BLUE_CARD

static void tap(gadget *panel, float x, float y)
{
    nap(1); /* or it might be the second of a double tap */
    finger_down(panel, 0, x, y);
    finger_up(panel, 0);
}

/* Under emulation a stroke may take too long to be a swipe. */
static bool swipes_to(gadget *panel, enum shade shade)
{
    finger_down(panel, 0, 0.8f, 0.5f);
    finger_move(panel, 0, 0.2f, 0.5f);
    finger_up(panel, 0);
    nap(2);
    return machine_shade(FIRST_MONITOR) == shade;
}

static char *read_events(void)
{
    return output_of("sed -E 's/.*\"event\":\"([a-z-]*)\"(,\"card\":\"([a-z]*)\")?.*/\\1:\\3/' "
                     "/run/events | tr '\\n' ' '");
}

static bool events_are(const char *expected)
{
    g_autofree char *events = read_events();
    return g_str_equal(events, expected);
}

static void a_visitor_walks_it_by_finger_and_by_keys(G_GNUC_UNUSED void **state)
{
    sign_start(KIOSK);
    await_shade(RED);
    run("vitrine events >/run/events 2>/run/events-end &");
    gadget *panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    gadget *keyboard = gadget_plug_into_sign(KEYBOARD, "Keys");
    tap(panel, 0.5f, 0.1f);
    await_shade(GREEN);
    tap(panel, 0.5f, 0.36f);
    await_shade(BLUE);

    /* A swipe that its panel doesn't outlast comes to nothing. */
    finger_down(panel, 0, 0.8f, 0.5f);
    finger_move(panel, 0, 0.2f, 0.5f);
    gadget_unplug(panel);
    panel = gadget_plug_into_sign(TOUCH_PANEL, "Panel");
    assert_int_equal(machine_shade(FIRST_MONITOR), BLUE);
    eventually(swipes_to(panel, RED));

    press(keyboard, KEY_ESC);
    await_shade(GREEN);
    press(keyboard, KEY_UP);
    press(keyboard, KEY_ENTER);
    await_shade(BLUE);
    expect("vitrine status", 0, "today: 1 visit, one under way; views: red 2, green 2, blue 2");
    run("vitrine previous");
    await_shade(RED);
    run("vitrine screen off");
    eventually(events_are("visit-start:red card:green button:blue card:blue card:red card:green "
                          "button:blue card:blue visit-end: card:red screen:"));
    sign_stop();
    eventually(succeeds("grep -q 'the sign hung up' /run/events-end"));
}

static void each_display_has_its_own_visit_which_ends_by_itself(G_GNUC_UNUSED void **state)
{
    machine_plug(SECOND_MONITOR, 320, 240);
    g_autoptr(GString) ini =
        g_string_new(KIOSK "[input panel]\nmatch = Panel\ndisplay = Virtual-2\n");
    g_string_replace(ini, "idle_seconds = 600", "idle_seconds = 8", 1);
    sign_start(ini->str);
    eventually(machine_shade(SECOND_MONITOR) == RED && machine_shade(FIRST_MONITOR) == RED);
    tap(gadget_plug_into_sign(TOUCH_PANEL, "Panel"), 0.5f, 0.1f);
    eventually(machine_shade(SECOND_MONITOR) == GREEN);
    assert_int_equal(machine_shade(FIRST_MONITOR), RED);
    eventually(machine_shade(SECOND_MONITOR) == RED);
    expect("vitrine status --json --display Virtual-1", 0, "\"visits\" : 0");
    expect("vitrine status --json --display Virtual-2", 0, "\"visits\" : 1");
}

int main(int argc, char **argv)
{
    const struct CMUnitTest tests[] = {
        system_test(a_visitor_walks_it_by_finger_and_by_keys),
        system_test(each_display_has_its_own_visit_which_ends_by_itself),
    };
    return run_system_tests(tests, argc, argv);
}
