#include <math.h>

#include "app/player/input/touch_script.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) touches = touch_script_parse("touches", (const char *)data, size, &error);
    g_assert_true(touches ? !error : g_str_has_prefix(error->message, "touches:"));
    double last = 0;
    for (guint i = 0; touches && i < touches->len; i++) {
        const struct timed_contact *touch = &g_array_index(touches, struct timed_contact, i);
        g_assert_true(isfinite(touch->seconds) && touch->seconds >= last);
        last = touch->seconds;
    }
    return 0;
}
