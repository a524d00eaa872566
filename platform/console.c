#include "platform/console.h"

#include <fcntl.h>
#include <glib.h>
#include <linux/kd.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

void console_take(struct console *console)
{
    struct vt_stat state;
    struct stat node;
    if (console->taken || ioctl(STDIN_FILENO, VT_GETSTATE, &state) < 0 ||
        ioctl(STDIN_FILENO, KDGKBMODE, &console->keyboard_mode) < 0 ||
        fstat(STDIN_FILENO, &node) < 0)
        return;
    int own = (int)minor(node.st_rdev);
    console->taken = true;
    /* After a crash ours is still in front, and the login prompt is on the first. */
    console->previous = state.v_active == own ? 1 : state.v_active;
    if (ioctl(STDIN_FILENO, KDSKBMODE, K_OFF) < 0 ||
        ioctl(STDIN_FILENO, KDSETMODE, KD_GRAPHICS) < 0 ||
        ioctl(STDIN_FILENO, VT_ACTIVATE, own) < 0)
        g_warning("cannot take the console: %s", g_strerror(errno));
}

void console_give_back(struct console *console)
{
    if (!console->taken)
        return;
    /* In this order: the kernel won't switch away from a terminal in graphics mode. */
    ioctl(STDIN_FILENO, KDSETMODE, KD_TEXT);
    ioctl(STDIN_FILENO, KDSKBMODE, console->keyboard_mode);
    ioctl(STDIN_FILENO, VT_ACTIVATE, console->previous);
    console->taken = false;
}

bool console_is_attached(void)
{
    int fd = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (fd >= 0)
        close(fd);
    return fd >= 0;
}
