#include "platform/kms/object.h"

#include <errno.h>

bool kms_object_init(struct kms_object *object, int fd, uint32_t id, GError **error)
{
    *object =
        (struct kms_object){id, drmModeObjectGetProperties(fd, id, DRM_MODE_OBJECT_ANY), NULL};
    if (!object->values)
        return kms_fail(error, errno, "cannot read the display's properties");
    object->properties = g_new0(drmModePropertyRes *, object->values->count_props);
    for (uint32_t i = 0; i < object->values->count_props; i++)
        object->properties[i] = drmModeGetProperty(fd, object->values->props[i]);
    return true;
}

void kms_object_finish(struct kms_object *object)
{
    for (uint32_t i = 0; object->values && i < object->values->count_props; i++)
        drmModeFreeProperty(object->properties[i]);
    g_free(object->properties);
    drmModeFreeObjectProperties(object->values);
    *object = (struct kms_object){0};
}

static int find(const struct kms_object *object, const char *name)
{
    for (uint32_t i = 0; i < object->values->count_props; i++)
        if (object->properties[i] && g_str_equal(object->properties[i]->name, name))
            return (int)i;
    return -1;
}

bool kms_object_has(const struct kms_object *object, const char *name)
{
    return find(object, name) >= 0;
}

uint64_t kms_object_value(const struct kms_object *object, const char *name)
{
    int index = find(object, name);
    return index < 0 ? 0 : object->values->prop_values[index];
}

const char *kms_object_choice(const struct kms_object *object, const char *name)
{
    int index = find(object, name);
    for (int i = 0; index >= 0 && i < object->properties[index]->count_enums; i++)
        if (object->properties[index]->enums[i].value == object->values->prop_values[index])
            return object->properties[index]->enums[i].name;
    return "";
}

void kms_request_init(struct kms_request *request, int fd)
{
    *request = (struct kms_request){.fd = fd, .atomic = drmModeAtomicAlloc()};
    if (!request->atomic)
        request->failure = ENOMEM;
}

void kms_request_set(struct kms_request *request, const struct kms_object *object, const char *name,
                     uint64_t value)
{
    int index = find(object, name);
    if (index < 0 || request->failure)
        return;
    int result =
        drmModeAtomicAddProperty(request->atomic, object->id, object->values->props[index], value);
    request->failure = result < 0 ? -result : 0;
}

void kms_request_choose(struct kms_request *request, const struct kms_object *object,
                        const char *name, const char *choice)
{
    int index = find(object, name);
    for (int i = 0; index >= 0 && i < object->properties[index]->count_enums; i++)
        if (g_str_equal(object->properties[index]->enums[i].name, choice))
            kms_request_set(request, object, name, object->properties[index]->enums[i].value);
}

void kms_request_set_blob(struct kms_request *request, const struct kms_object *object,
                          const char *name, const void *data, size_t size)
{
    if (request->failure || !kms_object_has(object, name))
        return;
    request->failure = -drmModeCreatePropertyBlob(request->fd, data, size, &request->blob);
    kms_request_set(request, object, name, request->blob);
}

bool kms_request_commit(struct kms_request *request, uint32_t flags, void *event_data,
                        GError **error)
{
    int failure = request->failure;
    if (!failure)
        failure = -drmModeAtomicCommit(request->fd, request->atomic, flags, event_data);
    /* The kernel keeps a blob for as long as its state refers to it. */
    if (request->blob)
        drmModeDestroyPropertyBlob(request->fd, request->blob);
    drmModeAtomicFree(request->atomic);
    return !failure || kms_fail(error, failure, "the kernel refused a commit");
}
