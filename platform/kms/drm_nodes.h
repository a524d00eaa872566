/* Which DRM devices there are, and when they or their connectors change. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Their nodes, such as "/dev/dri/card0". */
GStrv drm_nodes_list(void);
/* In words, why there is no display, given whether any device could drive one. */
const char *drm_nodes_absence(bool any_node);

/* Calls `changed` from the default main context. NULL where udev cannot be heard. */
struct drm_nodes_watch *drm_nodes_watch_create(void (*changed)(const char *path, void *data),
                                               void *data);
void drm_nodes_watch_destroy(struct drm_nodes_watch *watch);
