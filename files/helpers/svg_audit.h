/* Finds what an SVG has that librsvg would leave out, or draw wrongly, without a word. */
#pragma once

#include <libxml/tree.h>

/* Replaces its pictures on the way. Returns a line for the owner, or NULL if there is nothing. Free
 * it. */
char *svg_adapt_and_audit(xmlDoc *document, const char *path);
/* In the document's order, or NULL after the last. */
xmlNode *svg_next_element(xmlNode *node);
