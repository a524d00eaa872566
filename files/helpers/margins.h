/* The empty margins that design tools leave round a logo. */
#pragma once

#include "files/helpers/picture_loader.h"

/* What lies within clear or white margins, as large as fits the frame. NULL if libvips fails. */
VipsImage *margins_remove(VipsImage *image, struct picture_size frame);
