/* Four bytes of Unix time, and then lines that serve as hours, as dates and as a moment. */
#include <math.h>

#include "app/schedule/schedule.h"
#include "tests/fuzz/fuzz.h"
#include "tests/support/configs.h"

static void check_answers(const struct config *config, double date)
{
    bool on = schedule_screen_on(config, date, true);
    double change = schedule_next_change(config, date), turn = schedule_next_switch(config, date);
    g_assert_true(change > date && (turn >= change || isinf(turn)));
    if (isfinite(turn))
        g_assert_true(schedule_screen_on(config, turn - 1, true) == on &&
                      schedule_screen_on(config, turn, true) != on);
    double lit = schedule_next_on(config, config->cards, date);
    if (isinf(lit))
        return;
    g_autoptr(GPtrArray) due = schedule_due_cards(config, config->cards, lit, true);
    g_assert_true(lit >= date && due->len > 0 && schedule_screen_on(config, lit, true));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint32_t seconds;
    if (size < sizeof seconds)
        return -1;
    memcpy(&seconds, data, sizeof seconds);
    g_autofree char *rest = g_strndup((const char *)data + sizeof seconds, size - sizeof seconds);
    g_auto(GStrv) lines = g_strsplit(rest, "\n", 6);
    static const char *const KEYS[] = {"[schedule]\non", "[schedule]\nclosed",
                                       "[card a]\ntext = scanline\nwhen", "from", "until"};
    g_autoptr(GString) text = g_string_new(NULL);
    size_t count = 0;
    for (; count < G_N_ELEMENTS(KEYS) && lines[count]; count++)
        g_string_append_printf(text, "%s = %s\n", KEYS[count], lines[count]);
    g_autoptr(Config) config = configs_read(text->str, text->len);
    double date = seconds;
    check_answers(config, date);
    if (lines[count] && schedule_parse_time(config, lines[count], &date, NULL))
        check_answers(config, date);
    return 0;
}

/* A zone whose clocks change at midnight. As the system's, it needs no line in every input. */
__attribute__((constructor)) static void choose_zone(void)
{
    g_setenv("TZ", "America/Santiago", TRUE);
}
