#include "effects/brick-reveal/reveal.h"

#include <stdint.h>

#include "effects/brick-reveal/art/styles.h"

static const double FLOOD_SECONDS = 1.3, LONGEST_FLOOD_SHARE = 0.6;
/* The last cells light at this share of the flood, and have the rest of it for their gleam. */
static const float FLOODED_AT = 0.9f, GLEAM = 0.8f;
/* How far short of its radius the flood's edge may fall; see trail-cells.frag. */
static const float SHORTEST_LOBE = 0.86f, SPRAY = 0.09f;
enum { GLOW_SAMPLES = 48 };

double reveal_wished_end(const struct brick_settings *settings, bool is_lake)
{
    if (settings->reveal == REVEAL_AUTO)
        return is_lake ? INFINITY : settings->style_hold;
    return settings->reveal == REVEAL_NEVER ? INFINITY : settings->reveal;
}

struct reveal reveal_plan(const struct artwork_request *request)
{
    const struct brick_settings *settings = request->settings;
    double wished = reveal_wished_end(settings, !request->picture);
    if (isinf(wished))
        return (struct reveal){INFINITY, INFINITY, settings->styles};
    struct reveal reveal = {0};
    for (int i = 0; i < settings->styles.count; i++)
        if (settings->styles.items[i] != STYLE_PLAIN)
            reveal.styles.items[reveal.styles.count++] = settings->styles.items[i];
    if (reveal.styles.count == 0 || wished == 0 || request->reduced_motion)
        return (struct reveal){.styles = {1, {STYLE_PLAIN}}};

    reveal.end = MIN(wished, request->context.seconds / 2);
    reveal.start = reveal.end - MIN(FLOOD_SECONDS, LONGEST_FLOOD_SHARE * reveal.end);
    /* Styles are costly to make, and a picture that is shown once needs only its own. */
    if (request->context.turn != EVERY_TURN && reveal.start <= settings->style_hold)
        reveal.styles = (struct choice_list){
            1, {reveal.styles.items[request->context.turn % reveal.styles.count]}};
    return reveal;
}

struct flood reveal_flood(struct point origin, struct point tile_size, float progress)
{
    float farthest = hypotf(fabsf(origin.x) + tile_size.x / 2, fabsf(origin.y) + tile_size.y / 2);
    /* It gathers speed, since the far corners are only a small part of the picture. */
    float spread = powf(clamp01(progress / FLOODED_AT), 1.3f);
    return (struct flood){origin, lerp(0.14f, farthest / SHORTEST_LOBE + SPRAY, spread),
                          GLEAM * smoothstep(0, 0.1f, progress) *
                              smoothstep(1, FLOODED_AT, progress)};
}

static float chroma_of(struct color color)
{
    return MAX(MAX(color.red, color.green), color.blue) -
           MIN(MIN(color.red, color.green), color.blue);
}

struct color reveal_glow(cairo_surface_t *picture, struct color ground)
{
    const uint32_t *pixels = (const uint32_t *)cairo_image_surface_get_data(picture);
    int width = cairo_image_surface_get_width(picture);
    int height = cairo_image_surface_get_height(picture);
    /* Vivid pixels count for more, or most photographs would average to a grey. */
    struct color mean = {0};
    float total = 0;
    for (int i = 0; i < GLOW_SAMPLES * GLOW_SAMPLES; i++) {
        int x = i % GLOW_SAMPLES * width / GLOW_SAMPLES,
            y = i / GLOW_SAMPLES * height / GLOW_SAMPLES;
        uint32_t pixel = pixels[y * width + x];
        struct color color = {(pixel >> 16 & 255) / 255.0f, (pixel >> 8 & 255) / 255.0f,
                              (pixel & 255) / 255.0f};
        float weight = 0.002f + chroma_of(color) * chroma_of(color);
        total += weight;
        mean = color_lerp(mean, color, weight / total);
    }
    float most = MAX(MAX(mean.red, mean.green), MAX(mean.blue, 1e-3f));
    struct color glow = {mean.red / most, mean.green / most, mean.blue / most};
    /* Towards the ground's own brightness. A mid-tone has no contrast to spare for its type. */
    float target = color_luminance(ground);
    float spare = MAX(color_contrast(ground, (struct color){0}),
                      color_contrast(ground, (struct color){1, 1, 1}));
    float allowed = CLAMP(spare / 6, 1.02f, 2.2f);
    for (int step = 0; step < 100 && color_contrast(glow, ground) > allowed; step++) {
        float level = color_luminance(glow) < target;
        glow = color_lerp(glow, (struct color){level, level, level}, 0.03f);
    }
    return glow;
}
