/* From a picture file to pixels. Errors don't name the file. */
#pragma once

#include <stdbool.h>

#include "files/helpers/picture_loader.h"
#include "files/picture_request.h"
#include "files/protocol.h"

bool decode_start(void);
/* Ends its threads, and so frees the fonts that an SVG has left with them. */
void decode_stop(void);
/* PIXELS_TYPE, floating. Without a request it is VERDICT_TYPE, from the header or the `whole` file.
 */
GVariant *decode_file(const char *path, const struct picture_request *request, bool whole,
                      GError **error);
/* Any but an SVG or a PDF, upright and in sRGB, and shrunk if need be; or NULL. */
VipsImage *decode_raster(int fd, int longest_side, struct picture_size *own_size);
