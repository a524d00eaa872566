#include "platform/machine.h"

#include <libudev.h>

GStrv machine_device_paths(struct udev_device *device)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_strv_builder_add(paths, udev_device_get_devnode(device));
    for (struct udev_list_entry *link = udev_device_get_devlinks_list_entry(device); link;
         link = udev_list_entry_get_next(link))
        g_strv_builder_add(paths, udev_list_entry_get_name(link));
    return g_strv_builder_end(paths);
}

static GStrv describe_input(struct udev_device *device)
{
    const char *name = udev_device_get_sysattr_value(udev_device_get_parent(device), "name");
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    g_auto(GStrv) paths = machine_device_paths(device);
    g_strv_builder_add(names, name ?: "");
    g_strv_builder_addv(names, (const char **)paths);
    return g_strv_builder_end(names);
}

void machine_init(struct machine *machine)
{
    *machine = (struct machine){g_ptr_array_new_with_free_func(g_free),
                                g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    struct udev *udev = udev_new();
    struct udev_enumerate *devices = udev_enumerate_new(udev);
    udev_enumerate_add_match_subsystem(devices, "drm");
    udev_enumerate_add_match_subsystem(devices, "input");
    udev_enumerate_add_match_sysname(devices, "card*-*");
    udev_enumerate_add_match_sysname(devices, "event*");
    udev_enumerate_scan_devices(devices);
    struct udev_list_entry *entry;
    udev_list_entry_foreach(entry, udev_enumerate_get_list_entry(devices))
    {
        struct udev_device *device =
            udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
        if (!device)
            continue;
        const char *dash = strchr(udev_device_get_sysname(device), '-');
        if (dash)
            g_ptr_array_add(machine->connectors, g_strdup(dash + 1));
        else
            g_ptr_array_add(machine->inputs, describe_input(device));
        udev_device_unref(device);
    }
    udev_enumerate_unref(devices);
    udev_unref(udev);
}

void machine_finish(struct machine *machine)
{
    g_clear_pointer(&machine->connectors, g_ptr_array_unref);
    g_clear_pointer(&machine->inputs, g_ptr_array_unref);
}
