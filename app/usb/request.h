/* Tells vitrine-usb whether the sign wants a stick, and which. */
#pragma once

#include "app/config/config.h"

/* `folder` is the sign's runtime folder. */
void usb_request_publish(const char *folder, const struct usb_config *usb);
