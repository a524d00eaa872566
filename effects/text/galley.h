/* Lines of type and rules, placed from the top down, to be measured and then painted. Positions are
 * in pixels, and run from the side on which the text starts. */
#pragma once

#include <cairo.h>

#include "effects/color.h"
#include "effects/text/paragraph.h"

enum tone { TONE_HEADLINE, TONE_STRONG, TONE_MUTED, TONE_RULE };
enum align { ALIGN_START, ALIGN_CENTRE, ALIGN_END };

/* A wrapped layout at a size. */
struct block {
    PangoLayout *layout;
    double size;
    double leading; /* in ems; lines are set further apart if they would touch */
    enum tone tone;
    enum align align;
};

struct extent {
    double width;
    double ascent; /* of its first line: at least a capital's height */
    double pitch;
    double depth;   /* from its first baseline to its last */
    double descent; /* of its last line */
};

struct extent block_measure(const struct block *block);

/* A galley is an array of these. They point into layouts, which must stay as they are. */
struct mark {
    PangoLayoutLine *line; /* NULL for a rule */
    double size, baseline;
    double start, end, top, bottom; /* of its ink */
    enum tone tone;
    enum align align;
};

void galley_add_block(GArray *galley, const struct block *block, double start, double width,
                      double baseline);
void galley_add_rule(GArray *galley, double start, double width, double y, double thickness);

struct painted {
    cairo_surface_t *pixels; /* CAIRO_FORMAT_ARGB32; NULL if there is nothing */
    struct box box;
    GArray *lines; /* of struct painted_line; may be NULL */
};

/* A line of type, a slot or a rule. Two that are equal have the same pixels. */
struct painted_line {
    char *text;
    double x, baseline, size;
    struct box box;
    bool slot;
};

/* Paints the headline, or all else, with the galley lying in `box`. The second ink is the muted
 * one. */
struct painted galley_paint(const GArray *galley, bool headline, struct box box, bool right_to_left,
                            const struct color inks[2]);
