#pragma once

#include <stdbool.h>
#include <vips/vips.h>

typedef VipsImage Image; /* for g_autoptr */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, g_object_unref)

/* Centres an opaque picture on a blurred, dimmed copy of itself that is of this larger size. */
bool backdrop_add(VipsImage *picture, VipsImage **framed, int width, int height);
