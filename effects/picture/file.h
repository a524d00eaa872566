/* One picture file, through the decoder's module. Errors name the file. */
#pragma once

#include "effects/picture/module/decode.h"

/* Reads `path`, whatever the request's own is. */
cairo_surface_t *picture_file_load(const char *path, const struct picture_request *request,
                                   GError **error);
/* Decodes all of it, and keeps nothing. */
bool picture_file_verify(const char *path, GError **error);
/* Quick: goes by the header, unless the file's end looks cut off. */
bool picture_file_glance(const char *path, GError **error);

/* Puts the path before the error's message, on one line and in UTF-8 whatever it holds. */
void picture_blame(const char *path, GError **error);
