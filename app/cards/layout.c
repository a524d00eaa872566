#include "app/cards/layout.h"

/* Of the shorter side. */
static const double MARGIN = 0.08, LOGO_HEIGHT = 0.08, LOGO_WIDTH = 0.22, LOGO_GAP = 0.03;
static const double QR_LARGE = 0.42, QR_SMALL = 0.28, QR_ALONE = 0.62;
static const double LONE_TILE = 0.8;                         /* of each side */
static const double LINE_HEIGHT = 0.056, PICTURE_GAP = 0.06; /* of the mean side */
static const double WIDE = 1.15, STRIP = 2.6;                /* widths, in heights */
static const double FINGER_MM = 9;
static const double NAVIGATION_FINGERS = 6; /* four controls, their gaps and the mark */
enum { MANY_LINES = 9, SHORT_QR_BYTES = 60 };

static int share_of(int length, double share)
{
    return (int)lround(length * share);
}

static int shorter_side(struct size size)
{
    return MIN(size.width, size.height);
}

static int mean_side(struct size size)
{
    return (int)sqrt((double)size.width * size.height);
}

int layout_margin(struct size size)
{
    return share_of(shorter_side(size), MARGIN);
}

int layout_finger(struct size size, double pixels_per_mm)
{
    /* Some displays give a size that is nonsense, or only their shape. */
    return (int)ceil(
        CLAMP(FINGER_MM * pixels_per_mm, shorter_side(size) / 12.0, shorter_side(size) / 4.0));
}

/* What a card's parts may use, edges included: all of the screen but a kiosk's row of controls. */
static struct box page_of(const struct layout_request *request)
{
    struct box page = size_box(request->size);
    if (request->navigation)
        page.bottom -= request->finger + layout_margin(request->size) * 3 / 2;
    return page;
}

static struct box within_margin(const struct layout_request *request)
{
    struct box area = box_grown(size_box(request->size), -layout_margin(request->size));
    area.bottom = MIN(area.bottom, page_of(request).bottom);
    return area;
}

static struct spot centred_in(struct box area)
{
    return (struct spot){area, box_centre(area)};
}

static struct spot mirrored(struct spot spot, int width)
{
    if (box_is_empty(spot.area))
        return spot;
    struct box area = {width - spot.area.right, spot.area.top, width - spot.area.left,
                       spot.area.bottom};
    return (struct spot){area, {width - spot.focus.x, spot.focus.y}};
}

/* It depends on the screen alone, so that a logo holds still from card to card. It shares the row
 * of a kiosk's controls unless that is too short. */
static void place_logo_and_navigation(struct layout *layout, const struct layout_request *request)
{
    struct size size = request->size;
    struct box area = box_grown(size_box(size), -layout_margin(size)), *row = &layout->navigation;
    if (request->navigation)
        *row = (struct box){area.left, area.bottom - request->finger, area.right, area.bottom};
    if (!request->logo)
        return;
    bool right =
        request->logo_corner == CORNER_TOP_RIGHT || request->logo_corner == CORNER_BOTTOM_RIGHT;
    struct point focus = {right * size.width,
                          (request->logo_corner >= CORNER_BOTTOM_LEFT) * size.height};
    int side = shorter_side(size) * (size.width >= STRIP * size.height ? 3 : 2) / 2;
    int width = share_of(side, LOGO_WIDTH), taken = width + share_of(side, LOGO_GAP);
    if (box_width(area) - taken < NAVIGATION_FINGERS * request->finger)
        area = within_margin(request);
    layout->logo =
        (struct spot){box_placed(width, share_of(side, LOGO_HEIGHT), focus, area), focus};
    if (box_overlaps(layout->logo.area, *row))
        *(right ? &row->right : &row->left) += right ? -taken : taken;
}

/* The larger of the two ways to cut an obstacle out of an area. `bias` favours its height. */
static struct box clear_of(struct box area, struct box obstacle, double bias)
{
    if (!box_overlaps(area, obstacle))
        return area;
    struct box shorter = area, narrower = area;
    if (box_centre(obstacle).y > box_centre(area).y)
        shorter.bottom = obstacle.top;
    else
        shorter.top = obstacle.bottom;
    if (box_centre(obstacle).x > box_centre(area).x)
        narrower.right = obstacle.left;
    else
        narrower.left = obstacle.right;
    return box_area(narrower) * bias > box_area(shorter) ? narrower : shorter;
}

/* Gives the picture its spot, and returns what is left for the words. */
static struct box share_with_picture(struct layout *layout, const struct layout_request *request)
{
    struct size size = request->size;
    struct box rest = within_margin(request), page = page_of(request);
    struct box picture = layout->edge_to_edge ? page : rest;
    bool full = request->table || request->buttons > 2 ||
                request->lines + 4 * (request->qr_bytes > 0) > MANY_LINES;
    if (layout->pairing == PAIRING_BESIDE) {
        picture.right = MIN(share_of(size.width, full ? 0.42 : 0.52), share_of(size.height, 1.45));
        rest.left = picture.right + share_of(mean_side(size), PICTURE_GAP);
        layout->picture = (struct spot){picture, {picture.right, box_centre(rest).y}};
    } else if (layout->pairing == PAIRING_STACKED) {
        picture.bottom =
            share_of(page.bottom, (full ? 0.42 : 0.53) - (size.height < 1.3 * size.width) * 0.06);
        rest.top = picture.bottom + share_of(mean_side(size), PICTURE_GAP);
        layout->picture = (struct spot){picture, {size.width / 2.0f, picture.bottom}};
    } else {
        layout->picture = centred_in(picture);
        rest.bottom = MIN(rest.bottom, page.bottom - layout_margin(size) / 2);
    }
    return rest;
}

static struct point focus_of_words(enum pairing pairing, struct box area, struct point middle)
{
    switch (pairing) {
    case PAIRING_BESIDE:
        return (struct point){area.left, middle.y};
    case PAIRING_STACKED:
        return (struct point){middle.x, area.top};
    case PAIRING_OVER:
        return (struct point){area.left, area.bottom};
    case PAIRING_NONE:
        break;
    }
    return middle;
}

static double wished_height(const struct layout_request *request)
{
    return request->lines * LINE_HEIGHT * mean_side(request->size);
}

/* The buttons go under the words, and the two are placed as one. */
static void share_with_buttons(struct layout *layout, const struct layout_request *request)
{
    struct spot *words = &layout->words;
    struct box area = words->area;
    double wished =
        wished_height(request) + (request->qr_bytes > 0) * QR_SMALL * shorter_side(request->size);
    int gap = wished > 0 ? layout_margin(request->size) * 3 / 4 : 0;
    /* A menu's heading gives way to its buttons, but prices, a code or a paragraph must be read. */
    double share = request->buttons <= 2                 ? 1
                   : request->table || request->qr_bytes ? 0.7
                   : request->lines > MANY_LINES         ? 0.5
                                                         : 0.3;
    int above = (int)MAX(
        MIN(MIN(wished + gap, share * box_height(area)), box_height(area) - request->finger), 0);
    struct button_grid *grid = &layout->grid;
    *grid = button_grid_plan((struct size){box_width(area), box_height(area) - above},
                             request->buttons, request->thumbnails, request->finger);
    struct size size = button_grid_size(grid);
    struct box both = box_placed(size.width, MIN(wished + gap + size.height, box_height(area)),
                                 words->focus, area);
    layout->first_button = MIN(request->page, grid->pages - 1) * grid->per_page;
    layout->button_count = CLAMP(request->buttons - layout->first_button, 0, grid->per_page);
    bool centred = layout->pairing == PAIRING_NONE || layout->pairing == PAIRING_STACKED;
    for (int i = 0; i < layout->button_count; i++) {
        struct box box = button_grid_box(grid, i, layout->button_count, centred);
        layout->buttons[i] = box_moved(box, both.left, both.bottom - size.height);
    }
    int top = both.bottom - size.height;
    words->area.bottom = top - MIN(gap, (top - area.top) / 4);
    words->focus.y = layout->pairing == PAIRING_STACKED ? area.top : words->area.bottom;
}

/* The code goes beside the words where there is room, and else under them. */
static void share_with_qr(struct layout *layout, const struct layout_request *request)
{
    struct spot *words = &layout->words, *qr = &layout->qr;
    struct box area = words->area;
    int side = shorter_side(request->size), margin = layout_margin(request->size);
    int room = MIN(box_width(area), box_height(area));
    bool beside = box_width(area) >= 1.35 * box_height(area),
         over = layout->pairing == PAIRING_OVER;
    double share = request->lines == 0 && !over                       ? QR_ALONE
                   : !request->picture && (beside || !request->table) ? QR_LARGE
                                                                      : QR_SMALL;
    /* A longer text makes a finer code, which needs to be larger. */
    share *= sqrt(CLAMP((double)request->qr_bytes / SHORT_QR_BYTES, 1, 4));
    share *= request->size.width >= STRIP * request->size.height ? 2 : 1;
    int longer = MAX(box_width(area), box_height(area));
    int length = MIN(share_of(side, share), request->lines > 0 ? MIN(room, longer * 2 / 5) : room);
    if (request->lines == 0 || beside) {
        int inset = request->picture || request->lines == 0 ? 0 : share_of(box_width(area), 0.04);
        qr->focus = words->focus;
        if (request->lines > 0 || over)
            qr->focus.x = area.right - inset - length / 2.0f;
        qr->area = box_placed(length, length, qr->focus, area);
        words->area.right = qr->area.left - margin;
        if (layout->pairing == PAIRING_NONE)
            words->focus.x = box_centre(words->area).x;
        return;
    }
    int gap = margin * 2 / 3;
    int height = (int)MIN(wished_height(request) + gap + length, box_height(area));
    struct box both = box_placed(box_width(area), height, words->focus, area);
    /* The words stand on the code, and have all the room above it in case they need more. */
    qr->focus = (struct point){words->focus.x, both.bottom - length};
    qr->area = box_placed(length, length, qr->focus,
                          (struct box){area.left, both.bottom - length, area.right, both.bottom});
    words->area.bottom = qr->area.top - gap;
    words->focus.y = layout->pairing == PAIRING_STACKED ? area.top : words->area.bottom;
}

static enum pairing choose_pairing(const struct layout_request *request)
{
    if (!request->picture ||
        (request->lines == 0 && request->qr_bytes == 0 && request->buttons == 0))
        return PAIRING_NONE;
    if (request->layout == LAYOUT_OVER || (request->layout == LAYOUT_AUTO && request->edge_to_edge))
        return PAIRING_OVER;
    bool tall = request->size.width < WIDE * request->size.height;
    return request->layout == LAYOUT_PICTURE_TOP || (request->layout == LAYOUT_AUTO && tall)
               ? PAIRING_STACKED
               : PAIRING_BESIDE;
}

/* With a logo it gives way on both sides, and so stays in the middle. */
static struct spot place_lone_picture(const struct layout_request *request, bool edge_to_edge,
                                      struct box obstacle)
{
    struct size size = request->size;
    if (edge_to_edge)
        return centred_in(page_of(request));
    struct point middle = box_centre(within_margin(request));
    struct box area = box_placed(MAX(share_of(size.width, LONE_TILE), 1),
                                 MAX(share_of(size.height, LONE_TILE), 1), middle, size_box(size));
    area = clear_of(box_intersection(area, within_margin(request)), obstacle,
                    size.width > size.height ? 1.25 : 0.8);
    struct box opposite = {size.width - area.right, 2 * middle.y - area.bottom,
                           size.width - area.left, 2 * middle.y - area.top};
    return (struct spot){box_is_empty(obstacle) ? area : box_intersection(area, opposite), middle};
}

/* Words under a picture keep its middle. Over one they stay at its foot, unless a code is there. */
static double bias_beside_logo(const struct layout_request *request, enum pairing pairing)
{
    if (pairing == PAIRING_OVER)
        return request->qr_bytes ? 0.5 : 1.2;
    return pairing == PAIRING_STACKED ? 0.4 : 1;
}

/* Their place follows the picture's side, and their order the script. */
static void mirror_buttons(struct layout *layout, int width, bool mirror)
{
    struct box all = {0}, *end = layout->buttons + layout->button_count;
    for (const struct box *box = layout->buttons; box < end; box++)
        all = box_union(all, *box);
    for (struct box *box = layout->buttons; box < end; box++) {
        if (mirror != layout->right_to_left)
            *box = mirrored(centred_in(*box), all.left + all.right).area;
        if (mirror)
            *box = mirrored(centred_in(*box), width).area;
    }
}

struct layout layout_card(const struct layout_request *request)
{
    struct size size = request->size;
    struct layout layout = {.pairing = choose_pairing(request),
                            .right_to_left = request->right_to_left};
    layout.edge_to_edge = request->edge_to_edge || request->layout == LAYOUT_OVER;
    /* All is laid out with the picture on the left, and mirrored at the end if need be. */
    bool mirror = layout.pairing == PAIRING_BESIDE && request->layout != LAYOUT_AUTO
                      ? request->layout == LAYOUT_PICTURE_RIGHT
                      : request->right_to_left;
    place_logo_and_navigation(&layout, request);
    struct box obstacle = {0};
    if (request->logo)
        obstacle = box_grown((mirror ? mirrored(layout.logo, size.width) : layout.logo).area,
                             share_of(shorter_side(size), LOGO_GAP));
    if (request->picture && layout.pairing == PAIRING_NONE) {
        layout.picture = place_lone_picture(request, layout.edge_to_edge, obstacle);
        return layout;
    }
    struct box rest =
        request->picture ? share_with_picture(&layout, request) : within_margin(request);
    if (!layout.edge_to_edge)
        layout.picture.area = clear_of(layout.picture.area, obstacle, 1);
    rest = clear_of(rest, obstacle, bias_beside_logo(request, layout.pairing));
    layout.words = (struct spot){
        rest, focus_of_words(layout.pairing, rest, box_centre(within_margin(request)))};
    if (request->buttons > 0)
        share_with_buttons(&layout, request);
    if (request->qr_bytes > 0)
        share_with_qr(&layout, request);
    if (request->lines == 0)
        layout.words = (struct spot){0};
    if (mirror) {
        layout.picture = mirrored(layout.picture, size.width);
        layout.words = mirrored(layout.words, size.width);
        layout.qr = mirrored(layout.qr, size.width);
    }
    mirror_buttons(&layout, size.width, mirror);
    return layout;
}
