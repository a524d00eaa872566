#pragma once

#include "effects/geometry.h"

/* sRGB, 0 to 1. */
struct color {
    float red, green, blue;
};

static inline struct color color_lerp(struct color from, struct color to, float amount)
{
    return (struct color){lerp(from.red, to.red, amount), lerp(from.green, to.green, amount),
                          lerp(from.blue, to.blue, amount)};
}

/* As 0xRRGGBB. */
static inline unsigned color_pack(struct color color)
{
    return lroundf(color.red * 255) << 16 | lroundf(color.green * 255) << 8 |
           lroundf(color.blue * 255);
}

static inline float color_luma(struct color color)
{
    return 0.2126f * color.red + 0.7152f * color.green + 0.0722f * color.blue;
}

/* Relative luminance and contrast ratio, as WCAG 2 defines them. */
float color_luminance(struct color color);
float color_contrast(struct color a, struct color b);

/* For a setting that may be `auto`. */
struct auto_color {
    bool given;
    struct color color;
};
