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
/* Whether its disk is the system's: some part of it is in fstab, or is mounted or otherwise held.
 */
bool volume_is_taken(struct udev_device *volume, const GPtrArray *all);
