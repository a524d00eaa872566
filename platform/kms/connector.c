#include "platform/kms/connector.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>
#include <xf86drm.h>

static char *name_of(const drmModeConnector *info)
{
    return g_strdup_printf("%s-%u", drmModeGetConnectorTypeName(info->connector_type) ?: "Unknown",
                           info->connector_type_id);
}

char *kms_connector_name(unsigned card, uint32_t id)
{
    g_autofree char *path = g_strdup_printf(DRM_DEV_NAME, DRM_DIR_NAME, (int)card);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return NULL;
    drmModeConnector *info = drmModeGetConnectorCurrent(fd, id);
    char *name = info ? name_of(info) : NULL;
    drmModeFreeConnector(info);
    close(fd);
    return name;
}

struct kms_connector *kms_connector_probe(int fd, uint32_t id, GError **error)
{
    drmModeConnector *info = drmModeGetConnector(fd, id);
    if (!info) {
        kms_fail(error, errno, "cannot read a connector");
        return NULL;
    }
    struct kms_connector *connector = g_rc_box_new0(struct kms_connector);
    connector->name = name_of(info);
    connector->info = info;
    connector->possible_crtcs = drmModeConnectorGetPossibleCrtcs(fd, info);
    connector->modes = (struct kms_modes){.list = info->modes,
                                          .count = info->count_modes,
                                          .fixed = kms_connector_is_built_in(connector)};
    if (!kms_object_init(&connector->object, fd, id, error)) {
        kms_connector_unref(connector);
        return NULL;
    }
    drmModePropertyBlobRes *edid =
        drmModeGetPropertyBlob(fd, kms_object_value(&connector->object, "EDID"));
    if (edid)
        kms_modes_read_edid(&connector->modes, edid->data, edid->length);
    drmModeFreePropertyBlob(edid);
    return connector;
}

struct kms_connector *kms_connector_ref(struct kms_connector *connector)
{
    return g_rc_box_acquire(connector);
}

static void finish(void *data)
{
    struct kms_connector *connector = data;
    kms_object_finish(&connector->object);
    drmModeFreeConnector(connector->info);
    g_free(connector->name);
}

void kms_connector_unref(struct kms_connector *connector)
{
    if (connector)
        g_rc_box_release_full(connector, finish);
}

enum kms_presence kms_connector_presence(const struct kms_connector *connector)
{
    const drmModeConnector *info = connector->info;
    if (info->connection == DRM_MODE_DISCONNECTED || info->count_modes == 0 ||
        info->connector_type == DRM_MODE_CONNECTOR_WRITEBACK)
        return KMS_ABSENT;
    return info->connection == DRM_MODE_CONNECTED ? KMS_PRESENT : KMS_PERHAPS;
}

bool kms_connector_is_built_in(const struct kms_connector *connector)
{
    uint32_t type = connector->info->connector_type;
    return type == DRM_MODE_CONNECTOR_DSI || type == DRM_MODE_CONNECTOR_DPI ||
           type == DRM_MODE_CONNECTOR_eDP || type == DRM_MODE_CONNECTOR_LVDS ||
           type == DRM_MODE_CONNECTOR_SPI;
}

bool kms_connector_lacks_edid(const struct kms_connector *connector)
{
    /* A mode from the kernel's command line is the owner's answer to a display without one. */
    return kms_connector_presence(connector) == KMS_PRESENT &&
           !kms_connector_is_built_in(connector) && kms_object_has(&connector->object, "EDID") &&
           !kms_object_value(&connector->object, "EDID") &&
           !(kms_modes_own(connector->modes)->type & DRM_MODE_TYPE_USERDEF);
}

bool kms_connector_link_is_bad(const struct kms_connector *connector)
{
    return kms_object_value(&connector->object, "link-status") == DRM_MODE_LINK_STATUS_BAD;
}

int kms_connector_rotation(const struct kms_connector *connector)
{
    /* The names say which side of the panel is at the top of its case. */
    const char *orientation = kms_object_choice(&connector->object, "panel orientation");
    return g_str_equal(orientation, "Right Side Up")  ? 90
           : g_str_equal(orientation, "Upside Down")  ? 180
           : g_str_equal(orientation, "Left Side Up") ? 270
                                                      : 0;
}
