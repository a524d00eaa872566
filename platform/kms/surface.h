/* Buffers that GL draws and a plane shows. */
#pragma once

#include "platform/kms/device.h"

/* In the order to try them. */
enum kms_layout {
    KMS_LAYOUT_LISTED, /* the GPU's pick of the modifiers that the plane lists */
    KMS_LAYOUT_LINEAR,
    KMS_LAYOUT_IMPLICIT, /* whatever the two drivers agree on, without modifiers */
    KMS_LAYOUT_COUNT,
};

struct kms_surface {
    struct kms_device *device;
    enum kms_layout layout;
    struct gbm_surface *gbm;
    EGLSurface egl;
};

struct kms_buffer {
    struct gbm_bo *bo; /* NULL for none */
    uint32_t framebuffer;
};

bool kms_surface_init(struct kms_surface *surface, struct kms_device *device,
                      const struct kms_object *plane, const drmModeModeInfo *mode,
                      enum kms_layout layout, GError **error);
/* After its buffers are released. */
void kms_surface_finish(struct kms_surface *surface);

/* Makes it GL's framebuffer 0, and says how many swaps old its pixels are (0: unknown). */
bool kms_surface_begin(struct kms_surface *surface, int *age, GError **error);
/* Takes what was drawn. It is not drawn into again until it is released. */
bool kms_surface_swap(struct kms_surface *surface, struct kms_buffer *buffer, GError **error);
void kms_surface_release(struct kms_surface *surface, struct kms_buffer *buffer);
