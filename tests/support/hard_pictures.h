/* Small files that are costly to decode. */
#pragma once

#include <glib.h>

/* An SVG whose filters take many minutes to draw at any size. Free it. */
char *slow_svg(void);
/* An SVG whose filter embeds a flat picture of this side, which takes 7 bytes a pixel to draw. Free
 * it. */
char *hungry_svg(int side);
/* A 4 by 3 SVG of one colour. */
#define FLAT_SVG(color)                                                                            \
    "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"4\" height=\"3\"><rect width=\"4\" "        \
    "height=\"3\" fill=\"" color "\"/></svg>"
