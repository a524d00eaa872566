#pragma once

#include "app/config/types/types.h"

extern const struct value_type ZONE_TYPE; /* GTimeZone * */
