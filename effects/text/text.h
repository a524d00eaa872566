/* The owner's words, shaped by Pango. Text is never markup. Any thread may call these. */
#pragma once

#include <cairo.h>

#include "effects/color.h"
#include "effects/findings.h"

struct text {
    const char *words;
    const char *font;      /* a family, the absolute path of a font file, or NULL for our own */
    const char *font_file; /* where that file's bytes are to be read from */
    const char *language;  /* may be NULL */
    bool flush_left;       /* else centred */
};

struct text_room {
    float font_size; /* in pixels: wished for, and shrunk until the text fits */
    int width, height;
};

/* Returns CAIRO_FORMAT_ARGB32, cut close around the ink, and stores the font size used. */
cairo_surface_t *text_paint(const struct text *text, struct text_room *room, struct color ink);

/* Reports characters that no font has under "text", and a font that isn't there under "font". */
void text_check(const struct text *text, struct findings *findings);
