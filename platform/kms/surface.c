#include "platform/kms/surface.h"

#include <drm_fourcc.h>
#include <errno.h>
#include <gbm.h>

static bool egl_fail(GError **error, const char *what)
{
    EGLint code = eglGetError();
    g_set_error(error, KMS_ERROR, code == EGL_CONTEXT_LOST ? KMS_ERROR_LOST : KMS_ERROR_FAILED,
                "%s (EGL error 0x%x)", what, code);
    return false;
}

static GArray *listed_modifiers(const struct kms_device *device, const struct kms_object *plane)
{
    GArray *modifiers = g_array_new(false, false, sizeof(uint64_t));
    drmModePropertyBlobRes *blob =
        drmModeGetPropertyBlob(device->fd, kms_object_value(plane, "IN_FORMATS"));
    drmModeFormatModifierIterator entry = {0};
    while (blob && device->modifiers && drmModeFormatModifierBlobIterNext(blob, &entry))
        if (entry.fmt == DRM_FORMAT_XRGB8888 && entry.mod != DRM_FORMAT_MOD_INVALID)
            g_array_append_val(modifiers, entry.mod);
    drmModeFreePropertyBlob(blob);
    return modifiers;
}

static struct gbm_surface *create_gbm(const struct kms_device *device,
                                      const struct kms_object *plane, const drmModeModeInfo *mode,
                                      enum kms_layout layout)
{
    uint32_t usage = GBM_BO_USE_SCANOUT | GBM_BO_USE_RENDERING;
    if (layout != KMS_LAYOUT_LISTED)
        return gbm_surface_create(device->gbm, mode->hdisplay, mode->vdisplay, GBM_FORMAT_XRGB8888,
                                  layout == KMS_LAYOUT_LINEAR ? usage | GBM_BO_USE_LINEAR : usage);
    g_autoptr(GArray) modifiers = listed_modifiers(device, plane);
    if (modifiers->len == 0) {
        errno = ENOTSUP;
        return NULL;
    }
    return gbm_surface_create_with_modifiers2(device->gbm, mode->hdisplay, mode->vdisplay,
                                              GBM_FORMAT_XRGB8888, (void *)modifiers->data,
                                              modifiers->len, usage);
}

/* eglChooseConfig ignores the visual. It puts those without depth or samples first. */
static EGLConfig find_config(EGLDisplay display)
{
    const EGLint wanted[] = {EGL_RENDERABLE_TYPE, EGL_OPENGL_ES3_BIT, EGL_NONE};
    EGLint count = 0;
    eglChooseConfig(display, wanted, NULL, 0, &count);
    g_autofree EGLConfig *configs = g_new(EGLConfig, count);
    eglChooseConfig(display, wanted, configs, count, &count);
    for (int i = 0; i < count; i++) {
        EGLint visual = 0;
        eglGetConfigAttrib(display, configs[i], EGL_NATIVE_VISUAL_ID, &visual);
        if (visual == GBM_FORMAT_XRGB8888)
            return configs[i];
    }
    return NULL;
}

bool kms_surface_init(struct kms_surface *surface, struct kms_device *device,
                      const struct kms_object *plane, const drmModeModeInfo *mode,
                      enum kms_layout layout, GError **error)
{
    *surface = (struct kms_surface){.device = device, .layout = layout};
    surface->gbm = create_gbm(device, plane, mode, layout);
    if (!surface->gbm)
        return kms_fail(error, errno, "cannot allocate buffers");
    EGLDisplay display = device->egl.display;
    surface->egl =
        eglCreatePlatformWindowSurface(display, find_config(display), surface->gbm, NULL);
    return surface->egl || egl_fail(error, "cannot draw into XRGB8888 buffers");
}

void kms_surface_finish(struct kms_surface *surface)
{
    if (surface->egl) {
        /* EGL would keep a current surface alive, past the GBM surface that it points to. */
        const struct egl *egl = &surface->device->egl;
        eglMakeCurrent(egl->display, EGL_NO_SURFACE, EGL_NO_SURFACE, egl->context);
        eglDestroySurface(egl->display, surface->egl);
    }
    if (surface->gbm)
        gbm_surface_destroy(surface->gbm);
    *surface = (struct kms_surface){0};
}

bool kms_surface_begin(struct kms_surface *surface, int *age, GError **error)
{
    const struct egl *egl = &surface->device->egl;
    if (eglGetCurrentSurface(EGL_DRAW) != surface->egl &&
        !eglMakeCurrent(egl->display, surface->egl, surface->egl, egl->context))
        return egl_fail(error, "cannot draw");
    if (!eglQuerySurface(egl->display, surface->egl, EGL_BUFFER_AGE_EXT, age))
        *age = 0;
    return true;
}

static uint32_t add_framebuffer(const struct kms_surface *surface, struct gbm_bo *bo)
{
    uint32_t handles[4] = {0}, strides[4] = {0}, offsets[4] = {0}, id = 0;
    uint64_t modifiers[4] = {0};
    for (int i = 0; i < gbm_bo_get_plane_count(bo); i++) {
        handles[i] = gbm_bo_get_handle_for_plane(bo, i).u32;
        strides[i] = gbm_bo_get_stride_for_plane(bo, i);
        offsets[i] = gbm_bo_get_offset(bo, i);
        modifiers[i] = gbm_bo_get_modifier(bo);
    }
    bool named = surface->layout == KMS_LAYOUT_LISTED && modifiers[0] != DRM_FORMAT_MOD_INVALID;
    drmModeAddFB2WithModifiers(surface->device->fd, gbm_bo_get_width(bo), gbm_bo_get_height(bo),
                               gbm_bo_get_format(bo), handles, strides, offsets,
                               named ? modifiers : NULL, &id, named ? DRM_MODE_FB_MODIFIERS : 0);
    return id;
}

static void remove_framebuffer(struct gbm_bo *bo, void *id)
{
    drmModeRmFB(gbm_device_get_fd(gbm_bo_get_device(bo)), *(uint32_t *)id);
    g_free(id);
}

bool kms_surface_swap(struct kms_surface *surface, struct kms_buffer *buffer, GError **error)
{
    struct kms_device *device = surface->device;
    device->was_reset |= device->reset_status && device->reset_status();
    if (device->was_reset) {
        g_set_error(error, KMS_ERROR, KMS_ERROR_LOST, "the GPU was reset");
        return false;
    }
    if (!eglSwapBuffers(device->egl.display, surface->egl))
        return egl_fail(error, "cannot finish a frame");
    *buffer = (struct kms_buffer){.bo = gbm_surface_lock_front_buffer(surface->gbm)};
    if (!buffer->bo)
        return egl_fail(error, "a frame has no buffer");

    const uint32_t *known = gbm_bo_get_user_data(buffer->bo);
    buffer->framebuffer = known ? *known : add_framebuffer(surface, buffer->bo);
    if (!buffer->framebuffer) {
        kms_fail(error, errno, "the kernel refused a buffer");
        kms_surface_release(surface, buffer);
        return false;
    }
    if (!known)
        gbm_bo_set_user_data(buffer->bo, g_memdup2(&buffer->framebuffer, sizeof(uint32_t)),
                             remove_framebuffer);
    return true;
}

void kms_surface_release(struct kms_surface *surface, struct kms_buffer *buffer)
{
    if (buffer->bo)
        gbm_surface_release_buffer(surface->gbm, buffer->bo);
    *buffer = (struct kms_buffer){0};
}
