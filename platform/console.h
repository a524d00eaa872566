/* The virtual terminal that the service is given as its standard input. Its modes outlive the
 * process, so the unit gives it back from another, however this one ends. */
#pragma once

#include <stdbool.h>

struct console {
    int number; /* 0 if the standard input is something else */
    bool taken;
};

void console_init(struct console *console);
/* Brings it to the front, deaf to keys and drawing no text. Does nothing a second time. */
void console_take(struct console *console);
/* Makes it a text console again and, if it is in front, goes to the login prompt on the first. */
void console_give_back(void);

/* Whether the process was started from a terminal of any kind. */
bool console_is_attached(void);
