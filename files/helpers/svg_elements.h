/* The walk over an SVG's elements. */
#pragma once

#include <libxml/tree.h>

/* In the document's order, or NULL after the last. */
static inline xmlNode *svg_next_element(xmlNode *node)
{
    xmlNode *next = xmlFirstElementChild(node);
    for (; !next && node && node->type == XML_ELEMENT_NODE; node = node->parent)
        next = xmlNextElementSibling(node);
    return next;
}
