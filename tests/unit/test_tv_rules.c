/* What is said to a TV, from scripts. Each step is "SECONDS WHAT": a wish, an address coming or
 * going, or a message in hex. The sign is 4, at 1.0.0.0. */
#include <math.h>

#include "app/daemon/tv/control.h"
#include "tests/support/expect.h"

#define WAKE "40:04 4f:82:10:00 4f:82:10:00 40:8f "
#define OURS "4f:82:10:00 "
#define AWAKE "0 plug;0 on;1 04:90:00;"

struct bus {
    GString *said;
    bool listening;
};

static void note(struct cec_msg *message, void *data)
{
    struct bus *bus = data;
    for (unsigned i = 0; bus->listening && i < message->len; i++)
        g_string_append_printf(bus->said, "%02x%c", message->msg[i],
                               i + 1 < message->len ? ':' : ' ');
}

static void take(struct tv_control *control, char *what, double clock, struct bus *bus)
{
    if (g_str_equal(what, "listen")) {
        bus->listening = true;
    } else if (g_str_has_suffix(what, "plug")) {
        tv_control_address(control,
                           *what == 'p' ? (struct cec_address){0x1000, 4}
                                        : (struct cec_address){0xffff, 15},
                           clock);
    } else if (*what == 'o') {
        tv_control_wish(control, what[1] == 'n' ? TV_WISH_ON : TV_WISH_STANDBY, clock);
    } else {
        struct cec_msg message = {0};
        for (; *what; what += *what == ':')
            message.msg[message.len++] = strtol(what, &what, 16);
        int key = tv_control_receive(control, &message, clock);
        if (key >= 0)
            g_string_append_printf(bus->said, "key%d ", key);
    }
}

/* What is said from "listen" until a day later. */
static char *play(const char *script)
{
    struct bus bus = {.said = g_string_new(NULL)};
    struct tv_control control;
    tv_control_init(&control, note, &bus);
    g_auto(GStrv) steps = g_strsplit(script, ";", -1);
    for (char **step = steps;; step++) {
        char *what = NULL;
        double clock = *step ? g_ascii_strtod(*step, &what) : 86400;
        while (control.due <= clock)
            tv_control_step(&control, control.due);
        if (!what)
            return g_string_free(bus.said, false);
        take(&control, what + 1, clock, &bus);
    }
}

static void it_says_what_is_needed_and_no_more(void **state G_GNUC_UNUSED)
{
    static const char *const CASES[][2] = {
        {"0 plug;0 listen;0 on;1 04:90:00", WAKE OURS},
        /* Slow to come on, and then it picks its own tuner. */
        {"0 plug;0 listen;0 on;1 04:90:01;5 04:90:00;6 0f:82:00:00",
         WAKE "40:04 40:8f " OURS OURS "40:8f "},
        /* With its hot-plug signal low until it has woken. */
        {"0 listen;0 on;6 plug;7 04:90:00", "f0:04 f0:04 " WAKE OURS},
        {"0 on;999 listen;999 plug;1000 04:90:00", WAKE OURS},
        {AWAKE "9 listen;9 off;10 04:90:03;14 04:90:01", "40:36 40:8f 40:36 40:8f "},
        {AWAKE "9 off;10 04:90:01;20 listen;24 unplug;25 plug;26 0f:86:10:00;27 0f:85;28 04:8f",
         "40:8f 40:90:01 "},
        /* Another input. */
        {AWAKE "9 listen;9 0f:80:10:00:20:00;10 unplug;11 plug;12 0f:85;20 off",
         "40:8f 40:8f 40:8f 40:8f 40:8f "},
        {AWAKE "9 0f:80:10:00:20:00;10 unplug;99 plug;200 listen;200 off;205 04:90:01",
         "4f:85 40:8f 40:36 40:8f "},
        {AWAKE "9 8f:82:20:00;20 listen;20 0f:86:10:00;21 0f:85", OURS OURS},
        /* Switched off by hand in the day. */
        {AWAKE "9 listen;9 0f:36;10 unplug;25 plug;26 04:90:01", "40:8f "},
        /* Started at night. */
        {"0 off;1 listen;1 plug;2 0f:82:00:00", "4f:85 40:8f 40:8f 40:8f 40:8f "},
        {"0 off;1 listen;1 plug;6 04:90:01", "4f:85 40:8f 40:36 40:8f "},
        {"0 plug;1 listen;1 04:44:00;1.4 04:44:00;1.5 04:45;1.6 04:44:00;2 04:44:40;3 04:44:0d",
         "key4 key4 key5 "},
        {"0 plug;1 listen;1 04:8d:02;2 04:1a:01;3 04:00:8f:00;4 0f:32:65:6e:67",
         "40:8e:00 40:00:1a:00 "},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *said = play(CASES[i][0]);
        assert_string_equal(said, CASES[i][1]);
    }
}

static void
a_silent_tv_is_called_for_two_minutes_and_its_input_taken_once(void **state G_GNUC_UNUSED)
{
    g_autoptr(GString) expected = g_string_new(WAKE);
    for (int i = 1; i < 30; i++)
        g_string_append(expected, "40:04 40:8f ");
    g_string_append(expected, "40:8f ");
    g_autofree char *said = play("0 plug;0 listen;0 on;500 unplug;501 plug");
    assert_string_equal(said, expected->str);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_says_what_is_needed_and_no_more),
        cmocka_unit_test(a_silent_tv_is_called_for_two_minutes_and_its_input_taken_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
