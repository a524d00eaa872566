#include "platform/kms/drm_nodes.h"

#include <glib-unix.h>
#include <libudev.h>

struct drm_nodes_watch {
    struct udev *udev;
    struct udev_monitor *monitor;
    unsigned source;
    void (*changed)(const char *path, void *data);
    void *data;
};

/* NULL for the subsystem's other members: connectors and render nodes. */
static const char *primary_node(struct udev_device *device)
{
    bool primary = device && g_str_has_prefix(udev_device_get_sysname(device), "card");
    return primary ? udev_device_get_devnode(device) : NULL;
}

GStrv drm_nodes_list(void)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    struct udev *udev = udev_new();
    struct udev_enumerate *nodes = udev_enumerate_new(udev);
    udev_enumerate_add_match_subsystem(nodes, "drm");
    udev_enumerate_scan_devices(nodes);
    for (struct udev_list_entry *entry = udev_enumerate_get_list_entry(nodes); entry;
         entry = udev_list_entry_get_next(entry)) {
        struct udev_device *device =
            udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
        if (primary_node(device))
            g_strv_builder_add(paths, primary_node(device));
        udev_device_unref(device);
    }
    udev_enumerate_unref(nodes);
    udev_unref(udev);
    return g_strv_builder_end(paths);
}

const char *drm_nodes_absence(bool any_node)
{
    return any_node ? "no display is connected" : "there is no DRM device that can drive a display";
}

static gboolean on_event(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    struct drm_nodes_watch *watch = data;
    for (struct udev_device *device; (device = udev_monitor_receive_device(watch->monitor));
         udev_device_unref(device))
        if (primary_node(device))
            watch->changed(primary_node(device), watch->data);
    return G_SOURCE_CONTINUE;
}

struct drm_nodes_watch *drm_nodes_watch_create(void (*changed)(const char *path, void *data),
                                               void *data)
{
    struct drm_nodes_watch *watch = g_new(struct drm_nodes_watch, 1);
    *watch = (struct drm_nodes_watch){.udev = udev_new(), .changed = changed, .data = data};
    watch->monitor = udev_monitor_new_from_netlink(watch->udev, "udev");
    if (!watch->monitor ||
        udev_monitor_filter_add_match_subsystem_devtype(watch->monitor, "drm", NULL) < 0 ||
        udev_monitor_enable_receiving(watch->monitor) < 0) {
        drm_nodes_watch_destroy(watch);
        return NULL;
    }
    watch->source = g_unix_fd_add(udev_monitor_get_fd(watch->monitor), G_IO_IN, on_event, watch);
    return watch;
}

void drm_nodes_watch_destroy(struct drm_nodes_watch *watch)
{
    if (!watch)
        return;
    g_clear_handle_id(&watch->source, g_source_remove);
    udev_monitor_unref(watch->monitor);
    udev_unref(watch->udev);
    g_free(watch);
}
