#include "app/player/kiosk/controls.h"

/* In fingertips. */
static const double GAP = 0.25, WIDEST_MARK = 2.8;
static const float NEAR_MISS = 0.12f; /* of a control's shorter side */

static void add(struct controls *controls, struct choice choice, struct box box, enum icon icon)
{
    struct controls_view *view = &controls->view;
    controls->choices[view->count] = choice;
    view->boxes[view->count] = box;
    view->icons[view->count++] = icon;
}

/* From the side of the row on which the script starts. */
static struct box part_of(struct box row, int start, int width, bool right_to_left)
{
    row.left = right_to_left ? row.right - start - width : row.left + start;
    row.right = row.left + width;
    return row;
}

/* Each has its own place, so that none moves under a finger when another appears. */
static void add_navigation(struct controls *controls, const struct visit *visit,
                           const struct surroundings *around, const struct layout *layout)
{
    static const enum icon ICONS[] = {ICON_HOME, ICON_BACK, ICON_PREVIOUS, ICON_NEXT};
    static const enum move MOVES[] = {MOVE_HOME, MOVE_BACK, MOVE_PREVIOUS, MOVE_NEXT};
    struct box row = layout->navigation;
    int side = box_height(row), spare = MAX(box_width(row) - 4 * side, 0);
    int gap = MIN(GAP * side, spare / 3.0),
        mark = MIN(WIDEST_MARK * side, spare - 2 * gap - gap * (spare > 2 * side));
    const int starts[] = {0, side + gap, box_width(row) - 2 * side - mark, box_width(row) - side};
    for (size_t i = 0; i < G_N_ELEMENTS(MOVES); i++) {
        struct choice choice = visit_choose(visit, around, MOVES[i], NULL);
        if (choice.to.card)
            add(controls, choice, part_of(row, starts[i], side, layout->right_to_left), ICONS[i]);
    }
    controls->view.mark = part_of(row, starts[2] + side, mark, layout->right_to_left);
    controls->view.places = visit_place(visit, around, &controls->view.place);
}

void controls_init(struct controls *controls, const struct visit *visit,
                   const struct surroundings *around, const struct layout *layout,
                   const struct card_content *content)
{
    *controls = (struct controls){
        .view = {.right_to_left = layout->right_to_left, .pressed = -1, .focused = -1}};
    for (int i = 0; i < content->button_count; i++)
        add(controls, visit_choose(visit, around, MOVE_OPEN, content->buttons[i].card),
            layout->buttons[i], ICON_NONE);
    if (!box_is_empty(layout->navigation))
        add_navigation(controls, visit, around, layout);
}

int controls_at(const struct controls *controls, struct point position)
{
    for (int near = 0; near <= 1; near++) {
        for (int i = 0; i < controls->view.count; i++) {
            struct box box = controls->view.boxes[i];
            box = box_grown(box, near * NEAR_MISS * MIN(box_width(box), box_height(box)));
            if (box_overlaps(box, box_around(position, 0.5f)))
                return i;
        }
    }
    return -1;
}

int controls_find(const struct controls *controls, enum move move, const struct card_config *card)
{
    for (int i = 0; i < controls->view.count; i++)
        if (controls->choices[i].move == move &&
            (move != MOVE_OPEN || controls->choices[i].to.card == card))
            return i;
    return -1;
}

int controls_first(const struct controls *controls)
{
    int back = controls_find(controls, MOVE_BACK, NULL),
        next = controls_find(controls, MOVE_NEXT, NULL);
    if (controls->view.count == 0 || controls->view.icons[0] == ICON_NONE)
        return controls->view.count > 0 ? 0 : -1;
    return next >= 0 ? next : MAX(back, 0);
}

int controls_beside(const struct controls *controls, int from, enum key key)
{
    bool level = key == PRESSED_LEFT || key == PRESSED_RIGHT;
    float sign = key == PRESSED_LEFT || key == PRESSED_UP ? -1 : 1, least = INFINITY;
    struct point here = box_centre(controls->view.boxes[from]);
    int best = from;
    for (int i = 0; i < controls->view.count; i++) {
        struct point there = box_centre(controls->view.boxes[i]);
        float along = sign * (level ? there.x - here.x : there.y - here.y);
        float aside = fabsf(level ? there.y - here.y : there.x - here.x);
        /* Controls stand in rows: left and right keep to one, and up and down go to the next. */
        float cost = 100 * along + aside;
        if (along > 1 && (!level || aside < 1) && cost < least) {
            best = i;
            least = cost;
        }
    }
    /* Past a row's end comes the next row, so that a remote with two keys reaches everything. */
    int onwards = from + (sign > 0 ? 1 : -1) * (controls->view.right_to_left ? -1 : 1);
    return best == from && level && onwards >= 0 && onwards < controls->view.count ? onwards : best;
}
