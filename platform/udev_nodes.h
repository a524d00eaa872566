/* Which devices of a subsystem there are, and when they change. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* The nodes of those whose names start so: "drm" and "card" give "/dev/dri/card0". */
GStrv udev_nodes_list(const char *subsystem, const char *prefix);

/* Calls `changed` from the default main context, with a node. NULL where udev cannot be heard. */
struct udev_nodes_watch *udev_nodes_watch_create(const char *subsystem,
                                                 void (*changed)(const char *path, void *data),
                                                 void *data);
void udev_nodes_watch_destroy(struct udev_nodes_watch *watch);
