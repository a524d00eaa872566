/* The pictures in an SVG. librsvg goes by their stated type, lacks some formats, and ignores their
 * orientation and profile, so each is read as any other picture is, and put back as a plain one. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>

/* For the SVG at `path`. Returns the links of those that are left out. Free them. */
GStrv svg_replace_pictures(xmlDoc *document, const char *path);
