#include "app/daemon/input/routing.h"

static int find(const char *name, const struct screen_status *screens, int count)
{
    for (int i = 0; name && i < count; i++)
        if (g_ascii_strcasecmp(screens[i].name, name) == 0)
            return i;
    return -1;
}

int routing_choose_screen(const char *configured, const char *from_udev,
                          const struct screen_status *screens, int count)
{
    /* A panel whose display has left must not start touching another. */
    int named = find(configured ? configured : from_udev, screens, count);
    if (configured || named >= 0)
        return named;
    int first = -1;
    for (int i = 0; i < count; i++) {
        if (screens[i].state == SCREEN_STATE_UNPLUGGED)
            continue;
        if (screens[i].built_in)
            return i;
        if (first < 0)
            first = i;
    }
    return first;
}

struct point routing_place(const struct input_config *config, struct point point)
{
    for (int degrees = 0; degrees < config->rotate; degrees += 90)
        point = (struct point){1 - point.y, point.x};
    if (config->flip == FLIP_X || config->flip == FLIP_XY)
        point.x = 1 - point.x;
    if (config->flip == FLIP_Y || config->flip == FLIP_XY)
        point.y = 1 - point.y;
    return point;
}
