#include "tests/system/support/terminal.h"

#include <fcntl.h>
#include <unistd.h>

#include "tests/system/support/machine.h"

void terminal_paint(void)
{
    run("for tty in /dev/tty1 /dev/tty0; do printf '\\033[42m\\033[2J\\033[H' >$tty; done");
}

bool terminal_hears(gadget *keyboard)
{
    int echoing = open("/dev/tty0", O_RDONLY | O_NOCTTY | O_CLOEXEC);
    terminal_paint();
    press(keyboard, KEY_Z, KEY_Q);
    nap(0.5);
    bool heard = succeeds("cat /dev/vcs /dev/vcs1 | grep -q zq");
    press(keyboard, KEY_LEFTCTRL, KEY_U);
    close(echoing);
    return heard;
}

void terminal_await_working(gadget *keyboard)
{
    eventually(terminal_hears(keyboard) && machine_shade(FIRST_MONITOR) == GREEN);
}
