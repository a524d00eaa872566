/* Images for machine_plug_stick(). */
#pragma once

#define USB_ON "[usb]\nplay = yes\n"
#define FAT "mkfs.vfat -n SIGN"
#define EXFAT "mkfs.exfat -L SIGN"
#define EXT4 "mke2fs -qF -t ext4 -L SIGN"

/* `table` is a script for sfdisk, or NULL for no partition table. Each partition is formatted by
 * that command, and `fill` runs in the last. In it, `picture FILE COLOUR` writes a flat SVG. */
void stick_make(const char *name, const char *table, const char *format, const char *fill);
