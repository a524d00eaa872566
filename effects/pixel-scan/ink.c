#include "effects/pixel-scan/ink.h"

static const struct color BLACK = {0, 0, 0}, WHITE = {1, 1, 1};
static const struct color NEAR_BLACK = {0x19 / 255.0f, 0x1b / 255.0f, 0x24 / 255.0f};
static const struct color NEAR_WHITE = {0xfb / 255.0f, 0xf8 / 255.0f, 0xf2 / 255.0f};
/* Well above what small type needs, since a tile's glow may lie under it. */
static const float MUTED_CONTRAST = 7;
static const float SHADE_RAMP = 0.36f; /* of the shorter side */
enum { SHADE_TEXELS = 256 };

static struct color stronger(struct color a, struct color b, struct color ground)
{
    return color_contrast(a, ground) >= color_contrast(b, ground) ? a : b;
}

struct color ink_for(struct auto_color setting, const struct layer_context *context)
{
    if (setting.given)
        return setting.color;
    if (context->pairing == PAIRING_OVER)
        return NEAR_WHITE;
    /* On a mid-tone only pure black or white reaches the contrast. */
    struct color ink = stronger(NEAR_BLACK, NEAR_WHITE, context->ground);
    return color_contrast(ink, context->ground) >= SMALL_TYPE_CONTRAST
               ? ink
               : stronger(BLACK, WHITE, context->ground);
}

struct color ink_muted(struct color ink, const struct layer_context *context)
{
    for (int percent = 26; percent > 0 && context->pairing != PAIRING_OVER; percent -= 2) {
        struct color muted = color_lerp(ink, context->ground, percent / 100.0f);
        if (color_contrast(muted, context->ground) >= MUTED_CONTRAST)
            return muted;
    }
    return ink;
}

struct painted ink_shade(struct color ink, struct box words, int width, int height)
{
    /* Dense enough for the worst picture: all white under light type, or all black under dark. */
    bool dark = color_contrast(ink, BLACK) >= color_contrast(ink, WHITE);
    struct color shade = dark ? BLACK : WHITE, worst = dark ? WHITE : BLACK;
    float opacity = 1;
    while (color_contrast(ink, color_lerp(worst, shade, opacity - 0.02f)) >= SMALL_TYPE_CONTRAST)
        opacity -= 0.01f;

    float start = words.top - SHADE_RAMP * MIN(width, height);
    struct painted painted = {cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 1, SHADE_TEXELS),
                              .box = {0, MAX(start, 0), width, height}};
    uint32_t *texels = (uint32_t *)cairo_image_surface_get_data(painted.pixels);
    for (int i = 0; i < SHADE_TEXELS; i++) {
        float y = lerp(painted.box.top, height, (i + 0.5f) / SHADE_TEXELS);
        float deeper = 0.25f * (1 - opacity) * smoothstep(words.top, height + 1, y);
        uint32_t alpha = lroundf(255 * (opacity * smoothstep(start, words.top, y) + deeper));
        texels[i] = alpha * (dark ? 0x01000000u : 0x01010101u);
    }
    return painted;
}
