/* The one function of vitrine-pictures.so, which keeps libvips and its hundred libraries out of
 * the program until a picture is needed. */
#pragma once

#include "effects/picture/picture.h"

#define DECODE_MODULE "vitrine-pictures.so"
#define DECODE_SYMBOL "vitrine_decode"

#define PICTURE_ERROR g_quark_from_static_string("vitrine-picture-error")
enum picture_error {
    PICTURE_ERROR_NO_DECODER,
    PICTURE_ERROR_NOT_A_PICTURE,
    PICTURE_ERROR_TOO_LARGE,
    PICTURE_ERROR_DAMAGED,
    PICTURE_ERROR_NONE_IN_FOLDER,
};

/* Reads an open regular file: without a request, only its header. Errors don't name the file.
 * One call at a time. */
typedef bool decode_function(int fd, const struct picture_request *request,
                             cairo_surface_t **picture, GError **error);

decode_function vitrine_decode;
