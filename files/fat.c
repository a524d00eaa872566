#include "files/fat.h"

#include <glib.h>
#include <mntent.h>
#include <stdio.h>

#include "base/places.h"

bool fat_has_utf8(const char *options)
{
    static const char *const ON[] = {"utf8", "utf8=1", "utf8=yes", "utf8=true", NULL};
    g_auto(GStrv) each = g_strsplit(options, ",", -1);
    bool on = false;
    for (char **option = each; *option; option++)
        if (g_str_has_prefix(*option, "utf8"))
            on = g_strv_contains(ON, *option);
    return on || g_strv_contains((const char **)each, "iocharset=utf8");
}

char *fat_mount_without_utf8(const char *path)
{
    FILE *table = setmntent("/proc/self/mounts", "re");
    char *found = NULL, buffer[4096];
    size_t longest = 0;
    for (struct mntent mount; table && getmntent_r(table, &mount, buffer, sizeof buffer);) {
        size_t length = strlen(mount.mnt_dir);
        if (length < longest || !g_str_has_prefix(path, mount.mnt_dir) ||
            (length > 1 && !strchr("/", path[length])))
            continue;
        longest = length;
        g_free(found);
        found = g_str_equal(mount.mnt_type, "vfat") && !fat_has_utf8(mount.mnt_opts)
                    ? g_strdup(mount.mnt_dir)
                    : NULL;
    }
    if (table)
        endmntent(table);
    return found;
}

char *fat_explain_name(const char *path)
{
    g_autofree char *mount =
        strchr(path, '?') || !g_str_is_ascii(path) ? fat_mount_without_utf8(path) : NULL;
    if (!mount)
        return NULL;
    return g_strdup_printf(
        "%s is mounted without utf8, so names with accents or other scripts are lost; %s", mount,
        g_str_equal(mount, BOOT_PARTITION) ? "run `sudo vitrine init`, and reboot"
                                           : "add utf8 to its options in /etc/fstab, and reboot");
}
