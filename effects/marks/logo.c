#include "effects/builtin/still.h"
#include "effects/marks/marks.h"
#include "files/pictures.h"

static struct artwork *prepare(const struct artwork_request *request, GError **error)
{
    const struct layer_context *context = &request->context;
    const struct picture_request wanted = {MAX(box_width(context->area), 1),
                                           MAX(box_height(context->area), 1), PICTURE_CUT_OUT,
                                           color_pack(context->ground)};
    cairo_surface_t *logo =
        picture_decode(request->files, request->picture, &wanted, request->cancellable, error);
    return logo ? still_create_placed(&LOGO_EFFECT, logo, context) : NULL;
}

const struct effect LOGO_EFFECT = {.name = "logo", .prepare = prepare, STILL_METHODS};
