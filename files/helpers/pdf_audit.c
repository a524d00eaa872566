#include "files/helpers/pdf_audit.h"

#include <poppler.h>

#include "base/unicode.h"

static void *find_function(GModule *module, const char *name)
{
    void *function = NULL;
    g_module_symbol(module, name, &function);
    return function;
}

/* Linking Poppler would have every picture wait for it to load. */
#define POPPLER(name) ((__typeof__(&poppler_##name))find_function(module, "poppler_" #name))

/* A Latin font that isn't embedded has a stand-in on every machine. A CID font may have none. */
static const char *find_lost_font(GModule *module, PopplerFontsIter *font)
{
    do {
        if (POPPLER(fonts_iter_get_font_type)(font) >= POPPLER_FONT_TYPE_CID_TYPE0 &&
            !POPPLER(fonts_iter_is_embedded)(font))
            return POPPLER(fonts_iter_get_name)(font) ?: "";
    } while (POPPLER(fonts_iter_next)(font));
    return NULL;
}

char *pdf_audit(GModule *module, const void *bytes, size_t length)
{
    g_autoptr(GBytes) file = g_bytes_new_static(bytes, length);
    PopplerDocument *document = module ? POPPLER(document_new_from_bytes)(file, NULL, NULL) : NULL;
    if (!document)
        return NULL;
    PopplerFontInfo *scanner = POPPLER(font_info_new)(document);
    PopplerFontsIter *fonts = NULL;
    POPPLER(font_info_scan)(scanner, POPPLER(document_get_n_pages)(document), &fonts);
    const char *lost = fonts ? find_lost_font(module, fonts) : NULL;
    g_autofree char *name = lost ? unicode_printable(lost) : NULL;
    if (fonts)
        POPPLER(fonts_iter_free)(fonts);
    g_object_unref(scanner);
    g_object_unref(document);
    return name ? g_strdup_printf("its font \"%s\" is not embedded, so its letters may be wrong or "
                                  "missing. Export the PDF with its fonts",
                                  name)
                : NULL;
}
