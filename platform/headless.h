/* A screen that is not there. Like GBM's, its two buffers take turns and say how old they are. */
#pragma once

#include <GLES3/gl3.h>

#include "platform/egl.h"

/* A context on the first GPU, or else in software. */
bool headless_context_init(struct egl *egl, GError **error);

struct headless {
    GLuint framebuffers[2], buffers[2];
    int swaps;
};

/* Needs a current context. Fails for a size that the GPU cannot draw. */
bool headless_init(struct headless *headless, int width, int height, GError **error);
void headless_finish(struct headless *headless);

/* The one to draw into next, and how many swaps ago it was drawn: 0 for never. */
GLuint headless_back(const struct headless *headless);
int headless_back_age(const struct headless *headless);
/* Waits until the frame is drawn, and leaves it bound for reading. */
void headless_swap(struct headless *headless);
