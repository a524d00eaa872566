#include "effects/brick-reveal/patch.h"

#include "effects/gl/quad.h"

static const char PATCH_VERTEX[] = {
#include "shaders/brick-reveal/patch.vert.inc"
};
static const char EDGE_FRAGMENT[] = {
#include "shaders/brick-reveal/patch-edge.frag.inc"
};
static const char GLEAM_VERTEX[] = {
#include "shaders/brick-reveal/gleam.vert.inc"
};
static const char GLEAM_FRAGMENT[] = {
#include "shaders/brick-reveal/gleam.frag.inc"
};

static const struct program GLEAM = {"gleam", GLEAM_VERTEX, GLEAM_FRAGMENT, BLEND_OVER, NULL};
static const struct program INNER = {"patch", PATCH_VERTEX, QUAD_COPY_SHADER, BLEND_NONE, NULL};
static const struct program EDGE = {"patch edge", PATCH_VERTEX, EDGE_FRAGMENT, BLEND_OVER, NULL};

void patch_init(struct patch *patch, const struct trail *trail)
{
    static const GLuint QUAD[] = {0, 1, 2, 2, 1, 3};
    int columns = trail->cells.now.width + 1;
    patch->index_count = 6 * columns * (trail->cells.now.height + 1);
    GLuint *indices = g_new(GLuint, patch->index_count);
    /* A vertex is only its index: 11 bits each of row and column, and 2 of the corner. */
    for (int i = 0; i < patch->index_count; i++)
        indices[i] = i / 6 / columns << 13 | i / 6 % columns << 2 | QUAD[i % 6];

    glGenVertexArrays(1, &patch->layout);
    glGenBuffers(1, &patch->indices);
    glBindVertexArray(patch->layout);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, patch->indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, patch->index_count * sizeof *indices, indices,
                 GL_STATIC_DRAW);
    g_free(indices);
    glBindVertexArray(0);
}

void patch_finish(struct patch *patch)
{
    if (!patch->layout)
        return;
    glDeleteVertexArrays(1, &patch->layout);
    glDeleteBuffers(1, &patch->indices);
}

/* With the program in use. */
static void draw_cells(const struct patch *patch, const struct trail *trail, struct gpu *gpu,
                       struct matrix tile_to_clip)
{
    gpu_set_texture(gpu, "cells", trail->cells.now.texture);
    gpu_set_matrix(gpu, "to_clip", tile_to_clip);
    gpu_set_point(gpu, "tile_size", trail->tile_size);
    gpu_set_point(gpu, "cell_count",
                  (struct point){trail->cells.now.width, trail->cells.now.height});
    glBindVertexArray(patch->layout);
    /* Only the rows that may be lit: a quad that collapses has still cost its vertices. In a flood,
     * which the other passes need, that is all of them. */
    int rows = trail->cells.now.height + 1, in_a_row = patch->index_count / rows;
    struct box lit =
        trail_bounds(trail, matrix_placing(0, rows / 2.0f, CELLS_PER_SIDE, CELLS_PER_SIDE));
    int first = CLAMP(lit.top - 1, 0, rows), last = CLAMP(lit.bottom + 1, first, rows);
    size_t offset = (size_t)first * in_a_row * sizeof(GLuint);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer */
    glDrawElements(GL_TRIANGLES, (last - first) * in_a_row, GL_UNSIGNED_INT, (const void *)offset);
    glBindVertexArray(0);
}

void patch_draw_around(const struct patch *patch, const struct trail *trail, struct gpu *gpu,
                       struct matrix tile_to_clip, GLuint picture)
{
    gpu_use(gpu, &INNER);
    gpu_set_texture(gpu, "picture", picture);
    gpu_set_point(gpu, "lit_range", (struct point){0, 3});
    draw_cells(patch, trail, gpu, tile_to_clip);
}

void patch_draw(const struct patch *patch, const struct trail *trail, struct gpu *gpu,
                struct matrix tile_to_clip, GLuint picture, float relief)
{
    for (int inner = 0; inner <= 1; inner++) {
        gpu_use(gpu, inner ? &INNER : &EDGE);
        gpu_set_texture(gpu, "picture", picture);
        gpu_set_float(gpu, "relief", relief);
        gpu_set_point(gpu, "lit_range", inner ? (struct point){4, 4} : (struct point){1, 3});
        draw_cells(patch, trail, gpu, tile_to_clip);
    }
    if (trail->flood.radius == 0)
        return;
    gpu_use(gpu, &GLEAM);
    gpu_set_float(gpu, "strength", trail->flood.gleam);
    draw_cells(patch, trail, gpu, tile_to_clip);
}
