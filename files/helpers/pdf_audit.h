/* Finds what of a PDF may not be drawn as it was meant. */
#pragma once

#include <gmodule.h>

/* A remark for the owner, or NULL. `module` is any that links Poppler, or NULL. Free it. */
char *pdf_audit(GModule *module, const void *bytes, size_t length);
