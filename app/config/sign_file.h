/* Finds signs/NAME.ini, which lies beside a config and has what is different for one sign. */
#pragma once

#include "app/config/config.h"

/* Free it. */
char *sign_file_folder(const char *config_path);
/* For the sign of this name, or with NULL for this machine. If there is none it returns NULL, and
 * warns the config where one was to be expected. Free it. */
char *sign_file_find(struct config *config, const char *sign);
