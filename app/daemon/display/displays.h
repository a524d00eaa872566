/* Keeps a screen on every display of every device, as both come and go. */
#pragma once

#include "app/daemon/display/screen.h"

/* Finds nothing until the first scan. */
struct displays *displays_create(struct screen_host *host);
void displays_destroy(struct displays *displays);

/* Follows a new config, without probing anything. */
void displays_configure(struct displays *displays);
void displays_scan(struct displays *displays);
/* From the main loop, where no screen is in the middle of a frame. */
void displays_scan_soon(struct displays *displays);

/* Why no display is connected to a screen, or NULL if one is. */
const char *displays_waiting_reason(const struct displays *displays);
/* Whether any device is ours. */
bool displays_any_owned(const struct displays *displays);
/* Whether any device is another program's, or of no use to us. */
bool displays_any_refused(const struct displays *displays);
