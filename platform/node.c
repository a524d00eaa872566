#include "platform/node.h"

#include <errno.h>
#include <fcntl.h>
#include <gio/gio.h>
#include <grp.h>
#include <sys/stat.h>

int node_open(const char *path, int flags, GError **error)
{
    int fd = open(path, flags | O_CLOEXEC);
    if (fd >= 0)
        return fd;
    int number = errno;
    struct stat node;
    const struct group *group =
        number == EACCES && stat(path, &node) == 0 && node.st_gid ? getgrgid(node.st_gid) : NULL;
    if (group)
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_PERMISSION_DENIED,
                    "%s is only for the group %s: run `sudo usermod -aG %s %s` and log in again",
                    path, group->gr_name, group->gr_name, g_get_user_name());
    else
        g_set_error(error, G_IO_ERROR, g_io_error_from_errno(number), "cannot open %s: %s", path,
                    g_strerror(number));
    return -number;
}
