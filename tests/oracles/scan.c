#include "tests/oracles/oracle.h"

#include "effects/gl/quad.h"
#include "effects/pixel-scan/scan.h"

static const char SCAN_FRAGMENT[] = {
#include "tests/oracles/scan.frag.inc"
};

static const struct program SCAN = {"literal scan", QUAD_VERTEX_SHADER, SCAN_FRAGMENT, BLEND_NONE,
                                    NULL};

/* What never changes about each cell: two texels each, one lattice below the other. */
static GLuint upload_cells(const struct lattices *lattices)
{
    const struct lattice *finest = &lattices->each[FINEST_LATTICE];
    int width = 2 * finest->columns, height = LATTICE_COUNT * finest->rows;
    float *texels = g_new0(float, 4 * (size_t)width * height);
    for (int which = 0; which < LATTICE_COUNT; which++) {
        const struct lattice *lattice = &lattices->each[which];
        for (int i = lattice->first_cell; i < lattice->first_cell + lattice->cell_count; i++) {
            const struct scan_cell *cell = &g_array_index(lattices->cells, struct scan_cell, i);
            int row = which * finest->rows + cell->index / lattice->columns;
            const float facts[] = {cell->centre.x, cell->centre.y, cell->half_size,
                                   cell->moment,   cell->chance,   1};
            memcpy(texels + 4 * (row * width + 2 * (cell->index % lattice->columns)), facts,
                   sizeof facts);
        }
    }
    glActiveTexture(GL_TEXTURE7);
    GLuint texture = texture_create(GL_RGBA32F, width, height, GL_NEAREST);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, width, height, GL_RGBA, GL_FLOAT, texels);
    g_free(texels);
    return texture;
}

/* Trials have one pointer at most. */
static void set_pool(struct gpu *gpu, const struct scan_animation *scan, double age)
{
    const struct pool *pools = scan->parts[HEADLINE].lighting.pools;
    const struct pool *pool = pools[0].lamp_count ? &pools[0] : &pools[VIRTUAL_POOL];
    float wake[WAKE_POINTS][4];
    for (int i = 0; i < WAKE_POINTS; i++) {
        const struct wake_point *point = &pool->wake[i];
        memcpy(wake[i],
               (float[]){point->position.x, point->position.y, point->strength, age - point->birth},
               sizeof wake[i]);
    }
    glUniform4fv(gpu_uniform(gpu, "wake"), WAKE_POINTS, wake[0]);
    glUniform4f(gpu_uniform(gpu, "pool"), pool->position.x, pool->position.y, pool->strength, 0);
    gpu_set_float(gpu, "reach",
                  0.8 * scan->art->settings.spot_radius *
                      (scan->art->parts[HEADLINE].box.left + scan->art->parts[HEADLINE].box.right) /
                      2);
    gpu_set_float(gpu, "life", scan->art->settings.trail_life);
}

void scan_draw_literally(const struct animation *animation, const struct view *view, double clock)
{
    const struct scan_animation *scan = (const struct scan_animation *)animation;
    const struct lattice *each = scan->art->parts[HEADLINE].lattices.each;
    struct gpu *gpu = view->gpu;
    GLuint cells = upload_cells(&scan->art->parts[HEADLINE].lattices);
    gpu_use(gpu, &SCAN);
    gpu_set_texture(gpu, "type", scan->art->parts[HEADLINE].type.texture);
    gpu_set_texture(gpu, "cells", cells);
    gpu_set_matrix(gpu, "clip_to_card", matrix_invert(view->to_clip));
    gpu_set_point(
        gpu, "origin",
        (struct point){scan->art->parts[HEADLINE].box.left, scan->art->parts[HEADLINE].box.top});
    glUniform3f(gpu_uniform(gpu, "pitches"), each[0].pitch, each[1].pitch, each[2].pitch);
    gpu_set_float(gpu, "band", CLAMP(scan->parts[HEADLINE].lighting.band, -100, 100));
    gpu_set_float(gpu, "light_ahead", scan->parts[HEADLINE].lighting.light_ahead);
    gpu_set_float(gpu, "clock", clock);
    gpu_set_color(gpu, "ground", scan->art->artwork.ground);
    gpu_set_color(gpu, "accent", scan->art->settings.accent);
    gpu_set_color(gpu, "accent2", scan->art->settings.accent2);
    gpu_set_color(gpu, "faint", scan->parts[HEADLINE].spray.faint);
    set_pool(gpu, scan, clock);
    quad_draw(gpu, QUAD_WHOLE_TARGET);
    texture_destroy(cells);
}
