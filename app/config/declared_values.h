/* The [values] section, whose keys are the owner's own. */
#pragma once

#include "app/config/document.h"

/* `section` may be NULL. */
void declared_values_read(struct config *config, const struct section *section);
void declared_values_print(GString *out, const struct config *config);
/* Any bytes as the text of a value, or NULL if they can't be one. Free it. */
char *declared_values_tidy(const char *bytes, GError **error);
/* Their names in order. Free the array alone. */
const char **declared_values_names(const struct config *config);
