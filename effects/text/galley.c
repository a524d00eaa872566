#include "effects/text/galley.h"

#include <pango/pangocairo.h>

#include "effects/text/text.h"

/* In ems. */
static const double CAPITAL_HEIGHT = 0.68, DESCENDER = 0.22, LEAST_LINE_GAP = 0.06;
static const double RULE_OPACITY = 0.2;

static PangoRectangle ink_of(PangoLayoutLine *line)
{
    PangoRectangle ink;
    pango_layout_line_get_extents(line, &ink, NULL);
    return ink;
}

struct extent block_measure(const struct block *block)
{
    double scale = block->size / LAYOUT_EM;
    struct extent extent = {.pitch = block->leading * block->size};
    int count = 0;
    for (GSList *link = pango_layout_get_lines_readonly(block->layout); link; link = link->next) {
        PangoRectangle ink = ink_of(link->data);
        if (count++ == 0)
            extent.ascent = MAX(-ink.y * scale, CAPITAL_HEIGHT * block->size);
        else
            extent.pitch =
                MAX(extent.pitch, extent.descent + LEAST_LINE_GAP * block->size - ink.y * scale);
        extent.descent = MAX((ink.y + ink.height) * scale, DESCENDER * block->size);
        extent.width = MAX(extent.width, ink.width * scale);
    }
    extent.depth = (count - 1) * extent.pitch;
    return extent;
}

/* Lines are placed by their ink, so that large and small type start on one edge to the eye. Figures
 * at the end of a column keep their own spacing instead, or their decimal points would wander. */
void galley_add_block(GArray *galley, const struct block *block, double start, double width,
                      double baseline)
{
    double scale = block->size / LAYOUT_EM, pitch = block_measure(block).pitch;
    for (GSList *link = pango_layout_get_lines_readonly(block->layout); link; link = link->next) {
        PangoLayoutLine *line = link->data;
        PangoRectangle ink, logical;
        pango_layout_line_get_extents(line, &ink, &logical);
        double slack = width - ink.width * scale;
        double bearing = CLAMP(logical.x + logical.width - ink.x - ink.width, 0, LAYOUT_EM / 5);
        double x = start + (block->align == ALIGN_END      ? MAX(slack - bearing * scale, 0)
                            : block->align == ALIGN_CENTRE ? slack / 2
                                                           : 0);
        double y = round(baseline);
        struct mark mark = {line,
                            block->size,
                            y,
                            x,
                            x + ink.width * scale,
                            y + ink.y * scale,
                            y + (ink.y + ink.height) * scale,
                            block->tone};
        if (ink.width > 0)
            g_array_append_val(galley, mark);
        baseline += pitch;
    }
}

void galley_add_rule(GArray *galley, double start, double width, double y, double thickness)
{
    struct mark mark = {
        .start = start, start + width, round(y), round(y) + MAX(round(thickness), 1), TONE_RULE};
    g_array_append_val(galley, mark);
}

static double left_of(const struct mark *mark, struct box box, bool right_to_left)
{
    return right_to_left ? box.right - mark->end : box.left + mark->start;
}

static void paint_mark(cairo_t *cairo, const struct mark *mark, double left, int top,
                       struct color ink)
{
    cairo_save(cairo);
    cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, mark->line ? 1 : RULE_OPACITY);
    if (mark->line) {
        double scale = mark->size / LAYOUT_EM;
        cairo_translate(cairo, left - ink_of(mark->line).x * scale, top + mark->baseline);
        cairo_scale(cairo, scale * PANGO_SCALE, scale * PANGO_SCALE);
        cairo_move_to(cairo, 0, 0);
        pango_cairo_show_layout_line(cairo, mark->line);
    } else {
        cairo_rectangle(cairo, left, top + mark->top, mark->end - mark->start,
                        mark->bottom - mark->top);
        cairo_fill(cairo);
    }
    cairo_restore(cairo);
}

struct painted galley_paint(const GArray *galley, bool headline, struct box box, bool right_to_left,
                            const struct color inks[2])
{
    const struct mark *first = (const struct mark *)galley->data, *end = first + galley->len;
    struct box ink = {0};
    for (const struct mark *mark = first; mark < end; mark++) {
        double left = left_of(mark, box, right_to_left);
        if ((mark->tone == TONE_HEADLINE) == headline)
            ink = box_union(ink, (struct box){floor(left), floor(box.top + mark->top),
                                              ceil(left + mark->end - mark->start),
                                              ceil(box.top + mark->bottom)});
    }
    /* Text that fits at no size is cut, sooner than run over its neighbours. */
    ink = box_intersection(box_grown(ink, TEXT_PADDING * !box_is_empty(ink)),
                           box_grown(box, TEXT_PADDING));
    if (box_is_empty(ink))
        return (struct painted){0};
    cairo_surface_t *pixels =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box_width(ink), box_height(ink));
    cairo_t *cairo = cairo_create(pixels);
    cairo_translate(cairo, -ink.left, -ink.top);
    for (const struct mark *mark = first; mark < end; mark++)
        if ((mark->tone == TONE_HEADLINE) == headline)
            paint_mark(cairo, mark, left_of(mark, box, right_to_left), box.top,
                       inks[mark->tone == TONE_MUTED]);
    cairo_destroy(cairo);
    cairo_surface_flush(pixels);
    return (struct painted){pixels, ink};
}
