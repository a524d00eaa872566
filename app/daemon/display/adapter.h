/* One DRM device and its screens. It is kept open only while it has, or has had, a display. */
#pragma once

#include "app/daemon/display/screen-private.h"

struct adapter {
    struct screen_host *host;
    char *path;
    struct kms_device *device; /* NULL while closed */
    struct gpu *gpu;
    unsigned flip_source;
    GPtrArray *screens;
    bool render_only;
    bool held;         /* by another program */
    GError *problem;   /* why its displays cannot be used, or NULL */
    double probe_time; /* when to look at it again; may be INFINITY */
    double edid_wait, failure_wait;
    int recovery_level; /* a screen's, carried across a reopening */
};

struct adapter *adapter_create(struct screen_host *host, const char *path);
void adapter_destroy(struct adapter *adapter);

/* Opens or reopens it if need be, and reads its connectors if their time has come. */
void adapter_probe(struct adapter *adapter);
/* Gives a screen to each enabled connector that is at least that present, and to no other. */
void adapter_apply(struct adapter *adapter, enum kms_presence least);
/* Mesa falls back to software if the GPU's driver has yet to load. Starts afresh if it did. */
void adapter_retry_hardware(struct adapter *adapter);
