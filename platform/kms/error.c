#include "platform/kms/error.h"

#include <errno.h>

bool kms_fail(GError **error, int number, const char *what)
{
    g_set_error(error, KMS_ERROR, number == ENODEV ? KMS_ERROR_LOST : KMS_ERROR_FAILED, "%s: %s",
                what, g_strerror(number));
    return false;
}
