#include "effects/pixel-scan/settings.h"

#define KEY(field, kind)                                                                           \
    .key = #field, .type = (kind), .offset = offsetof(struct scan_settings, field)

static const char *const MODES[] = {"left-to-right", "top-down", "radial", "diagonal", NULL};

const struct setting SCAN_SETTINGS[] = {
    {KEY(text, SETTING_TEXT), .content = true, .per_card = true,
     .help = "The headline; repeat the key for more lines."},
    {KEY(detail, SETTING_TEXT), .content = true, .per_card = true,
     .help = "A smaller line or paragraph under it; repeat the key for more."},
    {KEY(row, SETTING_ROWS), .content = true, .per_card = true,
     .help = "A line of a table, with | between its cells; repeat the key for more."},
    {KEY(font, SETTING_FONT), .content = true,
     .help = "A font family, with or without a style, or a font file; without it, Vollkorn."},
    {KEY(language, SETTING_LANGUAGE), .content = true,
     .help = "The text's language, such as ja, where that decides the shapes of letters."},
    {KEY(size, SETTING_NUMBER), .unit = UNIT_FRACTION, .initial = "0.12", .min = 0.01, .max = 1,
     .help = "The size of a lone headline, as a fraction of the screen's width; other headlines "
             "grow and shrink with it."},
    {KEY(text_color, SETTING_AUTO_COLOR), .initial = "auto",
     .help = "The colour of solid type; auto is near-black or near-white, whichever stands out."},
    {KEY(accent, SETTING_COLOR), .initial = "#66bfff", .help = "One end of the squares' shimmer."},
    {KEY(accent2, SETTING_COLOR), .initial = "#ff73cc", .help = "The other end of the shimmer."},
    {KEY(entrance_seconds, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "2.6", .min = 0.1,
     .max = 60, .help = "How long the scan takes."},
    {KEY(mode, SETTING_CHOICE), .initial = "diagonal", .choices = MODES, .numbered = true,
     .help = "The scan's direction."},
    {KEY(spot_radius, SETTING_NUMBER), .unit = UNIT_FRACTION, .initial = "0.28", .min = 0.01,
     .max = 1, .help = "The size of the pool under a pointer, in halves of the screen's width."},
    {KEY(trail_life, SETTING_NUMBER), .unit = UNIT_SECONDS, .initial = "1.1", .min = 0.05,
     .max = 10, .help = "Seconds that the pool's wake lasts."},
    {KEY(still_progress, SETTING_NUMBER), .unit = UNIT_FRACTION, .initial = "0.55", .min = 0,
     .max = 1, .help = "How far the scan has come in the reduced-motion still."},
    {0},
};
