/* Touches to replay, one a line: SECONDS FINGER down|move|up X Y. */
#pragma once

#include <glib.h>

#include "app/player/input/contact.h"

enum { TOUCH_SCRIPT_MAX_BYTES = 16 << 20 };

struct timed_contact {
    double seconds;
    struct contact contact;
};

/* Returns struct timed_contact in order of time. Errors are "NAME:LINE: cause". */
GArray *touch_script_parse(const char *name, const char *text, size_t length, GError **error);
