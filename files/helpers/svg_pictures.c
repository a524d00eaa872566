#include "files/helpers/svg_pictures.h"

#include <sys/mman.h>
#include <unistd.h>

#include "files/helpers/decode.h"
#include "files/helpers/helper.h"
#include "files/helpers/svg_elements.h"

enum { LONGEST_SIDE = 3840 };

static int open_embedded(const char *link)
{
    const char *data = strstr(link, ";base64,");
    g_autofree char *unescaped =
        data ? g_uri_unescape_string(data + strlen(";base64,"), NULL) : NULL;
    gsize length = 0;
    g_autofree guchar *bytes = unescaped ? g_base64_decode(unescaped, &length) : NULL;
    int fd = memfd_create("picture", MFD_CLOEXEC);
    if (fd >= 0 && write(fd, bytes, length) != (ssize_t)length) {
        close(fd);
        return -1;
    }
    return fd;
}

/* Only beside the SVG or below, as librsvg has it. */
static int open_linked(const char *link, const char *svg)
{
    g_autofree char *parent = g_path_get_dirname(svg), *folder = realpath(parent, NULL);
    g_autofree char *typed = g_uri_unescape_string(
        link + (g_str_has_prefix(link, "file://") ? strlen("file://") : 0), NULL);
    g_autofree char *path = folder ? g_canonicalize_filename(typed ?: link, folder) : NULL,
                    *real = path ? realpath(path, NULL) : NULL;
    return real && g_str_has_prefix(real, folder) && real[strlen(folder)] == '/'
               ? helper_open(real, NULL)
               : -1;
}

/* NULL if it can't be encoded. */
static char *link_to(VipsImage *image)
{
    g_autofree void *bytes = NULL;
    size_t length;
    /* A photograph would take several times the memory as a PNG. */
    bool lossy = !vips_image_hasalpha(image) && VIPS_IMAGE_N_PELS(image) > 1 << 21;
    if (vips_image_write_to_buffer(image, lossy ? ".jpg[Q=95,strip]" : ".png[compression=1,strip]",
                                   &bytes, &length, NULL))
        return NULL;
    g_autofree char *encoded = g_base64_encode(bytes, length);
    return g_strconcat("data:image/", lossy ? "jpeg" : "png", ";base64,", encoded, NULL);
}

static void keep_size(xmlNode *image, struct picture_size size)
{
    if (xmlHasProp(image, BAD_CAST "width") || xmlHasProp(image, BAD_CAST "height"))
        return;
    g_autofree char *width = g_strdup_printf("%d", size.width),
                    *height = g_strdup_printf("%d", size.height);
    xmlSetProp(image, BAD_CAST "width", BAD_CAST width);
    xmlSetProp(image, BAD_CAST "height", BAD_CAST height);
}

struct replacement {
    struct picture_size size;
    char link[]; /* empty if there is none */
};

static struct replacement *make_replacement(int fd)
{
    struct picture_size size = {0};
    g_autoptr(Image) pixels = decode_raster(fd, LONGEST_SIDE, &size);
    g_autofree char *link = (pixels ? link_to(pixels) : NULL) ?: g_strdup("");
    struct replacement *replacement = g_malloc(sizeof *replacement + strlen(link) + 1);
    replacement->size = size;
    memcpy(replacement->link, link, strlen(link) + 1);
    return replacement;
}

/* False if it is left out. `made` keeps what has been decoded, by link. */
static bool replace(xmlNode *image, const char *path, GHashTable *made, char **link)
{
    xmlAttr *href = xmlHasProp(image, BAD_CAST "href");
    xmlChar *written = href ? xmlNodeGetContent((xmlNode *)href) : NULL;
    *link = g_strstrip(g_strdup((char *)written ?: ""));
    xmlFree(written);
    bool embedded = g_str_has_prefix(*link, "data:");
    if (!href || !**link || g_str_has_prefix(*link, "data:image/svg"))
        return true;
    struct replacement *plain = g_hash_table_lookup(made, *link);
    if (!plain) {
        int fd = embedded ? open_embedded(*link) : open_linked(*link, path);
        if (fd < 0)
            return false;
        g_hash_table_insert(made, g_strdup(*link), plain = make_replacement(fd));
        close(fd);
    }
    if (*plain->link) {
        xmlSetNsProp(image, href->ns, href->name, BAD_CAST plain->link);
        keep_size(image, plain->size);
    }
    return *plain->link || (!embedded && g_str_has_suffix(*link, ".svg"));
}

GStrv svg_replace_pictures(xmlDoc *document, const char *path)
{
    g_autoptr(GHashTable) made = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GStrvBuilder) lost = g_strv_builder_new();
    for (xmlNode *node = xmlDocGetRootElement(document); node; node = svg_next_element(node)) {
        g_autofree char *link = NULL;
        if (xmlStrEqual(node->name, BAD_CAST "image") && !replace(node, path, made, &link))
            g_strv_builder_add(lost, link);
    }
    return g_strv_builder_end(lost);
}
