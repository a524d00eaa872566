/* One DRM device: its connectors, CRTCs and planes, and a GL context that draws for them. */
#pragma once

#include "platform/egl.h"
#include "platform/kms/connector.h"

struct kms_plane {
    struct kms_object object;
    uint32_t possible_crtcs;
};

struct kms_device {
    char *path;
    char *driver;
    int fd;
    bool modifiers; /* framebuffers may name their layout */
    int crtc_count, plane_count;
    struct kms_object *crtcs;
    struct kms_plane *planes;
    GPtrArray *connectors; /* struct kms_connector, as last probed */
    GPtrArray *pipes;      /* struct kms_pipe: what is in use */
    struct gbm_device *gbm;
    struct egl egl;
    unsigned (*reset_status)(void); /* NULL where GL cannot tell of a reset */
    bool was_reset;                 /* GL says so only for a while, but the context stays lost */
};

/* In words, why there is no display, given whether any device could drive one. */
const char *kms_absence(bool any_node);

/* Opening a free device makes us its master: close those that are not needed. */
struct kms_device *kms_device_open(const char *path, GError **error);
/* After its outputs. */
void kms_device_close(struct kms_device *device);

/* Fails with KMS_ERROR_HELD. Without privileges, only opening it afresh can change the answer. */
bool kms_device_check_master(const struct kms_device *device, GError **error);
bool kms_device_probe(struct kms_device *device, GError **error);
/* That of its most present connector. */
enum kms_presence kms_device_presence(const struct kms_device *device);

/* Leaves the context current. */
bool kms_device_start_graphics(struct kms_device *device, GError **error);
/* Makes the context current, on whichever surface it has. */
void kms_device_use_graphics(const struct kms_device *device);
