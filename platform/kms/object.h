/* A connector, CRTC or plane with its properties, and atomic requests that set them by name. */
#pragma once

#include <xf86drmMode.h>

#include "platform/kms/error.h"

struct kms_object {
    uint32_t id;
    drmModeObjectProperties *values; /* as they were when it was read */
    drmModePropertyRes **properties; /* in the same order */
};

bool kms_object_init(struct kms_object *object, int fd, uint32_t id, GError **error);
void kms_object_finish(struct kms_object *object);
bool kms_object_has(const struct kms_object *object, const char *name);
/* 0 without that property. */
uint64_t kms_object_value(const struct kms_object *object, const char *name);
/* The name of an enum property's value; "" without that property. */
const char *kms_object_choice(const struct kms_object *object, const char *name);

/* Remembers its first failure, so that a list of properties needs one check, at the commit. */
struct kms_request {
    int fd;
    drmModeAtomicReq *atomic;
    uint32_t blob; /* 0 for none */
    int failure;   /* an errno value */
};

void kms_request_init(struct kms_request *request, int fd);
/* The setters pass over a property or a choice that the driver doesn't have. */
void kms_request_set(struct kms_request *request, const struct kms_object *object, const char *name,
                     uint64_t value);
void kms_request_choose(struct kms_request *request, const struct kms_object *object,
                        const char *name, const char *choice);
/* Once for each request. */
void kms_request_set_blob(struct kms_request *request, const struct kms_object *object,
                          const char *name, const void *data, size_t size);
/* Commits it and frees it. */
bool kms_request_commit(struct kms_request *request, uint32_t flags, void *event_data,
                        GError **error);
