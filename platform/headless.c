#include "platform/headless.h"

#include <gio/gio.h>

bool headless_context_init(struct egl *egl, GError **error)
{
    return egl_init(egl, EGL_PLATFORM_SURFACELESS_MESA, NULL, error);
}

bool headless_init(struct headless *headless, int width, int height, GError **error)
{
    *headless = (struct headless){0};
    GLint largest = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    if (MAX(width, height) > largest) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                    "this GPU draws at most %d pixels a side", largest);
        return false;
    }
    glGenFramebuffers(2, headless->framebuffers);
    glGenRenderbuffers(2, headless->buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, headless->buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
        glBindFramebuffer(GL_FRAMEBUFFER, headless->framebuffers[i]);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                  headless->buffers[i]);
    }
    return true;
}

void headless_finish(struct headless *headless)
{
    if (!headless->buffers[0])
        return;
    glDeleteFramebuffers(2, headless->framebuffers);
    glDeleteRenderbuffers(2, headless->buffers);
}

GLuint headless_back(const struct headless *headless)
{
    return headless->framebuffers[headless->swaps % 2];
}

int headless_back_age(const struct headless *headless)
{
    return headless->swaps < 2 ? 0 : 2;
}

void headless_swap(struct headless *headless)
{
    glBindFramebuffer(GL_FRAMEBUFFER, headless_back(headless));
    glFinish();
    /* Only its parity and whether it has reached 2 matter. */
    headless->swaps = headless->swaps == 3 ? 2 : headless->swaps + 1;
}
