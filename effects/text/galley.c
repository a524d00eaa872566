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
                            block->tone,
                            block->align};
        if (ink.width > 0)
            g_array_append_val(galley, mark);
        baseline += pitch;
    }
}

void galley_add_rule(GArray *galley, double start, double width, double y, double thickness)
{
    struct mark mark = {.start = start,
                        start + width,
                        round(y),
                        round(y) + MAX(round(thickness), 1),
                        TONE_RULE,
                        ALIGN_START};
    g_array_append_val(galley, mark);
}

/* A mark, or a slot in one, at its place on the card. */
struct piece {
    PangoLayoutLine *line; /* NULL for a rule */
    enum tone tone;
    double left, top, right, bottom; /* of its ink */
    double x, baseline, size;
    bool slot;
};

/* What a slot says keeps close to the words after it, or else to those before it. */
static double share_of_slack(const struct mark *mark, const GSList *run, bool right_to_left)
{
    bool leftmost = run == mark->line->runs, rightmost = !run->next;
    if (leftmost && rightmost)
        return mark->align == ALIGN_CENTRE ? 0.5 : (mark->align == ALIGN_END) != right_to_left;
    return leftmost != rightmost ? leftmost : !right_to_left;
}

static void add_slots(GArray *pieces, const struct mark *mark, struct piece host,
                      bool right_to_left)
{
    double scale = mark->size / LAYOUT_EM;
    int at = 0;
    for (const GSList *link = mark->line->runs; link; link = link->next) {
        const PangoLayoutRun *run = link->data;
        int room = pango_glyph_string_get_width(run->glyphs);
        at += room;
        if (!paragraph_slot_of(run))
            continue;
        PangoLayoutLine *line = pango_layout_get_line_readonly(paragraph_slot_of(run), 0);
        PangoRectangle ink, logical;
        pango_layout_line_get_extents(line, &ink, &logical);
        double x = host.x + (at - room +
                             (room - logical.width) * share_of_slack(mark, link, right_to_left)) *
                                scale;
        struct piece slot = {line,
                             mark->tone,
                             x + ink.x * scale,
                             host.baseline + ink.y * scale,
                             x + (ink.x + ink.width) * scale,
                             host.baseline + (ink.y + ink.height) * scale,
                             x,
                             host.baseline,
                             mark->size,
                             true};
        g_array_append_val(pieces, slot);
    }
}

static GArray *place_pieces(const GArray *galley, bool headline, struct box box, bool right_to_left)
{
    GArray *pieces = g_array_new(false, false, sizeof(struct piece));
    for (guint i = 0; i < galley->len; i++) {
        const struct mark *mark = &g_array_index(galley, struct mark, i);
        if ((mark->tone == TONE_HEADLINE) != headline)
            continue;
        double left = right_to_left ? box.right - mark->end : box.left + mark->start;
        double bearing = mark->line ? ink_of(mark->line).x * (mark->size / LAYOUT_EM) : 0;
        struct piece piece = {mark->line,
                              mark->tone,
                              left,
                              box.top + mark->top,
                              left + mark->end - mark->start,
                              box.top + mark->bottom,
                              left - bearing,
                              box.top + mark->baseline,
                              mark->size,
                              false};
        g_array_append_val(pieces, piece);
        if (mark->line)
            add_slots(pieces, mark, piece, right_to_left);
    }
    return pieces;
}

static void paint_piece(cairo_t *cairo, const struct piece *piece, struct color ink)
{
    cairo_save(cairo);
    cairo_set_source_rgba(cairo, ink.red, ink.green, ink.blue, piece->line ? 1 : RULE_OPACITY);
    if (piece->line) {
        double scale = piece->size / LAYOUT_EM * PANGO_SCALE;
        cairo_translate(cairo, piece->x, piece->baseline);
        cairo_scale(cairo, scale, scale);
        cairo_move_to(cairo, 0, 0);
        pango_cairo_show_layout_line(cairo, piece->line);
    } else {
        cairo_rectangle(cairo, piece->left, piece->top, piece->right - piece->left,
                        piece->bottom - piece->top);
        cairo_fill(cairo);
    }
    cairo_restore(cairo);
}

static void line_finish(void *line)
{
    g_free(((struct painted_line *)line)->text);
}

static GArray *describe_pieces(const GArray *pieces)
{
    GArray *lines = g_array_new(false, false, sizeof(struct painted_line));
    g_array_set_clear_func(lines, line_finish);
    for (guint i = 0; i < pieces->len; i++) {
        const struct piece *piece = &g_array_index(pieces, struct piece, i);
        const PangoLayoutLine *type = piece->line;
        struct box ink = {floor(piece->left), floor(piece->top), ceil(piece->right),
                          ceil(piece->bottom)};
        struct painted_line line = {
            type ? g_strndup(pango_layout_get_text(type->layout) + type->start_index, type->length)
                 : g_strdup(""),
            piece->x,
            piece->baseline,
            piece->size,
            box_grown(ink, TEXT_PADDING),
            piece->slot};
        g_array_append_val(lines, line);
    }
    return lines;
}

struct painted galley_paint(const GArray *galley, bool headline, struct box box, bool right_to_left,
                            const struct color inks[2])
{
    g_autoptr(GArray) pieces = place_pieces(galley, headline, box, right_to_left),
                      lines = describe_pieces(pieces);
    struct box ink = {0};
    for (guint i = 0; i < lines->len; i++)
        ink = box_union(ink, g_array_index(lines, struct painted_line, i).box);
    /* Text that fits at no size is cut, sooner than run over its neighbours. */
    ink = box_intersection(ink, box_grown(box, TEXT_PADDING));
    if (box_is_empty(ink))
        return (struct painted){0};
    cairo_surface_t *pixels =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, box_width(ink), box_height(ink));
    cairo_t *cairo = cairo_create(pixels);
    cairo_translate(cairo, -ink.left, -ink.top);
    for (guint i = 0; i < pieces->len; i++) {
        const struct piece *piece = &g_array_index(pieces, struct piece, i);
        paint_piece(cairo, piece, inks[piece->tone == TONE_MUTED]);
    }
    cairo_destroy(cairo);
    cairo_surface_flush(pixels);
    return (struct painted){pixels, ink, g_steal_pointer(&lines)};
}
