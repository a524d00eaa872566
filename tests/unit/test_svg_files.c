/* SVG files: how they are drawn, and what is said of what is left out. */
#include "tests/support/picture_files.h"

static void svg_is_drawn_sharp_at_any_size(void **state)
{
    static const int widths[] = {3, 300, 30000};
    for (unsigned i = 0; i < G_N_ELEMENTS(widths); i++) {
        g_autofree char *text = g_strdup_printf(
            "<!--%*s--><svg xmlns='http://www.w3.org/2000/svg' "
            "width='%d' height='%d' viewBox='0 0 6 4'>"
            "<path d='M0 0h3v2H0' fill='#c85040'/><path d='M3 0h3v2H3' fill='#50a060'/>"
            "<path d='M0 2h3v2H0' fill='#6078a0'/></svg>",
            (int)i * 900, "licence", widths[i], widths[i] / 3 * 2);
        const char *path = album_write(*state, "logo.svg", text, -1);
        assert_quarters(path, (uint32_t[]){QUARTERS[0], QUARTERS[1], QUARTERS[2], GROUND});
        cairo_surface_t *picture = load(path, 600, 400, PICTURE_COVER);
        assert_in_range(pixel_distance(picture_pixel(picture, 298, 9), QUARTERS[0]), 0, 1);
        assert_in_range(pixel_distance(picture_pixel(picture, 301, 9), QUARTERS[1]), 0, 1);
        cairo_surface_destroy(picture);
    }
}

#define SVG_START                                                                                  \
    "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' "
#define SVG_QUARTERS                                                                               \
    "<path d='M0 0h3v2H0' fill='#c85040'/><path d='M3 0h3v2H3' fill='#50a060'/>"                   \
    "<path d='M0 2h3v2H0' fill='#6078a0'/><path d='M3 2h3v2H3' fill='#e0c860'/>"

static void svgs_are_read_as_design_tools_write_them(void **state)
{
    const char *photo = save(*state, quartered(2400, 1600, false), "my photo.png[compression=0]");
    g_autoptr(GString) bytes = bytes_of(photo);
    g_autofree char *encoded = g_base64_encode((guchar *)bytes->str, bytes->len);
    VipsImage *turned = quartered(300, 200, false);
    APPLY(vips_rot270, turned);
    APPLY(vips_copy, turned);
    vips_image_set_int(turned, VIPS_META_ORIENTATION, 6);
    save(*state, turned, "turned.webp");
    char *texts[] = {
        g_strdup(SVG_START "viewBox='0 0 300 200'><image href='turned.webp'/></svg>"),
        g_strdup_printf("<!DOCTYPE svg [<!ENTITY a '%9000s'><!ENTITY box '0 0 6 4'>]>" SVG_START
                        "viewBox='&box;'>" SVG_QUARTERS "</svg>",
                        ""),
        g_strdup(SVG_START "xmlns:x='ns_extend;' viewBox='0 0 6 4'><x:a/>" SVG_QUARTERS "</svg>"),
        g_strdup(SVG_START "viewBox='0 0 .6 .4'><g transform='scale(.1)'>" SVG_QUARTERS
                           "</g></svg>"),
        g_strdup(SVG_START "viewBox='0 0 6 4'><image width='6' height='4' "
                           "xlink:href='my%20photo.png'/></svg>"),
        g_strdup_printf(SVG_START "viewBox='0 0 6 4'><image width='6' height='4' "
                                  "xlink:href='data:img/jpg;base64,%s'/></svg>",
                        encoded),
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(texts); i++) {
        assert_quarters(album_write(*state, "a.svg", texts[i], -1), QUARTERS);
        g_free(texts[i]);
    }
    gsize length;
    g_autofree char *wide = g_convert(SVG_START "viewBox='0 0 6 4'>" SVG_QUARTERS "</svg>", -1,
                                      "UTF-16", "UTF-8", NULL, &length, NULL);
    assert_quarters(album_write(*state, "wide.svg", wide, (gssize)length), QUARTERS);
}

static void what_an_svg_loses_is_named(void **state)
{
    static const char *const CASES[][2] = {
        {"<text><textPath href='#a'>Sale</textPath></text>", "text on a path"},
        {"<text x='1 2 3'>Sale</text>", "letters that are placed one by one"},
        {"<style>a { fill: var(--red) }</style>", "CSS variables"},
        {"<g transform-origin='center'/>", "transform-origin"},
        {"<text font-family='Nonesuch Pro, serif'>Sale</text>", "the font \"Nonesuch Pro\""},
        {"<image href='../../etc/hostname'/>", "not beside it or below"},
        {"<text style='font: italic 5px Nonesuch'>Sale</text>", "the font \"Nonesuch\""},
        {"<path fill='oklch(70% 0.15 150)'/>", "not sRGB"},
        {"<image href='data:image/png;base64,AAAA'/>", "an embedded picture"},
        {"<text alignment-baseline='middle'>Sale</text>", "alignment-baseline"},
        {"<text style='text-orientation: upright'>Sale</text>", "text-orientation"},
        {"<foreignObject><p>Sale</p></foreignObject>", "embedded HTML"},
        {"<text style='inline-size:3px'>Big sale</text>", "flowed text"},
        {"<text style='white-space:pre'>Big\nsale</text>", "line breaks"},
        {"<style>@media screen { a { fill: red } }</style>", "media queries"},
        {"<text style='inline-size:3px;white-space:pre'><tspan>Big</tspan>\n<tspan/></text>", NULL},
        {"<style>@media (prefers-color-scheme: dark) { a { fill: red } }</style>", NULL},
        {"<switch><foreignObject><p/></foreignObject><g/></switch>", NULL},
        {"<text x='1' font-family='serif' transform-origin='0 0'>Sale</text>", NULL},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text =
            g_strdup_printf(SVG_START "viewBox='0 0 6 4'>%s</svg>", CASES[i][0]);
        g_autofree char *remark = remark_on(album_write(*state, "a.svg", text, -1));
        if (CASES[i][1] ? !remark || !strstr(remark, CASES[i][1]) : remark != NULL)
            fail_msg("%s: %s", CASES[i][0], remark ?: "nothing is named");
    }
}

int main(void)
{
    if (VIPS_INIT("test"))
        return 1;
    const struct CMUnitTest tests[] = {
        album_test(svg_is_drawn_sharp_at_any_size),
        album_test(svgs_are_read_as_design_tools_write_them),
        album_test(what_an_svg_loses_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
