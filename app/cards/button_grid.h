/* How a card's buttons share an area, on as many pages as they need. Pure functions. */
#pragma once

#include "effects/kiosk/buttons.h"
#include "scene/viewport.h"

struct button_grid {
    struct size cell; /* never smaller than a fingertip */
    int thumbnail_height, gap;
    int columns, per_page, pages;
};

struct button_grid button_grid_plan(struct size room, int count, bool thumbnails, int finger);
/* Of a full page. */
struct size button_grid_size(const struct button_grid *grid);
/* From the top left of a full page. With `centred`, so is a last row that is short. */
struct box button_grid_box(const struct button_grid *grid, int index, int on_page, bool centred);
