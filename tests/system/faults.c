/* Preloaded into the service by the system tests, and never installed. It stands between the sign
 * and the real libraries, notes what passes, and spoils a call when a test asks it to:
 *
 *   busy-once, fail-until-modeset, fail-until-reopen, fail-until-exit   refused flips
 *   lose-flip-once, lose-flips    flips whose event never comes
 *   hang                          a commit that doesn't return
 *   reset-gpu                     a lost context, once
 *   no-edid, bad-link, unknown    what a probe finds
 *   give-modifiers                GBM takes a list of modifiers, as software rendering may not
 *   refuse-modifiers, refuse-linear, refuse-large, refuse-second   test commits that fail
 *   one-large-buffer              no room for a second buffer of a large surface
 *   gate                          holds flip events back, but for one each time `pass` is made
 */
#include "tests/system/faults.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl32.h>
#include <dlfcn.h>
#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <gbm.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <xf86drm.h>
#include <xf86drmMode.h>

#define REAL(function) ((__typeof__(&(function)))dlsym(RTLD_NEXT, #function))
#define IS_ON(name) (access(FAULTS "/" name, F_OK) == 0)
/* Ends the fault; true if it was on. */
#define SPEND(name) (unlink(FAULTS "/" name) == 0)

/* The wrapped functions have no argument to carry these in. */
static struct {
    uint32_t width, usage; /* of the newest surface */
    bool modifiers;
    int buffers;
    drmEventContext *listener;
} seen;

__attribute__((format(printf, 1, 2))) static void trace(const char *format, ...)
{
    int fd = open(TRACE, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0644);
    va_list arguments;
    va_start(arguments, format);
    vdprintf(fd, format, arguments);
    va_end(arguments);
    close(fd);
}

static int refuse(int number)
{
    errno = number;
    return -number;
}

static bool test_is_refused(void)
{
    return (IS_ON("refuse-modifiers") && seen.modifiers) ||
           (IS_ON("refuse-linear") && seen.usage & GBM_BO_USE_LINEAR) ||
           (IS_ON("refuse-large") && seen.width > 640) ||
           (IS_ON("refuse-second") && seen.width != 320);
}

int drmModeAtomicCommit(int fd, const drmModeAtomicReqPtr req, uint32_t flags, void *user_data)
{
    if (flags & DRM_MODE_ATOMIC_TEST_ONLY) {
        if (test_is_refused())
            return refuse(EINVAL);
    } else if (flags & DRM_MODE_ATOMIC_ALLOW_MODESET) {
        (void)SPEND("fail-until-modeset");
        (void)SPEND("bad-link");
        trace("modeset\n");
    } else {
        while (IS_ON("hang"))
            sleep(1);
        if (SPEND("busy-once"))
            return refuse(EBUSY);
        if (IS_ON("fail-until-modeset") || IS_ON("fail-until-reopen") || IS_ON("fail-until-exit"))
            return refuse(EINVAL);
        if (SPEND("lose-flip-once") || IS_ON("lose-flips"))
            flags &= ~DRM_MODE_PAGE_FLIP_EVENT;
        trace("commit\n");
    }
    return REAL(drmModeAtomicCommit)(fd, req, flags, user_data);
}

int drmModeCreatePropertyBlob(int fd, const void *data, size_t size, uint32_t *id)
{
    const struct drm_mode_rect *clip = data;
    if (size == sizeof *clip)
        trace("damage %d\n", (clip->x2 - clip->x1) * (clip->y2 - clip->y1));
    return REAL(drmModeCreatePropertyBlob)(fd, data, size, id);
}

static void on_flip(int fd, unsigned sequence, unsigned seconds, unsigned microseconds,
                    unsigned crtc, void *data)
{
    if (IS_ON("gate"))
        trace("gated\n");
    while (IS_ON("gate") && !SPEND("pass"))
        usleep(10000);
    trace("flip %u\n", sequence);
    seen.listener->page_flip_handler2(fd, sequence, seconds, microseconds, crtc, data);
}

int drmHandleEvent(int fd, drmEventContextPtr evctx)
{
    seen.listener = evctx;
    return REAL(drmHandleEvent)(fd,
                                &(drmEventContext){.version = 3, .page_flip_handler2 = on_flip});
}

drmModeConnectorPtr drmModeGetConnector(int fd, uint32_t connectorId)
{
    drmModeConnector *connector = REAL(drmModeGetConnector)(fd, connectorId);
    trace("probe\n");
    if (!connector || connector->count_modes == 0)
        return connector;
    if (IS_ON("unknown") && connector->connector_type_id == 1)
        connector->connection = DRM_MODE_UNKNOWNCONNECTION;
    if (IS_ON("no-edid")) { /* the last is 640x480 */
        connector->modes[0] = connector->modes[connector->count_modes - 1];
        connector->count_modes = 1;
    }
    return connector;
}

drmModeObjectPropertiesPtr drmModeObjectGetProperties(int fd, uint32_t object_id,
                                                      uint32_t object_type)
{
    drmModeObjectProperties *object = REAL(drmModeObjectGetProperties)(fd, object_id, object_type);
    bool no_edid = IS_ON("no-edid"), bad_link = IS_ON("bad-link");
    for (uint32_t i = 0; object && (no_edid || bad_link) && i < object->count_props; i++) {
        drmModePropertyRes *property = drmModeGetProperty(fd, object->props[i]);
        if (no_edid && strcmp(property->name, "EDID") == 0)
            object->prop_values[i] = 0;
        if (bad_link && strcmp(property->name, "link-status") == 0)
            object->prop_values[i] = DRM_MODE_LINK_STATUS_BAD;
        drmModeFreeProperty(property);
    }
    return object;
}

int drmModeAddFB2WithModifiers(int fd, uint32_t width, uint32_t height, uint32_t pixel_format,
                               const uint32_t bo_handles[4], const uint32_t pitches[4],
                               const uint32_t offsets[4], const uint64_t modifier[4],
                               uint32_t *buf_id, uint32_t flags)
{
    if (++seen.buffers > 1 && seen.width > 640 && IS_ON("one-large-buffer"))
        return refuse(ENOMEM);
    trace("framebuffer %s\n", flags & DRM_MODE_FB_MODIFIERS    ? "listed"
                              : seen.usage & GBM_BO_USE_LINEAR ? "linear"
                                                               : "implicit");
    return REAL(drmModeAddFB2WithModifiers)(fd, width, height, pixel_format, bo_handles, pitches,
                                            offsets, modifier, buf_id, flags);
}

struct gbm_device *gbm_create_device(int fd)
{
    (void)SPEND("fail-until-reopen");
    trace("open\n");
    return REAL(gbm_create_device)(fd);
}

struct gbm_surface *gbm_surface_create(struct gbm_device *gbm, uint32_t width, uint32_t height,
                                       uint32_t format, uint32_t flags)
{
    seen.width = width;
    seen.buffers = 0;
    seen.usage = flags;
    seen.modifiers = false;
    return REAL(gbm_surface_create)(gbm, width, height, format, flags);
}

struct gbm_surface *gbm_surface_create_with_modifiers2(struct gbm_device *gbm, uint32_t width,
                                                       uint32_t height, uint32_t format,
                                                       const uint64_t *modifiers,
                                                       const unsigned int count, uint32_t flags)
{
    seen.width = width;
    seen.buffers = 0;
    seen.usage = flags;
    seen.modifiers = true;
    if (IS_ON("give-modifiers"))
        return REAL(gbm_surface_create)(gbm, width, height, format, flags);
    return REAL(gbm_surface_create_with_modifiers2)(gbm, width, height, format, modifiers, count,
                                                    flags);
}

uint64_t gbm_bo_get_modifier(struct gbm_bo *bo)
{
    return IS_ON("give-modifiers") ? DRM_FORMAT_MOD_LINEAR : REAL(gbm_bo_get_modifier)(bo);
}

EGLBoolean eglQuerySurface(EGLDisplay dpy, EGLSurface surface, EGLint attribute, EGLint *value)
{
    EGLBoolean known = REAL(eglQuerySurface)(dpy, surface, attribute, value);
    if (attribute == EGL_BUFFER_AGE_EXT)
        trace("age %d\n", known ? *value : 0);
    return known;
}

static GLenum reset_status(void)
{
    return SPEND("reset-gpu") ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
}

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char *procname)
{
    if (strcmp(procname, "glGetGraphicsResetStatusEXT") == 0)
        return (__eglMustCastToProperFunctionPointerType)reset_status;
    return REAL(eglGetProcAddress)(procname);
}

__attribute__((constructor)) static void on_start(void)
{
    (void)SPEND("fail-until-exit");
}
