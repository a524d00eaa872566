#include "scene/region.h"

/* Each box costs a pass over the layers, which is worth this many pixels. */
static const double PIXELS_OF_A_PASS = 4096;

static double cost_of_joining(struct box a, struct box b)
{
    return box_area(box_union(a, b)) - box_area(a) - box_area(b);
}

void region_add(struct region *region, struct box box)
{
    if (box_is_empty(box))
        return;
    while (region->count > 0) {
        struct box *nearest = region->boxes;
        for (int i = 1; i < region->count; i++)
            if (cost_of_joining(region->boxes[i], box) < cost_of_joining(*nearest, box))
                nearest = &region->boxes[i];
        if (region->count < REGION_BOXES && cost_of_joining(*nearest, box) > PIXELS_OF_A_PASS)
            break;
        box = box_union(*nearest, box);
        *nearest = region->boxes[--region->count];
    }
    region->boxes[region->count++] = box;
}

struct box region_bounds(const struct region *region)
{
    struct box bounds = {0};
    for (int i = 0; i < region->count; i++)
        bounds = box_union(bounds, region->boxes[i]);
    return bounds;
}
