#include "platform/kms/output.h"

#include <GLES3/gl3.h>

#include "base/clock.h"
#include "platform/kms/surface.h"

struct kms_output {
    struct kms_pipe pipe; /* first, for on_flipped */
    struct kms_video_mode video;
    struct kms_surface surface;
    struct kms_buffer shown, queued;
    struct drm_mode_rect damage; /* of the queued frame */
    GLsync drawn;                /* likewise, if it was asked for */
    int64_t unbroken;            /* frames in a row that were both drawn and committed */
    kms_presented_func *presented;
    void *data;
};

static void on_flipped(struct kms_pipe *pipe, struct kms_flip flip)
{
    struct kms_output *output = (struct kms_output *)pipe;
    if (!output->queued.bo)
        return; /* meant for an earlier output on this CRTC */
    kms_surface_release(&output->surface, &output->shown);
    output->shown = output->queued;
    output->queued = (struct kms_buffer){0};
    output->presented(flip, output->data);
}

/* A buffer that allocates may still be one that the plane cannot show. */
static bool prove_buffer(struct kms_output *output, struct kms_buffer *buffer, GError **error)
{
    int age;
    if (!kms_surface_begin(&output->surface, &age, error))
        return false;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    return kms_surface_swap(&output->surface, buffer, error) &&
           kms_pipe_test(&output->pipe, &output->video, buffer->framebuffer, error);
}

/* Mesa allocates the second only while the first is held, and there may be room for one alone. */
static bool prove_surface(struct kms_output *output, GError **error)
{
    struct kms_buffer first = {0}, second = {0};
    bool proven = prove_buffer(output, &first, error) && prove_buffer(output, &second, error);
    kms_surface_release(&output->surface, &first);
    kms_surface_release(&output->surface, &second);
    return proven;
}

static bool find_surface(struct kms_output *output, GError **error)
{
    for (enum kms_layout layout = 0; layout < KMS_LAYOUT_COUNT; layout++) {
        g_clear_error(error);
        if (kms_surface_init(&output->surface, output->pipe.device, output->pipe.plane,
                             &output->video.mode, layout, error) &&
            prove_surface(output, error))
            return true;
        kms_surface_finish(&output->surface);
    }
    return false;
}

struct kms_output *kms_output_create(struct kms_device *device, struct kms_connector *connector,
                                     const struct kms_video_mode *video,
                                     kms_presented_func *presented, void *data, GError **error)
{
    struct kms_output *output = g_new(struct kms_output, 1);
    *output = (struct kms_output){.video = *video, .presented = presented, .data = data};
    if (!kms_pipe_init(&output->pipe, device, connector, error) || !find_surface(output, error)) {
        kms_output_destroy(output);
        return NULL;
    }
    output->pipe.flipped = on_flipped;
    return output;
}

void kms_output_destroy(struct kms_output *output)
{
    if (!output)
        return;
    if (output->drawn) {
        kms_device_use_graphics(output->pipe.device);
        glDeleteSync(output->drawn);
    }
    kms_pipe_finish(&output->pipe);
    kms_surface_release(&output->surface, &output->queued);
    kms_surface_release(&output->surface, &output->shown);
    kms_surface_finish(&output->surface);
    g_free(output);
}

bool kms_output_begin(struct kms_output *output, int *age, GError **error)
{
    if (!kms_surface_begin(&output->surface, age, error))
        return false;
    /* Anything older holds the test's pixels, or dates from before a frame that failed. */
    if (*age > output->unbroken)
        *age = 0;
    return true;
}

static bool commit(struct kms_output *output, struct drm_mode_rect damage, GError **error)
{
    if (!output->pipe.lit)
        return kms_pipe_modeset(&output->pipe, &output->video, output->queued.framebuffer, error);
    bool partial = output->unbroken > 0 && damage.x2 > damage.x1 && damage.y2 > damage.y1;
    return kms_pipe_flip(&output->pipe, output->queued.framebuffer, partial ? &damage : NULL,
                         error);
}

bool kms_output_end(struct kms_output *output, struct drm_mode_rect damage, bool timed,
                    GError **error)
{
    g_assert(!output->queued.bo);
    g_clear_pointer(&output->drawn, glDeleteSync);
    output->drawn = timed ? glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0) : NULL;
    output->damage = damage;
    bool swapped = kms_surface_swap(&output->surface, &output->queued, error);
    output->unbroken *= swapped;
    return swapped;
}

bool kms_output_is_drawn(const struct kms_output *output)
{
    kms_device_use_graphics(output->pipe.device);
    return output->drawn && glClientWaitSync(output->drawn, 0, 0) != GL_TIMEOUT_EXPIRED;
}

bool kms_output_commit(struct kms_output *output, GError **error)
{
    bool first = !output->pipe.lit;
    if (!commit(output, output->damage, error)) {
        kms_surface_release(&output->surface, &output->queued);
        output->unbroken = 0;
        return false;
    }
    /* QEMU's VGA clears its memory at a modeset, so no later frame builds on that one. */
    output->unbroken = first ? 0 : output->unbroken + 1;
    if (first)
        on_flipped(&output->pipe, (struct kms_flip){.time = clock_seconds()});
    return true;
}
