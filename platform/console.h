/* The virtual terminal that the service is given as its standard input. Its modes outlive a
 * crash, so take it only where systemd resets it afterwards. */
#pragma once

#include <stdbool.h>

struct console {
    bool taken;
    int keyboard_mode;
    int previous; /* the terminal to go back to */
};

/* Brings it to the front, deaf to keys and drawing no text. Does nothing if it is taken already or
 * the standard input is something else. */
void console_take(struct console *console);
void console_give_back(struct console *console);

/* Whether the process was started from a terminal of any kind. */
bool console_is_attached(void);
