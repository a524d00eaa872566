/* The plane and CRTC that feed one connector, and the commits that drive them. */
#pragma once

#include "platform/kms/device.h"

enum kms_range { KMS_RANGE_AUTO, KMS_RANGE_FULL, KMS_RANGE_LIMITED };

struct kms_flip {
    double time;    /* monotonic seconds */
    bool on_vblank; /* some virtual devices have none, and flip as soon as they are asked */
};

struct kms_pipe {
    struct kms_device *device;
    struct kms_connector *connector;
    const struct kms_object *crtc, *plane;
    bool lit; /* by us */
    void (*flipped)(struct kms_pipe *pipe, struct kms_flip flip);
};

struct kms_video_mode {
    drmModeModeInfo mode;
    enum kms_range range;
};

bool kms_pipe_init(struct kms_pipe *pipe, struct kms_device *device,
                   struct kms_connector *connector, GError **error);
/* Turns it off, and returns once its framebuffers are free. */
void kms_pipe_finish(struct kms_pipe *pipe);

/* Both undo whatever the last owner of the device left. A modeset returns when it is on screen. */
bool kms_pipe_test(struct kms_pipe *pipe, const struct kms_video_mode *video, uint32_t framebuffer,
                   GError **error);
bool kms_pipe_modeset(struct kms_pipe *pipe, const struct kms_video_mode *video,
                      uint32_t framebuffer, GError **error);
/* Returns at once; `flipped` follows. NULL damage means everything. */
bool kms_pipe_flip(struct kms_pipe *pipe, uint32_t framebuffer, const struct drm_mode_rect *damage,
                   GError **error);

/* Turns off every display of the device that is not lit by one of its pipes. */
void kms_pipes_darken_others(struct kms_device *device);
/* Has the default main context deliver the device's flips. Returns the source's id. */
unsigned kms_pipes_watch(struct kms_device *device);

/* Of the CRTCs that are `usable`: the `current` one, so that taking over doesn't flicker, else one
 * that no other display has `wanted`, else any. Each is a set of positions. -1 for none. */
int kms_choose_crtc(uint32_t usable, uint32_t current, uint32_t wanted);
/* As the "Broadcast RGB" property names it. */
const char *kms_range_name(enum kms_range range);
