#pragma once

#include <glib.h>
#include <stdbool.h>

#define KMS_ERROR (g_quark_from_static_string("kms-error"))

enum kms_error {
    KMS_ERROR_FAILED,
    KMS_ERROR_RENDER_ONLY, /* a GPU that drives no display, such as the Pi's v3d */
    KMS_ERROR_HELD,        /* another program is the device's master */
    KMS_ERROR_LOST,        /* the device or its GL context is gone: only reopening helps */
};

/* Sets "WHAT: the text of `number`", an errno value. Always false. */
bool kms_fail(GError **error, int number, const char *what);
