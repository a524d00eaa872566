/* What belongs to a GL context rather than to a card: its limits and its programs. */
#pragma once

#include <glib.h>

/* For the current context. Fails, with a plain message, on a GPU that cannot draw the cards. */
struct gpu *gpu_create(GError **error);
void gpu_destroy(struct gpu *gpu);
