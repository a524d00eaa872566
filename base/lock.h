#pragma once

#include <glib.h>

/* Holds a mutex until the end of the block. */
#define HOLD_LOCK(mutex) G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(mutex)
