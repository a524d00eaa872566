/* Where owners keep their config. */
#pragma once

#define CONFIG_BOOT_FOLDER "/boot/firmware/vitrine"
#define CONFIG_SYSTEM_FOLDER "/etc/vitrine"
#define CONFIG_FILE_NAME "vitrine.ini"
