#include "app/cards/layout.h"

/* Of the shorter side. */
static const double MARGIN = 0.08, LOGO_HEIGHT = 0.08, LOGO_WIDTH = 0.22, LOGO_GAP = 0.03;
static const double QR_LARGE = 0.42, QR_SMALL = 0.28, QR_ALONE = 0.62;
static const double LONE_TILE = 0.8;                         /* of each side */
static const double LINE_HEIGHT = 0.056, PICTURE_GAP = 0.06; /* of the mean side */
static const double WIDE = 1.15, STRIP = 2.6;                /* widths, in heights */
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

/* It depends on the screen alone, so that a logo holds still from card to card. */
static struct spot place_logo(struct size size, enum corner corner)
{
    bool right = corner == CORNER_TOP_RIGHT || corner == CORNER_BOTTOM_RIGHT;
    struct point focus = {right * size.width, (corner >= CORNER_BOTTOM_LEFT) * size.height};
    int side = shorter_side(size) * (size.width >= STRIP * size.height ? 3 : 2) / 2;
    return (struct spot){box_placed(share_of(side, LOGO_WIDTH), share_of(side, LOGO_HEIGHT), focus,
                                    box_grown(size_box(size), -layout_margin(size))),
                         focus};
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
    int margin = layout_margin(size);
    struct box rest = box_grown(size_box(size), -margin);
    struct box picture = layout->edge_to_edge ? size_box(size) : rest;
    bool full = request->table || request->lines + 4 * (request->qr_bytes > 0) > MANY_LINES;
    if (layout->pairing == PAIRING_BESIDE) {
        picture.right = MIN(share_of(size.width, full ? 0.42 : 0.52), share_of(size.height, 1.45));
        rest.left = picture.right + share_of(mean_side(size), PICTURE_GAP);
        layout->picture = (struct spot){picture, {picture.right, size.height / 2.0f}};
    } else if (layout->pairing == PAIRING_STACKED) {
        picture.bottom =
            share_of(size.height, (full ? 0.42 : 0.53) - (size.height < 1.3 * size.width) * 0.06);
        rest.top = picture.bottom + share_of(mean_side(size), PICTURE_GAP);
        layout->picture = (struct spot){picture, {size.width / 2.0f, picture.bottom}};
    } else {
        layout->picture = centred_in(picture);
    }
    return rest;
}

static struct point focus_of_words(enum pairing pairing, struct box area, struct size size)
{
    switch (pairing) {
    case PAIRING_BESIDE:
        return (struct point){area.left, size.height / 2.0f};
    case PAIRING_STACKED:
        return (struct point){size.width / 2.0f, area.top};
    case PAIRING_OVER:
        return (struct point){area.left, area.bottom};
    case PAIRING_NONE:
        break;
    }
    return box_centre(size_box(size));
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
    double wished = request->lines * LINE_HEIGHT * mean_side(request->size);
    int height = (int)MIN(wished + gap + length, box_height(area));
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
    if (!request->picture || (request->lines == 0 && request->qr_bytes == 0))
        return PAIRING_NONE;
    if (request->layout == LAYOUT_OVER || (request->layout == LAYOUT_AUTO && request->edge_to_edge))
        return PAIRING_OVER;
    bool tall = request->size.width < WIDE * request->size.height;
    return request->layout == LAYOUT_PICTURE_TOP || (request->layout == LAYOUT_AUTO && tall)
               ? PAIRING_STACKED
               : PAIRING_BESIDE;
}

/* With a logo it gives way on both sides, and so stays in the middle. */
static struct spot place_lone_picture(struct size size, bool edge_to_edge, struct box obstacle)
{
    if (edge_to_edge)
        return centred_in(size_box(size));
    struct point middle = box_centre(size_box(size));
    struct box area = box_placed(MAX(share_of(size.width, LONE_TILE), 1),
                                 MAX(share_of(size.height, LONE_TILE), 1), middle, size_box(size));
    area = clear_of(area, obstacle, size.width > size.height ? 1.25 : 0.8);
    struct box opposite = {size.width - area.right, size.height - area.bottom,
                           size.width - area.left, size.height - area.top};
    return (struct spot){box_is_empty(obstacle) ? area : box_intersection(area, opposite), middle};
}

/* Words under a picture keep its middle. Over one they stay at its foot, unless a code is there. */
static double bias_beside_logo(const struct layout_request *request, enum pairing pairing)
{
    if (pairing == PAIRING_OVER)
        return request->qr_bytes ? 0.5 : 1.2;
    return pairing == PAIRING_STACKED ? 0.4 : 1;
}

struct layout layout_card(const struct layout_request *request)
{
    struct size size = request->size;
    struct layout layout = {.pairing = choose_pairing(request)};
    layout.edge_to_edge = request->edge_to_edge || request->layout == LAYOUT_OVER;
    /* All is laid out with the picture on the left, and mirrored at the end if need be. */
    bool mirror = layout.pairing == PAIRING_BESIDE && request->layout != LAYOUT_AUTO
                      ? request->layout == LAYOUT_PICTURE_RIGHT
                      : request->right_to_left;
    struct box obstacle = {0};
    if (request->logo) {
        layout.logo = place_logo(size, request->logo_corner);
        obstacle = box_grown((mirror ? mirrored(layout.logo, size.width) : layout.logo).area,
                             share_of(shorter_side(size), LOGO_GAP));
    }
    if (request->picture && layout.pairing == PAIRING_NONE) {
        layout.picture = place_lone_picture(size, layout.edge_to_edge, obstacle);
        return layout;
    }
    struct box rest = request->picture ? share_with_picture(&layout, request)
                                       : box_grown(size_box(size), -layout_margin(size));
    if (!layout.edge_to_edge)
        layout.picture.area = clear_of(layout.picture.area, obstacle, 1);
    rest = clear_of(rest, obstacle, bias_beside_logo(request, layout.pairing));
    layout.words = (struct spot){rest, focus_of_words(layout.pairing, rest, size)};
    if (request->qr_bytes > 0)
        share_with_qr(&layout, request);
    if (request->lines == 0)
        layout.words = (struct spot){0};
    if (mirror) {
        layout.picture = mirrored(layout.picture, size.width);
        layout.words = mirrored(layout.words, size.width);
        layout.qr = mirrored(layout.qr, size.width);
    }
    return layout;
}
