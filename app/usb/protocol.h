/* What passes between the sign and vitrine-usb, which runs as root and has a stick mounted. Each
 * writes one small file, which the other watches. Neither asks the other for anything. */
#pragma once

/* The sign's, in its runtime folder. It exists only with `play = yes`, and holds the label's glob.
 */
#define USB_REQUEST_FOLDER "/run/vitrine"
#define USB_REQUEST_NAME "usb"
/* vitrine-usb's. While there is a stick it has one line: a word from below, a space, and text that
 * differs for each time that a stick is plugged in. */
#define USB_REPORT_PATH "/run/vitrine-usb/stick"

#define USB_MOUNTED "mounted"
#define USB_WRONG_LABEL "label"
#define USB_WRONG_FORMAT "format"
#define USB_UNMOUNTABLE "failed"

#define USB_FOLDER "/run/media/vitrine"
#define USB_MOUNT_UNIT "run-media-vitrine.mount"
