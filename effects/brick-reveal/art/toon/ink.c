/* Canny's edges, followed into lines, smoothed, and drawn with a pen that swells and tapers. */
#include "effects/brick-reveal/art/toon/ink.h"

#include "effects/brick-reveal/art/brush.h"

/* Changes of colour from one cell to the next: to start a line, to go on, and to be boldest. */
static const float start_contrast = 0.042f, least_contrast = 0.018f, bold_contrast = 0.12f;
/* A line's contrasts must add up to this, and a faint one's to more, so that texture leaves no
 * specks. */
static const float least_weight = 2.2f;
static const float pen_radius = 1 / 580.f; /* of the shorter side */
static const rgb ink_color = RGB(0x1a1226);

struct ink_edge {
    float contrast;
    int8_t to_dark_x, to_dark_y; /* in 127ths */
    int8_t offset;               /* of the crest, in that direction, in 127ths of a cell */
    bool open;                   /* on a crest, and not yet traced */
};

struct knot {
    struct point at, to_dark;
    float contrast;
};

struct tracer {
    const struct grid *grid;
    const struct lettering *lettering;
    struct ink_edge *edges;
    GArray *line;
};

static struct point to_dark_of(const struct ink_edge *edge)
{
    return (struct point){edge->to_dark_x / 127.f, edge->to_dark_y / 127.f};
}

/* The way in which colour changes most, by Di Zenzo's tensor, so that hues part as tones do. */
static struct ink_edge measure_edge(const rgb *cell, int stride)
{
    rgb falling = cell[stride + 1] - cell[-stride - 1],
        rising = cell[1 - stride] - cell[stride - 1];
    rgb across = (falling + rising + (cell[1] - cell[-1]) * 2) / 8;
    rgb down = (falling - rising + (cell[stride] - cell[-stride]) * 2) / 8;
    float xx = rgb_sum(across * across), yy = rgb_sum(down * down), xy = rgb_sum(across * down);
    if (xx + yy < least_contrast * least_contrast)
        return (struct ink_edge){0};
    float most = (xx + yy + sqrtf((xx - yy) * (xx - yy) + 4 * xy * xy)) / 2;
    struct point way = xx > yy ? (struct point){most - yy, xy} : (struct point){xy, most - xx};
    float scale = 127 / (point_distance(way, (struct point){0}) + 1e-12f);
    if (rgb_luma(across * way.x + down * way.y) > 0)
        scale = -scale;
    return (struct ink_edge){.contrast = sqrtf(most / 3) / (0.55f + 0.7f * rgb_luma(*cell)),
                             .to_dark_x = (int8_t)(way.x * scale),
                             .to_dark_y = (int8_t)(way.y * scale)};
}

static float contrast_towards(const struct ink_edge *edge, int stride, struct point way)
{
    int across = way.x < 0 ? -1 : 1, down = way.y < 0 ? -stride : stride;
    return lerp(lerp(edge->contrast, edge[across].contrast, fabsf(way.x)),
                lerp(edge[down].contrast, edge[down + across].contrast, fabsf(way.x)),
                fabsf(way.y));
}

static void find_crest(struct ink_edge *edge, int stride)
{
    struct point way = to_dark_of(edge);
    float ahead = edge->contrast - contrast_towards(edge, stride, way);
    float behind = edge->contrast - contrast_towards(edge, stride, (struct point){-way.x, -way.y});
    /* A steep gradient has contrast too, but no crest to speak of. */
    edge->open = ahead > 0 && behind >= 0 && ahead + behind > 0.08f * edge->contrast;
    if (edge->open)
        edge->offset = (int8_t)(63 * (behind - ahead) / (behind + ahead));
}

static struct ink_edge *find_edges(const struct grid *grid)
{
    int stride = grid->columns;
    struct ink_edge *edges = g_new0(struct ink_edge, (gsize)stride * grid->rows);
    for (int row = 1; row < grid->rows - 1; row++)
        for (int i = row * stride + 1; i < (row + 1) * stride - 1; i++)
            edges[i] = measure_edge(&grid->colors[i], stride);
    for (int row = 1; row < grid->rows - 1; row++)
        for (int i = row * stride + 1; i < (row + 1) * stride - 1; i++)
            if (edges[i].contrast > least_contrast)
                find_crest(&edges[i], stride);
    return edges;
}

static void add_knot(struct tracer *tracer, int cell)
{
    const struct grid *grid = tracer->grid;
    struct ink_edge *edge = &tracer->edges[cell];
    struct point way = to_dark_of(edge);
    int column = cell % grid->columns, row = cell / grid->columns;
    struct knot knot = {{grid->left + (column + 0.5f + way.x * edge->offset / 127) * grid->pitch,
                         grid->top + (row + 0.5f + way.y * edge->offset / 127) * grid->pitch},
                        way,
                        edge->contrast};
    g_array_append_val(tracer->line, knot);
    edge->open = false;
}

/* The open neighbour that best carries the line on, with the dark on the same hand; or -1. */
static int next_cell(const struct tracer *tracer, int cell, float sense)
{
    struct point way = to_dark_of(&tracer->edges[cell]);
    int best = -1;
    float best_score = 0;
    for (int i = 0; i < 9; i++) {
        int x = i % 3 - 1, y = i / 3 - 1, near = cell + y * tracer->grid->columns + x;
        if (!tracer->edges[near].open)
            continue;
        struct point its = to_dark_of(&tracer->edges[near]);
        float onward = sense * (x * (way.y + its.y) - y * (way.x + its.x)) / (x * x + y * y);
        float score = way.x * its.x + way.y * its.y > -0.2f ? onward : 0;
        best = score > best_score ? near : best;
        best_score = MAX(score, best_score);
    }
    return best;
}

static void trace_line(struct tracer *tracer, int start)
{
    g_array_set_size(tracer->line, 0);
    for (int cell = start; cell >= 0; cell = next_cell(tracer, cell, 1))
        add_knot(tracer, cell);
    struct knot *knots = (struct knot *)tracer->line->data;
    for (int first = 0, last = (int)tracer->line->len - 1; first < last; first++, last--) {
        struct knot swapped = knots[first];
        knots[first] = knots[last];
        knots[last] = swapped;
    }
    for (int cell = next_cell(tracer, start, -1); cell >= 0; cell = next_cell(tracer, cell, -1))
        add_knot(tracer, cell);
}

static void smooth_line(struct knot *knots, int count)
{
    struct knot before = knots[0];
    for (int i = 1; i < count - 1; i++) {
        struct knot own = knots[i], after = knots[i + 1];
        knots[i].at = point_lerp(own.at, point_lerp(before.at, after.at, 0.5f), 0.5f);
        knots[i].to_dark =
            point_lerp(own.to_dark, point_lerp(before.to_dark, after.to_dark, 0.5f), 0.5f);
        knots[i].contrast = (before.contrast + own.contrast + after.contrast) / 3;
        before = own;
    }
}

static rgb color_beside(const struct canvas *canvas, const struct knot *knot, float to_dark)
{
    int x = (int)(knot->at.x + knot->to_dark.x * to_dark),
        y = (int)(knot->at.y + knot->to_dark.y * to_dark);
    return rgb_unpack(
        canvas_row(canvas, CLAMP(y, 0, canvas->height - 1))[CLAMP(x, 0, canvas->width - 1)]);
}

static float change_across(const struct canvas *picture, const struct knot *knot, float reach)
{
    return sqrtf(
        rgb_difference(color_beside(picture, knot, reach), color_beside(picture, knot, -reach)));
}

/* From 1 for a long, hard outline down to 0 for the faintest line, and below for none. Smoothing
 * has hardened every edge, so the picture itself is asked which were soft, as a cloud's is. */
static float boldness_of(const struct tracer *tracer, const struct knot *knots, int count)
{
    const struct canvas *picture = tracer->lettering->picture;
    float weight = 0, near = 0, far = 1e-6f, fineness = 0, pitch = tracer->grid->pitch;
    for (int i = 0; i < count; i++)
        weight += knots[i].contrast;
    if (weight < least_weight * lerp(2.2f, 1, smoothstep(0.05f, 0.12f, weight / count)))
        return -1;
    for (int i = 0; i < count; i++) {
        near += change_across(picture, &knots[i], pitch);
        far += fmaxf(change_across(picture, &knots[i], 2 * pitch),
                     change_across(picture, &knots[i], 3 * pitch));
        fineness += lettering_fineness(tracer->lettering, knots[i].at) / count;
    }
    if (fineness > 1)
        return -1;
    return 0.7f * smoothstep(0.04f, 0.13f, weight / count) + 0.6f * smoothstep(2, 12, weight) -
           0.7f * smoothstep(0.75f, 0.45f, near / far) + 0.12f;
}

/* Where a line is faint it is a deeper shade of what it borders, and so stays quiet. */
static rgb ink_at(const struct grid *grid, const struct knot *knot, float boldness)
{
    rgb beside = grid->colors[grid_index(grid, (int)(knot->at.x / grid->pitch + knot->to_dark.x),
                                         (int)(knot->at.y / grid->pitch + knot->to_dark.y))];
    rgb shade = beside * (rgb){0.5f, 0.35f, 0.4f} * (1 + 0.6f * beside);
    rgb black = ink_color * MIN(1, rgb_luma(shade) / rgb_luma(ink_color));
    return rgb_mix(shade, black, clamp01(boldness) * smoothstep(0.02f, 0.085f, knot->contrast));
}

static void draw_line(const struct canvas *canvas, const struct grid *grid, struct knot *knots,
                      int count, float boldness)
{
    for (int round = 0; round < 3; round++)
        smooth_line(knots, count);

    float pen = MAX(pen_radius * MIN(canvas->width, canvas->height), 0.7f), last_radius = 0;
    struct point last = {0};
    bool closed = point_distance(knots[0].at, knots[count - 1].at) < 2.5f * grid->pitch;
    for (int step = 0; step < count + closed; step++) {
        int i = step % count;
        float radius = pen *
                       lerp(0.5f, 1, smoothstep(least_contrast, bold_contrast, knots[i].contrast)) *
                       (closed ? 1 : lerp(0.4f, 1, smoothstep(0, 6, MIN(i, count - 1 - i))));
        /* On the dark side of the edge, so that letters and eyes keep their shape. */
        struct point at = {knots[i].at.x + knots[i].to_dark.x * radius * 0.5f,
                           knots[i].at.y + knots[i].to_dark.y * radius * 0.5f};
        if (step > 0)
            brush_line(canvas, last, at, last_radius, radius, ink_at(grid, &knots[i], boldness));
        last = at;
        last_radius = radius;
    }
}

void ink_draw(const struct canvas *canvas, const struct grid *grid,
              const struct lettering *lettering)
{
    struct tracer tracer = {grid, lettering, find_edges(grid),
                            g_array_new(false, false, sizeof(struct knot))};
    for (int cell = 0; cell < grid->columns * grid->rows; cell++) {
        if (tracer.edges[cell].open && tracer.edges[cell].contrast > start_contrast) {
            trace_line(&tracer, cell);
            struct knot *knots = (struct knot *)tracer.line->data;
            float boldness = boldness_of(&tracer, knots, (int)tracer.line->len);
            if (boldness >= 0)
                draw_line(canvas, grid, knots, (int)tracer.line->len, boldness);
        }
    }
    g_array_unref(tracer.line);
    g_free(tracer.edges);
}
