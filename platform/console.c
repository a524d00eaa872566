#include "platform/console.h"

#include <fcntl.h>
#include <glib.h>
#include <linux/kd.h>
#include <linux/major.h>
#include <linux/vt.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

static int terminal_number(void)
{
    struct stat node;
    bool is_virtual = fstat(STDIN_FILENO, &node) == 0 && S_ISCHR(node.st_mode) &&
                      major(node.st_rdev) == TTY_MAJOR && minor(node.st_rdev) <= MAX_NR_CONSOLES;
    return is_virtual ? (int)minor(node.st_rdev) : 0;
}

void console_init(struct console *console)
{
    *console = (struct console){.number = terminal_number()};
}

void console_take(struct console *console)
{
    if (console->taken || !console->number)
        return;
    console->taken = true;
    /* These calls need it as the controlling terminal. ExecReload= takes that away and hangs up
     * our standard input; opening it afresh gets it back. */
    g_autofree char *path = g_strdup_printf("/dev/tty%d", console->number);
    int fd = open(path, O_RDWR | O_CLOEXEC);
    if (fd < 0 || ioctl(fd, KDSKBMODE, K_OFF) < 0 || ioctl(fd, KDSETMODE, KD_GRAPHICS) < 0 ||
        ioctl(fd, VT_ACTIVATE, console->number) < 0)
        g_warning("cannot take the console %s: %s", path, g_strerror(errno));
    if (fd >= 0)
        close(fd);
}

void console_give_back(void)
{
    /* In this order: the kernel won't switch away from a terminal in graphics mode. */
    ioctl(STDIN_FILENO, KDSETMODE, KD_TEXT);
    ioctl(STDIN_FILENO, KDSKBMODE, K_UNICODE);
    struct vt_stat state;
    if (ioctl(STDIN_FILENO, VT_GETSTATE, &state) == 0 && state.v_active == terminal_number())
        ioctl(STDIN_FILENO, VT_ACTIVATE, 1);
}

bool console_is_attached(void)
{
    int fd = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    if (fd >= 0)
        close(fd);
    return fd >= 0;
}
