#include "effects/color.h"

static float linear(float level)
{
    return level <= 0.04045f ? level / 12.92f : powf((level + 0.055f) / 1.055f, 2.4f);
}

float color_luminance(struct color color)
{
    return color_luma((struct color){linear(color.red), linear(color.green), linear(color.blue)});
}

float color_contrast(struct color a, struct color b)
{
    float first = color_luminance(a) + 0.05f, second = color_luminance(b) + 0.05f;
    return fmaxf(first / second, second / first);
}
