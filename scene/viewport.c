#include "scene/viewport.h"

#include <glib.h>

struct viewport viewport_plan(struct size panel, int rotation, double margin, int longest_side)
{
    double scale = MIN((double)longest_side / MAX(panel.width, panel.height), 1);
    struct size canvas = {MAX(lround(panel.width * scale), 1),
                          MAX(lround(panel.height * scale), 1)};
    int left = lround(canvas.width * margin / 100), top = lround(canvas.height * margin / 100);
    int right = MAX(canvas.width - left, left + 1), bottom = MAX(canvas.height - top, top + 1);

    const struct matrix turns[] = {
        {{{1, 0, left}, {0, 1, top}, {0, 0, 1}}},
        {{{0, -1, right}, {1, 0, top}, {0, 0, 1}}},
        {{{-1, 0, right}, {0, -1, bottom}, {0, 0, 1}}},
        {{{0, 1, left}, {-1, 0, bottom}, {0, 0, 1}}},
    };
    struct size card = {right - left, bottom - top};
    if (rotation % 180)
        card = (struct size){card.height, card.width};
    return (struct viewport){panel, canvas, card, turns[rotation / 90]};
}

struct point viewport_card_point(const struct viewport *viewport, struct point place)
{
    struct point on_canvas = {place.x * viewport->canvas.width, place.y * viewport->canvas.height};
    return matrix_apply(matrix_invert(viewport->card_to_canvas), on_canvas);
}

struct matrix viewport_place(const struct viewport *viewport, struct size card)
{
    struct size room = viewport->card;
    float scale = MIN((float)room.width / card.width, (float)room.height / card.height);
    return matrix_chain(matrix_placing((room.width - card.width * scale) / 2,
                                       (room.height - card.height * scale) / 2, scale, scale),
                        viewport->card_to_canvas);
}
