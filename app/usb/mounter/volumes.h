/* The file systems on USB disks, as udev knows them. */
#pragma once

#include <glib.h>
#include <libudev.h>
#include <stdbool.h>

/* Of struct udev_device, in the order in which their disks were plugged in. Unref it. */
GPtrArray *volumes_list(struct udev *udev);
/* Differs for each time that it is plugged in. Free it. */
char *volume_identity(struct udev_device *volume);
bool volume_has_label(struct udev_device *volume, const char *glob);
/* These two are true of all of a disk's volumes, or of none. */
bool volume_is_in_fstab(struct udev_device *volume, const GPtrArray *all);
/* Asking would make the system's own mount fail at that moment, so ask about fstab first. */
bool volume_is_busy(struct udev_device *volume);
