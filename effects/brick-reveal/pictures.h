/* The plain picture at the tile's size, and the styles made from it. */
#pragma once

#include "effects/brick-reveal/art/styles.h"
#include "effects/brick-reveal/settings.h"
#include "effects/gl/texture.h"

/* Fills in the plain one, and those that the card will show. Some may be filled on failure. */
bool pictures_prepare(struct image pictures[STYLE_COUNT], const struct artwork_request *request,
                      const struct choice_list *styles, GError **error);
