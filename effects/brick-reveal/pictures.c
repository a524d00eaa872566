#include "effects/brick-reveal/pictures.h"

#include "effects/brick-reveal/art/lake.h"
#include "effects/picture/picture.h"

static const float TILE_SHARE = 0.8f;
/* A thinner picture is set on a tile of this shape, so that its cells can still be seen. */
enum { THINNEST_TILE = 8 };

static cairo_surface_t *load_own_shape(struct picture_request *wanted, struct findings *findings,
                                       GError **error)
{
    wanted->fit = PICTURE_OWN_SHAPE;
    cairo_surface_t *picture = picture_load(wanted, findings, error);
    if (!picture)
        return NULL;
    int width = cairo_image_surface_get_width(picture);
    int height = cairo_image_surface_get_height(picture);
    int least = MAX(width, height) / THINNEST_TILE;
    if (MIN(width, height) >= least)
        return picture;
    cairo_surface_destroy(picture);
    wanted->fit = PICTURE_CONTAIN;
    wanted->width = CLAMP(least, width, wanted->width);
    wanted->height = CLAMP(least, height, wanted->height);
    return picture_load(wanted, findings, error);
}

static cairo_surface_t *plain_picture(const struct card_request *request, GError **error)
{
    const struct brick_settings *settings = request->settings;
    float share = settings->tile == TILE_SCREEN ? 1 : TILE_SHARE;
    struct picture_request wanted = {
        .path = settings->picture,
        .turn = request->turn,
        .width = MAX(roundf(request->width * share), 1),
        .height = MAX(roundf(request->height * share), 1),
        .fit = settings->fit == FIT_COVER ? PICTURE_COVER : PICTURE_CONTAIN,
        .ground = settings->ground,
    };
    if (settings->picture && (settings->tile == TILE_PICTURE || settings->tile == TILE_AUTO))
        return load_own_shape(&wanted, request->findings, error);
    if (settings->tile != TILE_SCREEN)
        wanted.width = wanted.height = MIN(wanted.width, wanted.height);
    return settings->picture ? picture_load(&wanted, request->findings, error)
                             : lake_paint(wanted.width, wanted.height);
}

bool pictures_prepare(struct image pictures[STYLE_COUNT], const struct card_request *request,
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
        if (style != STYLE_PLAIN && !pictures[style].pixels)
            pictures[style].pixels = MAKERS[style](plain);
    }
    return true;
}
