/* Which DRM cards there are, and when they or their connectors change. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Their nodes, such as "/dev/dri/card0". */
GStrv kms_cards_list(void);
/* In words, why there is no display, given whether any card could drive one. */
const char *kms_cards_absence(bool any_card);

/* Calls `changed` from the default main context. NULL where udev cannot be heard. */
struct kms_cards_watch *kms_cards_watch_create(void (*changed)(const char *path, void *data),
                                               void *data);
void kms_cards_watch_destroy(struct kms_cards_watch *watch);
