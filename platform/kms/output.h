/* One display in one mode, with at most one frame in flight. */
#pragma once

#include "platform/kms/pipe.h"

typedef void kms_presented_func(struct kms_flip flip, void *data);

/* Proves the signal and its buffers with a test commit. The first frame sets the mode. */
struct kms_output *kms_output_create(struct kms_device *device, struct kms_connector *connector,
                                     const struct kms_video_mode *video,
                                     kms_presented_func *presented, void *data, GError **error);
/* Turns the display off. A frame in flight is never reported. */
void kms_output_destroy(struct kms_output *output);

/* Makes it GL's framebuffer 0, and says how many frames old its pixels are (0: unknown). */
bool kms_output_begin(struct kms_output *output, int *age, GError **error);
/* Sends the frame to the GPU; `damage` is what differs from the frame drawn before. */
bool kms_output_end(struct kms_output *output, struct drm_mode_rect damage, bool timed,
                    GError **error);
/* Whether the GPU has finished a frame that is `timed`. It doesn't wait. */
bool kms_output_is_drawn(const struct kms_output *output);
/* Shows it. On success, `presented` is called once: for the first frame, before this returns. */
bool kms_output_commit(struct kms_output *output, GError **error);
