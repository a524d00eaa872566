/* The pictures in an SVG. librsvg goes by their stated type, lacks some formats, and ignores their
 * orientation and profile, so each is read as any other picture is, and put back as a plain one. */
#pragma once

#include <glib.h>
#include <libxml/tree.h>
#include <stdbool.h>

/* For an <image> of the SVG at `path`. False, with the link as it was written, if it is left out.
 * `made` keeps what has been decoded, by link; it frees its keys and values with g_free. */
bool svg_replace_picture(xmlNode *image, const char *path, GHashTable *made, char **link);
