/* Finds what an SVG has that librsvg would leave out, or draw wrongly, without a word. */
#pragma once

#include <libxml/tree.h>

/* Returns a line for the owner, which also names the links of `lost_pictures`, or NULL if there is
 * nothing to say. Free it. */
char *svg_audit(xmlDoc *document, char *const *lost_pictures);
