#include "app/commands/fstab.h"

#include <glib/gstdio.h>
#include <linux/magic.h>
#include <mntent.h>
#include <stdio.h>
#include <sys/vfs.h>

#include "base/places.h"
#include "files/fat.h"

enum fstab_edit fstab_add_utf8(GString *fstab, const char *mount_point)
{
    g_autofree char *point = g_regex_escape_string(mount_point, -1);
    g_autofree char *pattern = g_strdup_printf(
        "^[ \t]*[^#\\s]\\S*[ \t]+%s/?[ \t]+(?:vfat|auto)[ \t]+([^#\\s]\\S*)", point);
    g_autoptr(GRegex) line = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(line, fstab->str, (gssize)fstab->len, 0, 0, &match, NULL))
        return FSTAB_NO_SUCH_LINE;
    g_autofree char *options = g_match_info_fetch(match, 1);
    int end;
    if (fat_has_utf8(options) || !g_match_info_fetch_pos(match, 1, NULL, &end))
        return FSTAB_RIGHT_ALREADY;
    g_string_insert(fstab, end, ",utf8");
    return FSTAB_CHANGED;
}

static bool is_on_overlay(const char *path)
{
    struct statfs system;
    return statfs(path, &system) == 0 && system.f_type == OVERLAYFS_SUPER_MAGIC;
}

/* A power cut leaves the old file or the new one. */
static bool replace(const char *path, const GString *text, GError **error)
{
    GStatBuf status = {.st_mode = 0644};
    g_stat(path, &status);
    return g_file_set_contents_full(path, text->str, (gssize)text->len,
                                    G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                    (int)(status.st_mode & 0777), error);
}

bool fstab_mend_for(const char *folder, GError **error)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL),
                    *mount = fat_mount_without_utf8(absolute);
    if (g_strcmp0(mount, BOOT_PARTITION) != 0)
        return true;
    g_autofree char *path = realpath(_PATH_MNTTAB, NULL) ?: g_strdup(_PATH_MNTTAB), *bytes = NULL;
    size_t length;
    if (!g_file_get_contents(path, &bytes, &length, error))
        return false;
    g_autoptr(GString) fstab = g_string_new_len(bytes, (gssize)length);
    enum fstab_edit edit = fstab_add_utf8(fstab, mount);
    if (edit == FSTAB_NO_SUCH_LINE || is_on_overlay(path)) {
        g_set_error_literal(
            error, G_FILE_ERROR, G_FILE_ERROR_FAILED,
            edit == FSTAB_NO_SUCH_LINE ? _PATH_MNTTAB
                " has no line for it; add utf8 to its options wherever it is mounted"
                                       : "the root is an overlay, which would forget the change; "
                                         "turn that off, and run this again");
        return false;
    }
    if (edit == FSTAB_CHANGED && !replace(path, fstab, error))
        return false;
    printf("%s utf8 %s the options of " BOOT_PARTITION " in " _PATH_MNTTAB ".\n"
           "Reboot before you use file names with accents or in other scripts.\n",
           edit == FSTAB_CHANGED ? "Added" : "There is", edit == FSTAB_CHANGED ? "to" : "in");
    return true;
}
