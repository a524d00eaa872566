/* The revealed patch: the plain picture, drawn over the style wherever cells are lit. Once the
 * picture is revealed for good, the two change places. */
#pragma once

#include "effects/brick-reveal/trail.h"

struct patch {
    GLuint indices, layout;
    int index_count;
};

void patch_init(struct patch *patch, const struct trail *trail);
void patch_finish(struct patch *patch);
/* `relief` is how strongly its edge shows, from 0 to 1. */
void patch_draw(const struct patch *patch, const struct trail *trail, struct gpu *gpu,
                struct matrix tile_to_clip, GLuint picture, float relief);
/* What lies under it, but only where it will show. That pays once the patch is large. */
void patch_draw_around(const struct patch *patch, const struct trail *trail, struct gpu *gpu,
                       struct matrix tile_to_clip, GLuint picture);
