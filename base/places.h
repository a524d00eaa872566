/* Where owners keep their config. */
#pragma once

#define BOOT_PARTITION "/boot/firmware"
#define CONFIG_BOOT_FOLDER BOOT_PARTITION "/vitrine"
#define CONFIG_SYSTEM_FOLDER "/etc/vitrine"
#define CONFIG_FILE_NAME "vitrine.ini"
