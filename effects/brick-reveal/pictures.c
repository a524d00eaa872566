#include "effects/brick-reveal/pictures.h"

#include "effects/brick-reveal/art/lake.h"
#include "files/pictures.h"

static cairo_surface_t *plain_picture(const struct artwork_request *request, GError **error)
{
    static const enum picture_fit FITS[] = {[FIT_AUTO] = PICTURE_BACKDROP,
                                            [FIT_COVER] = PICTURE_COVER,
                                            [FIT_CONTAIN] = PICTURE_CONTAIN};
    const struct brick_settings *settings = request->settings;
    const struct layer_context *context = &request->context;
    struct picture_request wanted = {MAX(box_width(context->area), 1),
                                     MAX(box_height(context->area), 1), FITS[settings->fit],
                                     color_pack(context->ground)};
    if (!context->edge_to_edge && request->picture && settings->tile != TILE_SQUARE)
        wanted.fit = PICTURE_OWN_SHAPE;
    else if (!context->edge_to_edge)
        wanted.width = wanted.height = MIN(wanted.width, wanted.height);
    if (!request->picture)
        return lake_paint(wanted.width, wanted.height);
    return picture_decode(request->files, request->picture, &wanted, request->cancellable, error);
}

bool pictures_prepare(struct image pictures[STYLE_COUNT], const struct artwork_request *request,
                      const struct choice_list *styles, GError **error)
{
    static cairo_surface_t *(*const MAKERS[])(cairo_surface_t *) = {
        [STYLE_BRICKS] = bricks_make, [STYLE_BLOCKS] = blocks_make, [STYLE_TOON] = toon_make};
    cairo_surface_t *plain = plain_picture(request, error);
    if (!plain)
        return false;
    pictures[STYLE_PLAIN].pixels = plain;
    for (int i = 0; i < (request->reduced_motion ? 1 : styles->count); i++) {
        enum style style = styles->items[i];
        if (g_cancellable_set_error_if_cancelled(request->cancellable, error))
            return false;
        if (style != STYLE_PLAIN && !pictures[style].pixels)
            pictures[style].pixels = MAKERS[style](plain);
    }
    return true;
}
