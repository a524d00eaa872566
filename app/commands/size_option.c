#include "app/commands/size_option.h"

#include "app/commands/options.h"

enum { LEAST_SIDE = 16, MOST_SIDE = 8192 };

bool size_option_parse(const char *text, int *width, int *height)
{
    g_auto(GStrv) sides = g_strsplit_set(text ?: "1920x1080", "xX", -1);
    gint64 across, down;
    if (g_strv_length(sides) != 2 ||
        !g_ascii_string_to_signed(sides[0], 10, LEAST_SIDE, MOST_SIDE, &across, NULL) ||
        !g_ascii_string_to_signed(sides[1], 10, LEAST_SIDE, MOST_SIDE, &down, NULL)) {
        options_misused("--size takes WIDTHxHEIGHT, each from %d to %d, not \"%s\"", LEAST_SIDE,
                        MOST_SIDE, text);
        return false;
    }
    *width = across;
    *height = down;
    return true;
}
