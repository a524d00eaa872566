/* From a picture file to pixels, with libvips. Errors don't name the file. */
#pragma once

#include <stdbool.h>

#include "files/picture_request.h"
#include "files/protocol.h"

bool decode_start(void);
/* Ends its threads, and so frees the fonts that an SVG has left with them. */
void decode_stop(void);
/* PIXELS_TYPE, floating. A PDF's `page` is from 1, and 0 is its first too. */
GVariant *decode_pixels(int fd, int page, const struct picture_request *request, GError **error);
/* Returns the number of pages, or 0. `drawn` is set for a format whose header says nothing of what
 * it will cost. */
int decode_header(int fd, int page, bool *drawn, GError **error);
