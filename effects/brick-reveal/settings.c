#include "effects/brick-reveal/settings.h"

#define KEY(field, kind)                                                                           \
    .key = #field, .type = (kind), .offset = offsetof(struct brick_settings, field)

static const char *const TILES[] = {"auto", "square", "picture", "screen", NULL};
static const char *const FITS[] = {"auto", "cover", "contain", NULL};
static const char *const REVEALS[] = {"auto", "never", NULL};
static const char *const STYLES[] = {"bricks", "blocks", "toon", "plain", NULL};

const struct setting BRICK_SETTINGS[] = {
    {KEY(tile, SETTING_CHOICE), .initial = "auto", .choices = TILES,
     .help = "The tile's shape: square, the picture's own, or the whole screen without tilt; "
             "auto is picture when there is one."},
    {KEY(fit, SETTING_CHOICE), .initial = "auto", .choices = FITS,
     .help = "How a picture meets a tile of another shape: whole on a blurred copy of itself, "
             "cropped, or whole on the ground."},
    {KEY(reveal, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "auto", .min = 0, .max = 3600,
     .choices = REVEALS,
     .help = "Seconds until the picture stands uncovered; auto is one style_hold, and never for "
             "the lake."},
    {KEY(styles, SETTING_CHOICE_LIST), .initial = "bricks, blocks, toon", .choices = STYLES,
     .help = "The styles in turn; plain shows the picture itself."},
    {KEY(bricks_glow, SETTING_COLOR), .initial = "#ffde50", .help = "The glow behind bricks."},
    {KEY(blocks_glow, SETTING_COLOR), .initial = "#7ed35a", .help = "The glow behind blocks."},
    {KEY(toon_glow, SETTING_COLOR), .initial = "#e24e4e", .help = "The glow behind toon."},
    {KEY(style_hold, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "2.8", .min = 0.1,
     .max = 3600, .help = "Seconds that each style stays."},
    {KEY(style_fade, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "0.28", .min = 0, .max = 60,
     .help = "Seconds from one style to the next."},
    {KEY(trail_size, SETTING_NUMBER), .unit = UNIT_FRACTION, .initial = "0.13", .min = 0.02,
     .max = 1,
     .help = "The reveal's radius under a pointer, as a fraction of the tile's shorter side."},
    {KEY(trail_size_auto, SETTING_NUMBER), .unit = UNIT_FRACTION, .initial = "0.2", .min = 0.02,
     .max = 1, .help = "The same under the virtual cursor."},
    {KEY(tilt, SETTING_NUMBER), .unit = UNIT_DEGREES, .initial = "7", .min = 0, .max = 30,
     .help = "Degrees that the tile leans with a pointer at its edge."},
    {KEY(tilt_auto, SETTING_NUMBER), .unit = UNIT_DEGREES, .initial = "12", .min = 0, .max = 30,
     .help = "The same with the virtual cursor."},
    {0},
};
