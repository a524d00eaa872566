/* The types that only the config's own sections use, each with the type of its field. */
#pragma once

#include "app/config/types/types.h"

extern const struct value_type MODE_TYPE;        /* struct mode_config */
extern const struct value_type ROTATION_TYPE;    /* int: one of the choices, or ROTATE_AUTO */
extern const struct value_type PIXEL_LIMIT_TYPE; /* int: from min to max, or 0 for none */
extern const struct value_type GLOB_TYPE;        /* char * */
extern const struct value_type CALIBRATION_TYPE; /* struct calibration_config */
extern const struct value_type CONNECTOR_TYPE;   /* char *: NULL for auto */
extern const struct value_type CEC_TYPE;         /* char *: likewise, or "none" */
extern const struct value_type SWIPE_TYPE;       /* int: enum swipe_config */
