#include "effects/pixel-scan/rescan.h"

#include "effects/pixel-scan/scan.h"
#include "effects/text/galley.h"

static const double SCAN_SECONDS = 1.0 / 3, CALM_SECONDS = 2;
/* Moments lie closer together than in an entrance, so the band is a good part of the line wide. */
static const float SPAN = 4 * BAND_WIDTH, SCATTER = 1.5f * BAND_WIDTH;

static const struct painted_line *line_at(const struct scan_part *part, guint index)
{
    return part && index < part->lines->len
               ? &g_array_index(part->lines, struct painted_line, index)
               : NULL;
}

static bool is_same(const struct painted_line *a, const struct painted_line *b)
{
    return a && b && g_str_equal(a->text, b->text) && box_equal(a->box, b->box) &&
           fabs(a->x - b->x) < 1e-6 && a->baseline == b->baseline && a->size == b->size;
}

/* The index of the old line that says the same, or -1. If lines have come or gone, any will do. */
static int find_twin(const struct scan_part *part, guint index, const struct scan_part *old)
{
    bool aligned = old && old->lines->len == part->lines->len;
    for (guint i = aligned ? index : 0; line_at(old, i) && (!aligned || i == index); i++)
        if (g_str_equal(line_at(old, i)->text, line_at(part, index)->text))
            return (int)i;
    return -1;
}

static void add_line(struct rescan *rescan, const struct lattices *lattices, struct box line)
{
    guint count = lattices->cells->len;
    if (!rescan->moments) {
        rescan->moments = g_new(float, count);
        for (guint i = 0; i < count; i++)
            rescan->moments[i] = -INFINITY;
    }
    for (guint i = 0; i < count; i++) {
        const struct scan_cell *cell = &g_array_index(lattices->cells, struct scan_cell, i);
        if (box_overlaps(line, box_around(cell->centre, 0.5f)))
            rescan->moments[i] =
                SPAN * (cell->centre.x - line.left) / box_width(line) + SCATTER * cell->chance;
    }
}

struct box rescan_init(struct rescan *rescan, const struct scan_part *part,
                       const struct rescan *before, const struct scan_part *old, double age,
                       bool scans)
{
    *rescan = (struct rescan){.start = age, .changed = g_new(double, part->lines->len)};
    struct box damage = {0};
    for (guint i = 0; line_at(part, i) || line_at(old, i); i++) {
        const struct painted_line *line = line_at(part, i), *was = line_at(old, i);
        if (!is_same(line, was))
            damage =
                box_union(damage, box_union(line ? line->box : damage, was ? was->box : damage));
        if (!line)
            continue;
        int twin = find_twin(part, i, old);
        double last = before->changed && (twin >= 0 || was)
                          ? before->changed[twin >= 0 ? (guint)twin : i]
                          : -INFINITY;
        rescan->changed[i] = twin >= 0 || !scans ? last : age;
        if (scans && twin < 0 && !line->slot && age >= last + CALM_SECONDS)
            add_line(rescan, &part->lattices, line->box);
    }
    return damage;
}

void rescan_finish(struct rescan *rescan)
{
    g_free(rescan->moments);
    g_free(rescan->changed);
}

bool rescan_step(struct rescan *rescan, struct lighting *lighting, double age)
{
    float progress = (age - rescan->start) / SCAN_SECONDS;
    if (progress >= 1)
        g_clear_pointer(&rescan->moments, g_free);
    lighting->rescan_moments = rescan->moments;
    lighting->rescan_band = lerp(0, SPAN + SCATTER + 2 * BAND_WIDTH, progress);
    return rescan->moments;
}
