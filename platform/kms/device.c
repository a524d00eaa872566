#include "platform/kms/device.h"

#include <GLES3/gl3.h>
#include <errno.h>
#include <fcntl.h>
#include <gbm.h>
#include <unistd.h>
#include <xf86drm.h>

#include "platform/node.h"

static bool check_features(struct kms_device *device, GError **error)
{
    drmVersion *version = drmGetVersion(device->fd);
    if (!version)
        return kms_fail(error, errno, "cannot tell its driver");
    device->driver = g_strdup(version->name);
    drmFreeVersion(version);

    if (!drmIsKMS(device->fd)) {
        g_set_error(error, KMS_ERROR, KMS_ERROR_RENDER_ONLY, "%s drives no display",
                    device->driver);
        return false;
    }
    /* This brings universal planes with it. Writeback connectors stay hidden unless asked for. */
    if (drmSetClientCap(device->fd, DRM_CLIENT_CAP_ATOMIC, 1) != 0) {
        g_set_error(error, KMS_ERROR, KMS_ERROR_FAILED,
                    "the %s driver has no atomic mode setting, which Vitrine needs",
                    device->driver);
        return false;
    }
    uint64_t modifiers = 0;
    drmGetCap(device->fd, DRM_CAP_ADDFB2_MODIFIERS, &modifiers);
    device->modifiers = modifiers;
    return true;
}

static bool read_crtcs(struct kms_device *device, GError **error)
{
    drmModeRes *resources = drmModeGetResources(device->fd);
    if (!resources)
        return kms_fail(error, errno, "cannot list its CRTCs");
    device->crtc_count = resources->count_crtcs;
    device->crtcs = g_new0(struct kms_object, device->crtc_count);
    bool read = true;
    for (int i = 0; read && i < device->crtc_count; i++)
        read = kms_object_init(&device->crtcs[i], device->fd, resources->crtcs[i], error);
    drmModeFreeResources(resources);
    return read;
}

static bool read_plane(struct kms_plane *plane, int fd, uint32_t id, GError **error)
{
    drmModePlane *info = drmModeGetPlane(fd, id);
    if (!info)
        return kms_fail(error, errno, "cannot read a plane");
    plane->possible_crtcs = info->possible_crtcs;
    drmModeFreePlane(info);
    return kms_object_init(&plane->object, fd, id, error);
}

static bool read_planes(struct kms_device *device, GError **error)
{
    drmModePlaneRes *resources = drmModeGetPlaneResources(device->fd);
    if (!resources)
        return kms_fail(error, errno, "cannot list its planes");
    device->plane_count = (int)resources->count_planes;
    device->planes = g_new0(struct kms_plane, device->plane_count);
    bool read = true;
    for (int i = 0; read && i < device->plane_count; i++)
        read = read_plane(&device->planes[i], device->fd, resources->planes[i], error);
    drmModeFreePlaneResources(resources);
    return read;
}

struct kms_device *kms_device_open(const char *path, GError **error)
{
    int fd = node_open(path, O_RDWR | O_NONBLOCK, error);
    if (fd < 0)
        return NULL;
    struct kms_device *device = g_new0(struct kms_device, 1);
    device->path = g_strdup(path);
    device->fd = fd;
    device->connectors = g_ptr_array_new_with_free_func((GDestroyNotify)kms_connector_unref);
    device->pipes = g_ptr_array_new();
    if (check_features(device, error) && read_crtcs(device, error) && read_planes(device, error))
        return device;
    g_prefix_error(error, "%s: ", path);
    kms_device_close(device);
    return NULL;
}

void kms_device_close(struct kms_device *device)
{
    if (!device)
        return;
    egl_finish(&device->egl);
    g_clear_pointer(&device->gbm, gbm_device_destroy);
    for (int i = 0; i < device->plane_count; i++)
        kms_object_finish(&device->planes[i].object);
    for (int i = 0; i < device->crtc_count; i++)
        kms_object_finish(&device->crtcs[i]);
    g_free(device->planes);
    g_free(device->crtcs);
    g_ptr_array_unref(device->pipes);
    g_ptr_array_unref(device->connectors);
    close(device->fd);
    g_free(device->driver);
    g_free(device->path);
    g_free(device);
}

bool kms_device_check_master(const struct kms_device *device, GError **error)
{
    if (drmIsMaster(device->fd))
        return true;
    g_set_error(error, KMS_ERROR, KMS_ERROR_HELD,
                "another program holds the display (%s): a desktop, a boot splash or a sign that "
                "is already running",
                device->path);
    return false;
}

bool kms_device_probe(struct kms_device *device, GError **error)
{
    drmModeRes *resources = drmModeGetResources(device->fd);
    if (!resources)
        return kms_fail(error, errno, device->path);
    g_ptr_array_set_size(device->connectors, 0);
    for (int i = 0; i < resources->count_connectors; i++) {
        /* Those of a DisplayPort hub can vanish between the listing and the probe. */
        struct kms_connector *connector =
            kms_connector_probe(device->fd, resources->connectors[i], NULL);
        if (connector)
            g_ptr_array_add(device->connectors, connector);
    }
    drmModeFreeResources(resources);
    return true;
}

enum kms_presence kms_device_presence(const struct kms_device *device)
{
    enum kms_presence best = KMS_ABSENT;
    for (unsigned i = 0; i < device->connectors->len; i++)
        best = MAX(best, kms_connector_presence(device->connectors->pdata[i]));
    return best;
}

bool kms_device_start_graphics(struct kms_device *device, GError **error)
{
    device->gbm = gbm_create_device(device->fd);
    if (!device->gbm) {
        g_set_error(error, KMS_ERROR, KMS_ERROR_FAILED,
                    "Mesa has no driver for %s (%s); is libgl1-mesa-dri installed?", device->path,
                    device->driver);
        return false;
    }
    if (!egl_init(&device->egl, EGL_PLATFORM_GBM_KHR, device->gbm, error))
        return false;
    if (strstr((const char *)glGetString(GL_EXTENSIONS), "GL_EXT_robustness"))
        device->reset_status = (unsigned (*)(void))eglGetProcAddress("glGetGraphicsResetStatusEXT");
    return true;
}

void kms_device_use_graphics(const struct kms_device *device)
{
    if (eglGetCurrentContext() != device->egl.context)
        eglMakeCurrent(device->egl.display, EGL_NO_SURFACE, EGL_NO_SURFACE, device->egl.context);
}

const char *kms_absence(bool any_node)
{
    return any_node ? "no display is connected" : "there is no DRM device that can drive a display";
}
