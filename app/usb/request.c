#include "app/usb/request.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "app/usb/protocol.h"

void usb_request_publish(const char *folder, const struct usb_config *usb)
{
    g_autofree char *path = g_build_filename(folder, USB_REQUEST_NAME, NULL),
                    *draft = g_strconcat(path, ".new", NULL);
    if (!usb->play) {
        g_unlink(path);
        return;
    }
    /* vitrine-usb reads it as one of our group, which the service's umask would shut out. */
    if (!g_file_set_contents(draft, usb->label ?: "*", -1, NULL) || g_chmod(draft, 0640) < 0 ||
        g_rename(draft, path) < 0)
        g_warning("no USB stick will be mounted: can't write %s: %s", path, g_strerror(errno));
}
