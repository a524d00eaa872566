/* Gives a FAT partition's line in fstab the option utf8. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum fstab_edit { FSTAB_CHANGED, FSTAB_RIGHT_ALREADY, FSTAB_NO_SUCH_LINE };

/* Only the five bytes ",utf8" are ever added. */
enum fstab_edit fstab_add_utf8(GString *fstab, const char *mount_point);
/* Does that in /etc/fstab if this folder is on a boot partition that needs it, and says so. */
bool fstab_mend_for(const char *folder, GError **error);
