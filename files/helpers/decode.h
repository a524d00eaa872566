/* From a picture file to pixels, with libvips. Errors don't name the file. */
#pragma once

#include <stdbool.h>

#include "files/picture_request.h"
#include "files/protocol.h"

bool decode_start(void);
/* PIXELS_TYPE, floating. */
GVariant *decode_pixels(int fd, const struct picture_request *request, GError **error);
/* `drawn` is set for a format whose header says nothing of what it will cost. */
bool decode_header(int fd, bool *drawn, GError **error);
