#include "effects/brick-reveal/pictures.h"

#include "effects/brick-reveal/art/lake.h"
#include "files/pictures.h"

static const float TILE_SHARE = 0.8f;

static cairo_surface_t *plain_picture(const struct artwork_request *request, GError **error)
{
    const struct brick_settings *settings = request->settings;
    float share = settings->tile == TILE_SCREEN ? 1 : TILE_SHARE;
    struct picture_request wanted = {
        .width = MAX(roundf(request->width * share), 1),
        .height = MAX(roundf(request->height * share), 1),
        .fit = settings->fit == FIT_COVER ? PICTURE_COVER : PICTURE_CONTAIN,
        .ground = color_pack(settings->ground),
    };
    if (request->picture && (settings->tile == TILE_PICTURE || settings->tile == TILE_AUTO))
        wanted.fit = PICTURE_OWN_SHAPE;
    else if (settings->tile != TILE_SCREEN)
        wanted.width = wanted.height = MIN(wanted.width, wanted.height);
    if (!request->picture)
        return lake_paint(wanted.width, wanted.height);
    return picture_decode(request->files, request->picture, &wanted, request->cancellable, error);
}

bool pictures_prepare(struct image pictures[STYLE_COUNT], const struct artwork_request *request,
                      GError **error)
{
    static cairo_surface_t *(*const MAKERS[])(cairo_surface_t *) = {
        [STYLE_BRICKS] = bricks_make, [STYLE_BLOCKS] = blocks_make, [STYLE_TOON] = toon_make};
    const struct brick_settings *settings = request->settings;
    cairo_surface_t *plain = plain_picture(request, error);
    if (!plain)
        return false;
    pictures[STYLE_PLAIN].pixels = plain;
    for (int i = 0; i < (request->reduced_motion ? 1 : settings->styles.count); i++) {
        enum style style = settings->styles.items[i];
        if (g_cancellable_set_error_if_cancelled(request->cancellable, error))
            return false;
        if (style != STYLE_PLAIN && !pictures[style].pixels)
            pictures[style].pixels = MAKERS[style](plain);
    }
    return true;
}
