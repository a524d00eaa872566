/* The text console that is in front. */
#pragma once

#include "tests/system/support/gadgets.h"

/* Fills it with green, which shows if the console does. */
void terminal_paint(void);
/* Paints it, types on the keyboard, and says whether any console got the keys. */
bool terminal_hears(gadget *keyboard);
/* Waits until it is seen on the first monitor and takes keys. */
void terminal_await_working(gadget *keyboard);
