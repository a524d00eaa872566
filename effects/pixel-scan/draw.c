#include "effects/gl/quad.h"
#include "effects/pixel-scan/scan.h"

static const char TYPE_FRAGMENT[] = {
#include "shaders/pixel-scan/type.frag.inc"
};
static const char SQUARE_VERTEX[] = {
#include "shaders/pixel-scan/square.vert.inc"
};
static const char SQUARE_FRAGMENT[] = {
#include "shaders/pixel-scan/square.frag.inc"
};

static const struct program TYPE = {"scan type", QUAD_VERTEX_SHADER, TYPE_FRAGMENT, BLEND_NONE,
                                    NULL};
static const struct program BLENDED_TYPE = {"blended type", QUAD_VERTEX_SHADER, TYPE_FRAGMENT,
                                            BLEND_OVER, "BLENDED"};
static const struct program SQUARES = {"scan square", SQUARE_VERTEX, SQUARE_FRAGMENT, BLEND_OVER,
                                       NULL};

static void describe_attribute(GLuint location, GLenum type, size_t offset)
{
    glEnableVertexAttribArray(location);
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes an offset as a pointer */
    glVertexAttribPointer(location, 4, type, GL_TRUE, sizeof(struct square), (const void *)offset);
}

void scan_init_gl(struct scan_showing *scan)
{
    const struct lattice *finest = &scan->part->lattices.each[FINEST_LATTICE];
    for (int i = 0; i < SOLIDITY_TEXTURES; i++)
        scan->solidity[i] = texture_create(GL_R8, finest->columns, finest->rows, GL_NEAREST);

    glGenBuffers(1, &scan->square_buffer);
    glGenVertexArrays(1, &scan->square_layout);
    glBindVertexArray(scan->square_layout);
    glBindBuffer(GL_ARRAY_BUFFER, scan->square_buffer);
    describe_attribute(0, GL_FLOAT, offsetof(struct square, centre));
    describe_attribute(1, GL_UNSIGNED_BYTE, offsetof(struct square, color));
    describe_attribute(2, GL_UNSIGNED_BYTE, offsetof(struct square, edge_color));
    glBindVertexArray(0);
    scan_upload_spray(scan);
}

void scan_upload_spray(struct scan_showing *scan)
{
    const struct lattice *finest = &scan->part->lattices.each[FINEST_LATTICE];
    scan->newest_solidity = (scan->newest_solidity + 1) % SOLIDITY_TEXTURES;
    glBindTexture(GL_TEXTURE_2D, scan->solidity[scan->newest_solidity]);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, finest->columns, finest->rows, GL_RED, GL_UNSIGNED_BYTE,
                    scan->spray.solidity);

    const GArray *squares = scan->spray.squares;
    glBindBuffer(GL_ARRAY_BUFFER, scan->square_buffer);
    glBufferData(GL_ARRAY_BUFFER, squares->len * sizeof(struct square), squares->data,
                 GL_STREAM_DRAW);
}

static void draw_type(const struct scan_showing *scan, const struct scan_artwork *art,
                      const struct view *view)
{
    const struct lattice *finest = &scan->part->lattices.each[FINEST_LATTICE];
    struct box text = scan->part->box;
    gpu_use(view->gpu, scan->part->blended ? &BLENDED_TYPE : &TYPE);
    gpu_set_texture(view->gpu, "type", scan->part->type.texture);
    gpu_set_texture(view->gpu, "solidity", scan->solidity[scan->newest_solidity]);
    gpu_set_point(view->gpu, "lattice_share",
                  (struct point){(text.right - text.left) / (finest->columns * finest->pitch),
                                 (text.bottom - text.top) / (finest->rows * finest->pitch)});
    gpu_set_color(view->gpu, "ground", art->artwork.ground);
    struct color accent = art->settings.accent;
    gpu_set_color(view->gpu, "accent",
                  (struct color){accent.red * accent.red, accent.green * accent.green,
                                 accent.blue * accent.blue});
    quad_draw(view->gpu, matrix_chain(matrix_of_box(text), view->to_clip));
}

static void draw_squares(const struct scan_showing *scan, const struct view *view)
{
    gpu_use(view->gpu, &SQUARES);
    gpu_set_matrix(view->gpu, "to_clip", view->to_clip);
    struct point half = {view->width / 2.0f, view->height / 2.0f};
    gpu_set_point(view->gpu, "half_target", half);
    gpu_set_float(view->gpu, "scale",
                  hypotf(view->to_clip.rows[0][0] * half.x, view->to_clip.rows[1][0] * half.y));
    glBindVertexArray(scan->square_layout);
    glDrawArrays(GL_POINTS, 0, (GLsizei)scan->spray.squares->len);
    glBindVertexArray(0);
}

void scan_draw(const struct animation *animation, const struct view *view)
{
    const struct scan_animation *scan = (const struct scan_animation *)animation;
    const struct scan_artwork *art = scan->art;
    if (art->shade.texture)
        quad_overlay(view->gpu, matrix_chain(matrix_of_box(art->shade_box), view->to_clip),
                     art->shade.texture);
    for (const struct scan_showing *part = scan->parts; part < scan->parts + PART_COUNT; part++) {
        if (!part->part)
            continue;
        draw_type(part, art, view);
        draw_squares(part, view);
    }
}

void scan_finish_gl(struct scan_showing *scan)
{
    glDeleteTextures(SOLIDITY_TEXTURES, scan->solidity);
    glDeleteVertexArrays(1, &scan->square_layout);
    glDeleteBuffers(1, &scan->square_buffer);
}
