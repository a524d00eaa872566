/* Numbers, with either decimal mark and with their units. */
#pragma once

#include "app/config/types/types.h"

extern const struct value_type NUMBER_TYPE;

bool value_parse_number(const char *text, double min, double max, double *number, GError **error);
/* Within its setting's range, and with or without its unit. */
bool value_parse_amount(const struct value *value, double *number, GError **error);
void value_print_number(GString *out, double number);
