/* A driver compiles a program when it is first drawn with, and again for each kind of target. So
 * that this never happens during a show, each effect is first drawn, unseen, in all the ways that
 * it will be. */
#pragma once

#include "scene/compositor.h"

/* Fails if the driver refuses one of the effect's shaders. */
bool warm_up_shaders(struct compositor *compositor, const struct effect *effect, GLuint framebuffer,
                     GError **error);
