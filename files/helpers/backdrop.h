#pragma once

#include <stdbool.h>
#include <vips/vips.h>

/* Centres an opaque picture on a blurred, dimmed copy of itself that is of this larger size. */
bool backdrop_add(VipsImage *picture, VipsImage **framed, int width, int height);
