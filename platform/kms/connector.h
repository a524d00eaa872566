/* A connector as one probe found it, and the rules that follow from that alone. */
#pragma once

#include "platform/kms/modes.h"
#include "platform/kms/object.h"

struct kms_connector {
    char *name; /* the kernel's: "HDMI-A-1" */
    drmModeConnector *info;
    struct kms_modes modes;
    struct kms_object object;
    uint32_t possible_crtcs; /* bits are positions in the device's list */
};

/* Of one on /dev/dri/cardN, without a probe. NULL if there is none. Free it. */
char *kms_connector_name(unsigned card, uint32_t id);
/* Probes if `fd` is the master, which blocks while the EDID is read. */
struct kms_connector *kms_connector_probe(int fd, uint32_t id, GError **error);
struct kms_connector *kms_connector_ref(struct kms_connector *connector);
void kms_connector_unref(struct kms_connector *connector);

enum kms_presence {
    KMS_ABSENT,
    KMS_PERHAPS, /* it cannot tell, like composite video: worth using if nothing is present */
    KMS_PRESENT,
};

enum kms_presence kms_connector_presence(const struct kms_connector *connector);
bool kms_connector_is_built_in(const struct kms_connector *connector);
/* The display should have described itself and has not, so its modes are the kernel's guesses. */
bool kms_connector_lacks_edid(const struct kms_connector *connector);
/* No pixels arrive until the next modeset. */
bool kms_connector_link_is_bad(const struct kms_connector *connector);
/* Clockwise degrees that stand a picture upright on a panel mounted otherwise. */
int kms_connector_rotation(const struct kms_connector *connector);
