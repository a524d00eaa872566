#include "effects/text/table.h"

/* In ems. */
static const double COLUMN_GAP = 1.3, PANEL_GAP = 2.4, LEADING = 1.2;
static const double ROW_ASCENT = 0.74, ROW_DESCENT = 0.26, ROW_GAP = 0.72, HEADING_GAP = 0.6;
static const double RULE_THICKNESS = 0.028, NARROWEST_WRAPPED = 9;

struct row {
    PangoLayout *cells[MOST_CELLS]; /* NULL where it has none */
    double widths[MOST_CELLS];      /* in ems, unwrapped */
    bool heading;                   /* one cell, among rows that have more */
};

struct table {
    struct row *rows;
    int count, columns;
    double widths[MOST_CELLS]; /* in ems */
    bool figures[MOST_CELLS];  /* every cell of the column has a digit */
    int widest;                /* the column that wraps, and takes any room to spare */
};

static bool has_digit(const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_unichar_isdigit(g_utf8_get_char(text)))
            return true;
    return false;
}

static void add_row(struct table *table, PangoContext *fonts, char **cells)
{
    struct row *row = &table->rows[table->count++];
    int count = MIN(g_strv_length(cells), MOST_CELLS);
    row->heading = count == 1 && table->columns > 1;
    for (int i = 0; i < count; i++) {
        /* A short row's last cell is most likely its price. */
        int column = i > 0 && i == count - 1 ? table->columns - 1 : i;
        row->cells[column] =
            paragraph_create(fonts, cells[i], row->heading ? TYPE_HEADING : TYPE_FIGURES);
        pango_layout_set_wrap(row->cells[column], PANGO_WRAP_WORD_CHAR);
        int width;
        pango_layout_get_size(row->cells[column], &width, NULL);
        row->widths[column] = (double)width / LAYOUT_EM + 0.02;
        if (!row->heading)
            table->widths[column] = MAX(table->widths[column], row->widths[column]);
        table->figures[column] &= !*cells[i] || has_digit(cells[i]) || table->count == 1;
    }
}

struct table *table_create(PangoContext *fonts, const char *rows)
{
    g_auto(GStrv) lines = g_strsplit(rows, "\n", -1);
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    struct table *table = g_new0(struct table, 1);
    for (char **line = lines; *line; line++) {
        GStrv cells = g_strsplit(**line ? *line : " ", "\t", -1);
        g_ptr_array_add(all, cells);
        table->columns = CLAMP((int)g_strv_length(cells), table->columns, MOST_CELLS);
    }
    table->rows = g_new0(struct row, all->len);
    for (int column = 1; column < table->columns; column++)
        table->figures[column] = true;
    for (guint i = 0; i < all->len; i++)
        add_row(table, fonts, all->pdata[i]);
    for (int column = 0; column < table->columns; column++)
        if (table->widths[column] > table->widths[table->widest])
            table->widest = column;
    return table;
}

void table_destroy(struct table *table)
{
    for (int i = 0; i < table->count; i++)
        for (int column = 0; column < table->columns; column++)
            g_clear_object(&table->rows[i].cells[column]);
    g_free(table->rows);
    g_free(table);
}

int table_rows(const struct table *table)
{
    return table->count;
}

static double panel_ems(const struct table *table)
{
    double ems = (table->columns - 1) * COLUMN_GAP;
    for (int column = 0; column < table->columns; column++)
        ems += table->widths[column];
    return ems;
}

double table_natural_width(const struct table *table, double size, int panels)
{
    return (panels * panel_ems(table) + (panels - 1) * PANEL_GAP) * size;
}

/* The row after a panel's last. A heading starts a panel if one is near, and never ends one. */
static int panel_end(const struct table *table, int first, int panels_left)
{
    int end = first + (table->count - first + panels_left - 1) / panels_left;
    for (int step = 0; end < table->count && step <= 4; step++) {
        int near = end + (step % 2 ? -1 : 1) * ((step + 1) / 2);
        if (near > first + 1 && near < table->count && table->rows[near].heading)
            return near;
    }
    return end;
}

/* One panel's columns, in pixels. */
struct grid {
    double size, start, width;
    double starts[MOST_CELLS], widths[MOST_CELLS];
};

static bool plan_grid(const struct table *table, struct grid *grid)
{
    double spare = grid->width - panel_ems(table) * grid->size, at = 0;
    for (int column = 0; column < table->columns; column++) {
        grid->starts[column] = at;
        grid->widths[column] =
            table->widths[column] * grid->size + (column == table->widest) * spare;
        at += grid->widths[column] + COLUMN_GAP * grid->size;
    }
    return spare >= 0 || grid->widths[table->widest] >= NARROWEST_WRAPPED * grid->size;
}

/* Returns its bottom. */
static double set_row(const struct table *table, const struct row *row, const struct grid *grid,
                      GArray *galley, double top)
{
    struct block blocks[MOST_CELLS];
    double ascent = ROW_ASCENT * grid->size, depth = ROW_DESCENT * grid->size;
    for (int column = 0; column < table->columns; column++) {
        if (!row->cells[column])
            continue;
        double width = row->heading ? grid->width : grid->widths[column];
        /* Giving a layout a width shapes it again, so those that fit are left as they are. */
        if (row->widths[column] * grid->size > width + 0.01)
            paragraph_wrap(row->cells[column], width, grid->size);
        else
            pango_layout_set_width(row->cells[column], -1);
        bool at_end = column > 0 && (column == table->columns - 1 || table->figures[column]);
        blocks[column] = (struct block){row->cells[column], grid->size, LEADING, TONE_STRONG,
                                        at_end ? ALIGN_END : ALIGN_START};
        struct extent extent = block_measure(&blocks[column]);
        ascent = MAX(ascent, extent.ascent - ROW_GAP / 4 * grid->size);
        depth = MAX(depth, extent.depth + MAX(extent.descent - ROW_GAP / 4 * grid->size,
                                              ROW_DESCENT * grid->size));
    }
    for (int column = 0; galley && column < table->columns; column++)
        if (row->cells[column])
            galley_add_block(galley, &blocks[column], grid->start + grid->starts[column],
                             grid->widths[column], top + ascent);
    return top + ascent + depth;
}

double table_set(struct table *table, double size, int panels, double width, GArray *galley,
                 double top)
{
    struct grid grid = {size, .width = (width - (panels - 1) * PANEL_GAP * size) / panels};
    if (!plan_grid(table, &grid))
        return INFINITY;
    double bottom = top, gap = ROW_GAP * size;
    for (int panel = 0, first = 0; first < table->count; panel++) {
        int end = panel_end(table, first, panels - panel);
        grid.start = panel * (grid.width + PANEL_GAP * size);
        double y = top + gap / 4;
        for (int i = first; i < end; i++) {
            const struct row *row = &table->rows[i];
            if (i > first && galley && !row->heading && table->columns > 1)
                galley_add_rule(galley, grid.start, grid.width, y + gap * 0.44,
                                RULE_THICKNESS * size);
            if (i > first)
                y += gap + row->heading * HEADING_GAP * size;
            y = set_row(table, row, &grid, galley, y);
        }
        bottom = MAX(bottom, y + gap / 4);
        first = end;
    }
    return bottom - top;
}
