#include "platform/kms/pipe.h"

#include <glib-unix.h>
#include <math.h>
#include <xf86drm.h>

#include "base/clock.h"

int kms_choose_crtc(uint32_t usable, uint32_t current, uint32_t wanted)
{
    uint32_t choice = usable & current   ? usable & current
                      : usable & ~wanted ? usable & ~wanted
                                         : usable;
    return g_bit_nth_lsf(choice, -1);
}

const char *kms_range_name(enum kms_range range)
{
    return range == KMS_RANGE_FULL      ? "Full"
           : range == KMS_RANGE_LIMITED ? "Limited 16:235"
                                        : "Automatic";
}

/* The pipe that has this connector, CRTC or plane, or NULL. Ids are unique across all three. */
static struct kms_pipe *owner(const struct kms_device *device, uint32_t id)
{
    for (unsigned i = 0; i < device->pipes->len; i++) {
        struct kms_pipe *pipe = device->pipes->pdata[i];
        if (id == pipe->connector->object.id || id == pipe->crtc->id || id == pipe->plane->id)
            return pipe;
    }
    return NULL;
}

static const struct kms_object *free_primary_plane(const struct kms_device *device, int crtc)
{
    for (int i = 0; i < device->plane_count; i++) {
        const struct kms_plane *plane = &device->planes[i];
        if (plane->possible_crtcs & 1u << crtc && !owner(device, plane->object.id) &&
            kms_object_value(&plane->object, "type") == DRM_PLANE_TYPE_PRIMARY)
            return &plane->object;
    }
    return NULL;
}

static int free_crtc(const struct kms_device *device, const struct kms_connector *connector)
{
    uint32_t unused = 0, current = 0, wanted = 0;
    for (int i = 0; i < device->crtc_count; i++) {
        if (!owner(device, device->crtcs[i].id) && free_primary_plane(device, i))
            unused |= 1u << i;
        if (device->crtcs[i].id == kms_object_value(&connector->object, "CRTC_ID"))
            current = 1u << i;
    }
    for (unsigned i = 0; i < device->connectors->len; i++) {
        const struct kms_connector *other = device->connectors->pdata[i];
        if (other != connector && kms_connector_presence(other) != KMS_ABSENT)
            wanted |= other->possible_crtcs;
    }
    return kms_choose_crtc(unused & connector->possible_crtcs, current, wanted);
}

bool kms_pipe_init(struct kms_pipe *pipe, struct kms_device *device,
                   struct kms_connector *connector, GError **error)
{
    int crtc = free_crtc(device, connector);
    if (crtc < 0) {
        g_set_error(error, KMS_ERROR, KMS_ERROR_FAILED,
                    "%s cannot drive this many displays at once", device->driver);
        return false;
    }
    *pipe = (struct kms_pipe){
        .device = device,
        .connector = kms_connector_ref(connector),
        .crtc = &device->crtcs[crtc],
        .plane = free_primary_plane(device, crtc),
    };
    g_ptr_array_add(device->pipes, pipe);
    return true;
}

void kms_pipe_finish(struct kms_pipe *pipe)
{
    if (!pipe->device)
        return;
    g_ptr_array_remove(pipe->device->pipes, pipe);
    if (pipe->lit)
        kms_pipes_darken_others(pipe->device);
    kms_connector_unref(pipe->connector);
    *pipe = (struct kms_pipe){0};
}

static bool is_spare(const struct kms_device *device, const struct kms_object *object,
                     const struct kms_pipe *lighting)
{
    const struct kms_pipe *pipe = owner(device, object->id);
    return !pipe || (!pipe->lit && pipe != lighting);
}

/* A commit changes only what it names, so the rest would stay as the last owner left it. */
static void add_spares_off(struct kms_request *request, const struct kms_device *device,
                           const struct kms_pipe *lighting)
{
    for (unsigned i = 0; i < device->connectors->len; i++) {
        const struct kms_connector *connector = device->connectors->pdata[i];
        if (is_spare(device, &connector->object, lighting))
            kms_request_set(request, &connector->object, "CRTC_ID", 0);
    }
    for (int i = 0; i < device->crtc_count; i++) {
        if (is_spare(device, &device->crtcs[i], lighting)) {
            kms_request_set(request, &device->crtcs[i], "ACTIVE", 0);
            kms_request_set(request, &device->crtcs[i], "MODE_ID", 0);
        }
    }
    for (int i = 0; i < device->plane_count; i++) {
        if (is_spare(device, &device->planes[i].object, lighting)) {
            kms_request_set(request, &device->planes[i].object, "FB_ID", 0);
            kms_request_set(request, &device->planes[i].object, "CRTC_ID", 0);
        }
    }
}

void kms_pipes_darken_others(struct kms_device *device)
{
    struct kms_request request;
    kms_request_init(&request, device->fd);
    add_spares_off(&request, device, NULL);
    /* Should this fail, removing a framebuffer still takes it off the screen. */
    kms_request_commit(&request, DRM_MODE_ATOMIC_ALLOW_MODESET, NULL, NULL);
}

static void add_connector(struct kms_request *request, const struct kms_pipe *pipe,
                          enum kms_range range)
{
    const struct kms_object *connector = &pipe->connector->object;
    kms_request_set(request, connector, "CRTC_ID", pipe->crtc->id);
    kms_request_set(request, connector, "link-status", DRM_MODE_LINK_STATUS_GOOD);
    /* Drivers start at their deepest, whose faster signal long cables may not carry. */
    kms_request_set(request, connector, "max bpc", 8);
    kms_request_set(request, connector, "HDR_OUTPUT_METADATA", 0);
    kms_request_choose(request, connector, "Colorspace", "Default");
    kms_request_choose(request, connector, "Broadcast RGB", kms_range_name(range));
}

static void add_crtc(struct kms_request *request, const struct kms_object *crtc,
                     const drmModeModeInfo *mode)
{
    kms_request_set_blob(request, crtc, "MODE_ID", mode, sizeof *mode);
    kms_request_set(request, crtc, "ACTIVE", 1);
    kms_request_set(request, crtc, "GAMMA_LUT", 0);
    kms_request_set(request, crtc, "DEGAMMA_LUT", 0);
    kms_request_set(request, crtc, "CTM", 0);
    kms_request_set(request, crtc, "VRR_ENABLED", 0);
}

static void add_plane(struct kms_request *request, const struct kms_pipe *pipe,
                      const drmModeModeInfo *mode, uint32_t framebuffer)
{
    const struct kms_object *plane = pipe->plane;
    kms_request_set(request, plane, "FB_ID", framebuffer);
    kms_request_set(request, plane, "CRTC_ID", pipe->crtc->id);
    kms_request_set(request, plane, "SRC_X", 0);
    kms_request_set(request, plane, "SRC_Y", 0);
    kms_request_set(request, plane, "SRC_W", (uint64_t)mode->hdisplay << 16);
    kms_request_set(request, plane, "SRC_H", (uint64_t)mode->vdisplay << 16);
    kms_request_set(request, plane, "CRTC_X", 0);
    kms_request_set(request, plane, "CRTC_Y", 0);
    kms_request_set(request, plane, "CRTC_W", mode->hdisplay);
    kms_request_set(request, plane, "CRTC_H", mode->vdisplay);
    kms_request_set(request, plane, "rotation", DRM_MODE_ROTATE_0);
    kms_request_set(request, plane, "alpha", UINT16_MAX);
}

static bool commit_everything(struct kms_pipe *pipe, const struct kms_video_mode *video,
                              uint32_t framebuffer, uint32_t flags, GError **error)
{
    struct kms_request request;
    kms_request_init(&request, pipe->device->fd);
    add_spares_off(&request, pipe->device, pipe);
    add_connector(&request, pipe, video->range);
    add_crtc(&request, pipe->crtc, &video->mode);
    add_plane(&request, pipe, &video->mode, framebuffer);
    return kms_request_commit(&request, flags | DRM_MODE_ATOMIC_ALLOW_MODESET, NULL, error);
}

bool kms_pipe_test(struct kms_pipe *pipe, const struct kms_video_mode *video, uint32_t framebuffer,
                   GError **error)
{
    return commit_everything(pipe, video, framebuffer, DRM_MODE_ATOMIC_TEST_ONLY, error);
}

bool kms_pipe_modeset(struct kms_pipe *pipe, const struct kms_video_mode *video,
                      uint32_t framebuffer, GError **error)
{
    /* It blocks because a modeset may involve other CRTCs, whose flips would make it EBUSY. */
    pipe->lit = commit_everything(pipe, video, framebuffer, 0, error);
    return pipe->lit;
}

bool kms_pipe_flip(struct kms_pipe *pipe, uint32_t framebuffer, const struct drm_mode_rect *damage,
                   GError **error)
{
    struct kms_request request;
    kms_request_init(&request, pipe->device->fd);
    kms_request_set(&request, pipe->plane, "FB_ID", framebuffer);
    if (damage)
        kms_request_set_blob(&request, pipe->plane, "FB_DAMAGE_CLIPS", damage, sizeof *damage);
    /* The event names the device, which outlasts it; a pipe may not. */
    return kms_request_commit(&request, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
                              pipe->device, error);
}

static void on_flip(G_GNUC_UNUSED int fd, unsigned sequence, unsigned seconds,
                    unsigned microseconds, unsigned crtc, void *device)
{
    struct kms_pipe *pipe = owner(device, crtc);
    double stamp = seconds + microseconds / 1e6, now = clock_seconds();
    bool on_vblank = sequence != 0 && fabs(now - stamp) < 1;
    if (pipe)
        pipe->flipped(pipe, (struct kms_flip){on_vblank ? stamp : now, on_vblank});
}

static gboolean on_readable(int fd, G_GNUC_UNUSED GIOCondition condition, G_GNUC_UNUSED void *data)
{
    drmHandleEvent(fd, &(drmEventContext){.version = 3, .page_flip_handler2 = on_flip});
    return G_SOURCE_CONTINUE;
}

unsigned kms_pipes_watch(struct kms_device *device)
{
    return g_unix_fd_add(device->fd, G_IO_IN, on_readable, NULL);
}
