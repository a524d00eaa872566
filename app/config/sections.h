/* The settings of the config's own sections. Each effect declares its own. */
#pragma once

#include "effects/setting.h"

extern const struct setting DISPLAY_SETTINGS[];  /* struct display_config */
extern const struct setting INPUT_SETTINGS[];    /* struct input_config */
extern const struct setting PLAYLIST_SETTINGS[]; /* struct playlist_config */
extern const struct setting SCHEDULE_SETTINGS[]; /* struct schedule_config */
extern const struct setting KIOSK_SETTINGS[];    /* struct kiosk_config */
extern const struct setting USB_SETTINGS[];      /* struct usb_config */
extern const struct setting CARD_SETTINGS[];     /* struct card_config */
