#include "platform/udev_nodes.h"

#include <glib-unix.h>
#include <libudev.h>

struct udev_nodes_watch {
    struct udev *udev;
    struct udev_monitor *monitor;
    unsigned source;
    void (*changed)(const char *path, void *data);
    void *data;
};

GStrv udev_nodes_list(const char *subsystem, const char *prefix)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    struct udev *udev = udev_new();
    struct udev_enumerate *nodes = udev_enumerate_new(udev);
    udev_enumerate_add_match_subsystem(nodes, subsystem);
    udev_enumerate_scan_devices(nodes);
    for (struct udev_list_entry *entry = udev_enumerate_get_list_entry(nodes); entry;
         entry = udev_list_entry_get_next(entry)) {
        struct udev_device *device =
            udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
        if (device && udev_device_get_devnode(device) &&
            g_str_has_prefix(udev_device_get_sysname(device), prefix))
            g_strv_builder_add(paths, udev_device_get_devnode(device));
        udev_device_unref(device);
    }
    udev_enumerate_unref(nodes);
    udev_unref(udev);
    return g_strv_builder_end(paths);
}

static gboolean on_event(G_GNUC_UNUSED int fd, G_GNUC_UNUSED GIOCondition condition, void *data)
{
    struct udev_nodes_watch *watch = data;
    for (struct udev_device *device; (device = udev_monitor_receive_device(watch->monitor));
         udev_device_unref(device))
        if (udev_device_get_devnode(device))
            watch->changed(udev_device_get_devnode(device), watch->data);
    return G_SOURCE_CONTINUE;
}

struct udev_nodes_watch *udev_nodes_watch_create(const char *subsystem,
                                                 void (*changed)(const char *path, void *data),
                                                 void *data)
{
    struct udev_nodes_watch *watch = g_new(struct udev_nodes_watch, 1);
    *watch = (struct udev_nodes_watch){.udev = udev_new(), .changed = changed, .data = data};
    watch->monitor = udev_monitor_new_from_netlink(watch->udev, "udev");
    if (!watch->monitor ||
        udev_monitor_filter_add_match_subsystem_devtype(watch->monitor, subsystem, NULL) < 0 ||
        udev_monitor_enable_receiving(watch->monitor) < 0) {
        udev_nodes_watch_destroy(watch);
        return NULL;
    }
    watch->source = g_unix_fd_add(udev_monitor_get_fd(watch->monitor), G_IO_IN, on_event, watch);
    return watch;
}

void udev_nodes_watch_destroy(struct udev_nodes_watch *watch)
{
    if (!watch)
        return;
    g_clear_handle_id(&watch->source, g_source_remove);
    udev_monitor_unref(watch->monitor);
    udev_unref(watch->udev);
    g_free(watch);
}
