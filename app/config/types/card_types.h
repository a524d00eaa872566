/* The types that name cards or are a card's own, each with the type of its field. */
#pragma once

#include "app/config/types/types.h"

extern const struct value_type CARD_NAMES_TYPE;    /* char **: NULL for all */
extern const struct value_type EFFECT_TYPE;        /* const struct effect * */
extern const struct value_type QR_TYPE;            /* char * */
extern const struct value_type OPTIONAL_PATH_TYPE; /* char *: NULL for none */
extern const struct value_type CARD_NAME_TYPE;     /* char * */
extern const struct value_type BUTTONS_TYPE;       /* GArray * of struct button_config */
extern const struct value_type ORDER_TYPE;         /* int: enum order */
