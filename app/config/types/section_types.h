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
extern const struct value_type SPANS_TYPE;       /* GArray * of struct span */
extern const struct value_type DATES_TYPE;       /* GArray * of struct date_range */
extern const struct value_type DATE_TYPE;        /* int: a Julian day, or 0 */
extern const struct value_type ZONE_TYPE;        /* GTimeZone * */
extern const struct value_type SWIPE_TYPE;       /* int: enum swipe_config */
