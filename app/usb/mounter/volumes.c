#include "app/usb/mounter/volumes.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <mntent.h>
#include <stdio.h>
#include <unistd.h>

static const char *property(struct udev_device *device, const char *name)
{
    return udev_device_get_property_value(device, name) ?: "";
}

static struct udev_device *disk_of(struct udev_device *volume)
{
    return udev_device_get_parent_with_subsystem_devtype(volume, "block", "disk") ?: volume;
}

/* A Mac puts one, empty and formatted as FAT, in front of the owner's partition. */
static bool is_efi_partition(struct udev_device *volume)
{
    const char *type = property(volume, "ID_PART_ENTRY_TYPE");
    return g_str_equal(type, "c12a7328-f81f-11d2-ba4b-00a0c93ec93b") || g_str_equal(type, "0xef");
}

static int compare_volumes(const void *first, const void *second)
{
    struct udev_device *a = *(struct udev_device *const *)first,
                       *b = *(struct udev_device *const *)second;
    return strverscmp(property(disk_of(a), "USEC_INITIALIZED"),
                      property(disk_of(b), "USEC_INITIALIZED"))
               ?: strverscmp(udev_device_get_sysname(a), udev_device_get_sysname(b));
}

static void volume_unref(void *volume)
{
    udev_device_unref(volume);
}

GPtrArray *volumes_list(struct udev *udev)
{
    GPtrArray *volumes = g_ptr_array_new_with_free_func(volume_unref);
    struct udev_enumerate *search = udev_enumerate_new(udev);
    udev_enumerate_add_match_subsystem(search, "block");
    udev_enumerate_add_match_property(search, "ID_FS_USAGE", "filesystem");
    udev_enumerate_scan_devices(search);
    for (struct udev_list_entry *entry = udev_enumerate_get_list_entry(search); entry;
         entry = udev_list_entry_get_next(entry)) {
        struct udev_device *volume =
            udev_device_new_from_syspath(udev, udev_list_entry_get_name(entry));
        if (volume && udev_device_get_parent_with_subsystem_devtype(volume, "usb", "usb_device") &&
            !is_efi_partition(volume))
            g_ptr_array_add(volumes, volume);
        else
            udev_device_unref(volume);
    }
    udev_enumerate_unref(search);
    g_ptr_array_sort(volumes, compare_volumes);
    return volumes;
}

char *volume_identity(struct udev_device *volume)
{
    /* A card reader stays the same device from one card to the next, but counts them. */
    return g_strjoin(" ", udev_device_get_sysname(volume), property(volume, "USEC_INITIALIZED"),
                     udev_device_get_sysattr_value(disk_of(volume), "diskseq") ?: "",
                     property(volume, "ID_FS_UUID"), NULL);
}

/* udev writes a space as \x20, and likewise any percent sign. Free it. */
static char *decode(const char *encoded)
{
    g_autoptr(GString) text = g_string_new(encoded);
    g_string_replace(text, "\\x", "%", 0);
    return g_uri_unescape_string(text->str, NULL) ?: g_strdup(encoded);
}

bool volume_has_label(struct udev_device *volume, const char *glob)
{
    g_autofree char *label = decode(property(volume, "ID_FS_LABEL_ENC"));
    return g_str_equal(glob, label) || fnmatch(glob, label, FNM_CASEFOLD) == 0;
}

/* fstab's LABEL=x is udev's /dev/disk/by-label/x, and so on for every tag. */
static bool is_named_by(struct udev_device *volume, const char *source)
{
    g_auto(GStrv) tag = g_strsplit(source, "=", 2);
    g_autofree char *kind = g_ascii_strdown(tag[0] ?: "", -1);
    g_autoptr(GString) path = g_string_new(source);
    if (source[0] != '/' && tag[0] && tag[1])
        g_string_printf(path, "/dev/disk/by-%s/%s", kind, tag[1]);
    g_string_replace(path, "\"", "", 0);
    bool named = g_strcmp0(path->str, udev_device_get_devnode(volume)) == 0;
    for (struct udev_list_entry *link = udev_device_get_devlinks_list_entry(volume); link && !named;
         link = udev_list_entry_get_next(link)) {
        g_autofree char *name = decode(udev_list_entry_get_name(link));
        named = g_ascii_strcasecmp(name, path->str) == 0;
    }
    return named;
}

bool volume_is_in_fstab(struct udev_device *volume, const GPtrArray *all)
{
    struct udev_device *disk = disk_of(volume);
    FILE *table = setmntent(_PATH_MNTTAB, "re");
    bool found = false;
    for (const struct mntent *line; table && !found && (line = getmntent(table));)
        for (guint i = 0; i < all->len; i++)
            found |=
                udev_device_get_devnum(disk_of(all->pdata[i])) == udev_device_get_devnum(disk) &&
                is_named_by(all->pdata[i], line->mnt_fsname);
    if (table)
        endmntent(table);
    return found;
}

bool volume_is_busy(struct udev_device *volume)
{
    /* The kernel refuses this while any partition is mounted, in any namespace, or is swap. */
    int fd = open(udev_device_get_devnode(disk_of(volume)), O_RDONLY | O_EXCL | O_CLOEXEC);
    return fd < 0 || close(fd) < 0;
}
