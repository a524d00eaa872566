#include <errno.h>
#include <qrencode.h>

#include "effects/builtin/still.h"
#include "effects/marks/marks.h"

/* In modules, as ISO/IEC 18004 asks. */
enum { QUIET_ZONE = 4 };
enum { SMALLEST_MODULE = 3 };

static QRcode *encode(const struct artwork_request *request)
{
    return QRcode_encodeString(request->settings, 0, QR_ECLEVEL_M, QR_MODE_8, true);
}

static int module_pixels(const QRcode *code, const struct layer_context *context)
{
    return MIN(box_width(context->area), box_height(context->area)) /
           (code->width + 2 * QUIET_ZONE);
}

static void check(const struct artwork_request *request, struct findings *findings)
{
    QRcode *code = encode(request);
    if (code && module_pixels(code, &request->context) < SMALLEST_MODULE)
        findings_report(findings, SEVERITY_WARNING, "qr",
                        "at %dx%d the QR code is too fine to scan easily; use a shorter text",
                        request->width, request->height);
    QRcode_free(code);
}

static struct artwork *prepare(const struct artwork_request *request, GError **error)
{
    if (!*(const char *)request->settings)
        return still_create(&QR_EFFECT, NULL, (struct point){0, 0}, NULL, (struct point){0, 0});
    QRcode *code = encode(request);
    int module = code ? module_pixels(code, &request->context) : 0;
    if (module == 0) {
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "can't make its QR code: %s",
                    code ? "the screen is too small for so long a text" : g_strerror(errno));
        QRcode_free(code);
        return NULL;
    }
    int side = (code->width + 2 * QUIET_ZONE) * module;
    cairo_t *cairo = still_begin_painting(side, side);
    still_round_rectangle(cairo, (struct box){0, 0, side, side}, 1.5 * module);
    cairo_set_source_rgb(cairo, 1, 1, 1);
    cairo_fill(cairo);
    for (int i = 0; i < code->width * code->width; i++) {
        int column = QUIET_ZONE + i % code->width, row = QUIET_ZONE + i / code->width;
        if (code->data[i] & 1)
            cairo_rectangle(cairo, column * module, row * module, module, module);
    }
    cairo_set_source_rgb(cairo, 0.06, 0.06, 0.08);
    cairo_fill(cairo);
    QRcode_free(code);
    return still_create_placed(&QR_EFFECT, still_end_painting(cairo), &request->context);
}

const struct effect QR_EFFECT = {.name = "qr", .check = check, .prepare = prepare, STILL_METHODS};
