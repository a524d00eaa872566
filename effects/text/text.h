/* One piece of text, shaped by Pango. Text is never markup. Any thread may call these. */
#pragma once

#include <cairo.h>

#include "effects/color.h"
#include "effects/text/fonts.h"

/* Clear pixels around the ink of a painted text. */
enum { TEXT_PADDING = 2 };

struct text_line {
    bool alone;
    float baseline; /* from the top of the painted text */
};

struct text {
    const char *words;
    bool flush_left;        /* else centred */
    bool tight;             /* its lines are set closer than the font says */
    struct text_line *line; /* receives its first line, unless NULL */
};

struct text_room {
    float font_size; /* in pixels: wished for, and shrunk until the text fits */
    int width, height;
};

/* Returns CAIRO_FORMAT_ARGB32, cut close around the ink, and stores the font size used. */
cairo_surface_t *text_paint(PangoContext *fonts, const struct text *text, struct text_room *room,
                            struct color ink);
/* The error names the characters that no font has. */
bool text_has_glyphs(PangoContext *fonts, const char *words, GError **error);
/* By its first letter. */
bool text_is_right_to_left(const char *words);
