/* Every kind of picture file, made here by libvips's savers and read back as a card reads it. */
#include <unistd.h>
#include <vips/vips.h>

#include "files/pictures.h"
#include "tests/support/pictures.h"

enum { GROUND = 0x204060, TOLERANCE = 8 };

/* In reading order. Printable, so that they survive CMYK. */
static const uint32_t quarters[] = {0xc85040, 0x50a060, 0x6078a0, 0xe0c860};
static const uint32_t greys[] = {0x767676, 0x909090, 0x777777, 0xc8c8c8};

/* The result takes the place of the image it was made from. */
#define APPLY(operation, image, ...)                                                               \
    do {                                                                                           \
        VipsImage *made;                                                                           \
        assert_int_equal(operation(image, &made, ##__VA_ARGS__, NULL), 0);                         \
        g_object_unref(image);                                                                     \
        (image) = made;                                                                            \
    } while (0)

static VipsImage *quartered(int width, int height, bool last_is_clear)
{
    uint8_t bytes[16], *next = bytes;
    for (int i = 0; i < 4; i++) {
        for (int shift = 16; shift >= 0; shift -= 8)
            *next++ = (uint8_t)(quarters[i] >> shift);
        if (last_is_clear)
            *next++ = i < 3 ? 255 : 0;
    }
    VipsImage *image = vips_image_new_from_memory_copy(bytes, (size_t)(next - bytes), 2, 2,
                                                       3 + last_is_clear, VIPS_FORMAT_UCHAR);
    APPLY(vips_zoom, image, width / 2, height / 2);
    APPLY(vips_copy, image, "interpretation", VIPS_INTERPRETATION_sRGB);
    return image;
}

/* Takes the image. `name` may end in a saver's [options]. */
static const char *save(struct album *album, VipsImage *image, const char *name)
{
    int failed = vips_image_write_to_file(image, album_path(album, name), NULL);
    g_object_unref(image);
    if (failed && strstr(vips_error_buffer(), "Unsupported")) {
        print_message("%s: libheif has no encoder installed to make this with\n", name);
        skip();
    }
    assert_int_equal(failed, 0);
    g_autofree char *file = g_strndup(name, strcspn(name, "["));
    return album_path(album, file);
}

static GString *bytes_of(const char *path)
{
    g_autofree char *bytes = NULL;
    gsize length;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    return g_string_new_len(bytes, (gssize)length);
}

static char *find(GString *bytes, const char *mark)
{
    char *found = memmem(bytes->str, bytes->len, mark, strlen(mark));
    assert_non_null(found);
    return found;
}

static const char *write_bytes(struct album *album, const char *name, const GString *bytes)
{
    return album_write(album, name, bytes->str, (gssize)bytes->len);
}

static cairo_surface_t *decode(const char *path, struct picture_request request, GError **error)
{
    g_autoptr(Files) files = files_create(NULL);
    g_autoptr(GArray) listing = files_list(files, path, NULL, error);
    return listing ? picture_decode(files, (struct file *)listing->data, &request, NULL, error)
                   : NULL;
}

static cairo_surface_t *load(const char *path, int width, int height, enum picture_fit fit)
{
    g_autoptr(GError) error = NULL;
    cairo_surface_t *picture =
        decode(path, (struct picture_request){width, height, fit, GROUND}, &error);
    assert_string_equal(error ? error->message : "", "");
    return picture;
}

static void assert_quarters(const char *path, const uint32_t expected[4])
{
    cairo_surface_t *picture = load(path, 90, 90, PICTURE_OWN_SHAPE);
    assert_int_equal(cairo_image_surface_get_width(picture), 90);
    assert_int_equal(cairo_image_surface_get_height(picture), 60);
    for (int i = 0; i < 4; i++) {
        uint32_t found = picture_pixel(picture, 22 + i % 2 * 45, 15 + i / 2 * 30);
        if (pixel_distance(found, expected[i]) > TOLERANCE)
            fail_msg("%s: quarter %d is %06x, not %06x", path, i, found, expected[i]);
    }
    cairo_surface_destroy(picture);
}

static void assert_refused(const char *path, const char *cause)
{
    g_autoptr(GError) error = NULL;
    if (decode(path, (struct picture_request){.width = 90, .height = 90}, &error))
        fail_msg("%s was shown", path);
    g_autoptr(Files) files = files_create(NULL);
    g_autoptr(GArray) listing = files_list(files, path, NULL, NULL);
    assert_true(!listing || (pictures_check(files, listing, true, NULL, NULL) &&
                             picture_is_bad(files, (struct file *)listing->data, NULL)));
    if (!strstr(error->message, cause) || !strstr(error->message, path))
        fail_msg("\"%s\" lacks \"%s\" or the path", error->message, cause);
}

static void assert_half_is_refused(struct album *album, const char *name)
{
    VipsImage *image;
    assert_int_equal(vips_gaussnoise(&image, 160, 160, "seed", 1, NULL), 0);
    APPLY(vips_cast_uchar, image);
    const char *path = save(album, image, name);
    album_halve(path);
    assert_refused(path, "partly copied");
}

static const char *const common_kinds[] = {"a.jpg",
                                           "b.jpg[interlace]",
                                           "a.png",
                                           "b.png[interlace]",
                                           "c.png[palette]",
                                           "a.webp",
                                           "b.webp[lossless]",
                                           "a.gif",
                                           "a.tif",
                                           "b.tif[tile,compression=jpeg]",
                                           "c.tif[compression=lzw]"};

static void common_formats_keep_their_colours(void **state)
{
    for (unsigned i = 0; i < G_N_ELEMENTS(common_kinds); i++)
        assert_quarters(save(*state, quartered(300, 200, false), common_kinds[i]), quarters);
}

static void heic_is_read_only_when_whole(void **state)
{
    assert_quarters(save(*state, quartered(300, 200, false), "a.heic"), quarters);
    assert_half_is_refused(*state, "half.heic");
}

static void avif_is_read_only_when_whole(void **state)
{
    assert_quarters(save(*state, quartered(300, 200, false), "a.avif[effort=0]"), quarters);
    assert_half_is_refused(*state, "half.avif[effort=0]");
}

static void all_eight_orientations_come_out_upright(void **state)
{
    /* What makes each EXIF orientation: a mirror, then quarter turns clockwise. */
    static const int turns[] = {0, 0, 2, 2, 3, 3, 1, 1}, mirrors[] = {0, 1, 0, 1, 1, 0, 1, 0};
    static const char *const names[] = {"a.jpg", "a.png", "a.webp", "a.tif"};
    for (int i = 0; i < 8 * 4; i++) {
        VipsImage *image = quartered(300, 200, false);
        if (mirrors[i % 8])
            APPLY(vips_flip, image, VIPS_DIRECTION_HORIZONTAL);
        APPLY(vips_rot, image, (VipsAngle)turns[i % 8]);
        vips_image_set_int(image, VIPS_META_ORIENTATION, i % 8 + 1);
        /* The PNG saver passes EXIF on, but makes none. */
        image = vips_image_new_from_file(save(*state, image, "exif.jpg[Q=95]"), NULL);
        assert_quarters(save(*state, image, names[i / 8]), quarters);
    }
}

static void profiles_and_colour_spaces_become_srgb(void **state)
{
    static const struct {
        const char *name, *profile;
        int depth;
    } cases[] = {{"p3.jpg", "p3", 8},     {"p3.png", "p3", 8},           {"deep.png", "p3", 16},
                 {"p3.webp", "p3", 8},    {"deep.tif", "p3", 16},        {"cmyk.jpg", "cmyk", 8},
                 {"cmyk.tif", "cmyk", 8}, {"bare.jpg[strip]", "cmyk", 8}};
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        VipsImage *image = quartered(300, 200, false);
        APPLY(vips_icc_transform, image, cases[i].profile, "input_profile", "srgb", "depth",
              cases[i].depth);
        assert_quarters(save(*state, image, cases[i].name), quarters);
    }
    static const VipsInterpretation spaces[] = {VIPS_INTERPRETATION_LAB, VIPS_INTERPRETATION_RGB16};
    for (unsigned i = 0; i < G_N_ELEMENTS(spaces); i++) {
        VipsImage *image = quartered(300, 200, false);
        APPLY(vips_colourspace, image, spaces[i]);
        assert_quarters(save(*state, image, "space.tif"), quarters);
    }
}

static void grey_and_clear_pictures_lie_on_the_ground(void **state)
{
    static const struct {
        const char *name;
        VipsInterpretation space;
        bool grey, clear;
    } cases[] = {
        {"a.jpg", VIPS_INTERPRETATION_B_W, true, false},
        {"a.png", VIPS_INTERPRETATION_GREY16, true, false},
        {"b.png", VIPS_INTERPRETATION_B_W, true, true},
        {"c.png", VIPS_INTERPRETATION_GREY16, true, true},
        {"d.png", VIPS_INTERPRETATION_sRGB, false, true},
        {"e.png", VIPS_INTERPRETATION_RGB16, false, true},
        {"a.gif", VIPS_INTERPRETATION_sRGB, false, true},
        {"a.webp", VIPS_INTERPRETATION_sRGB, false, true},
        {"a.tif", VIPS_INTERPRETATION_sRGB, false, true},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        uint32_t expected[4];
        memcpy(expected, cases[i].grey ? greys : quarters, sizeof expected);
        expected[3] = cases[i].clear ? GROUND : expected[3];
        VipsImage *image = quartered(300, 200, cases[i].clear);
        APPLY(vips_colourspace, image, cases[i].space);
        assert_quarters(save(*state, image, cases[i].name), expected);
    }
}

static void stray_profiles_and_channels_are_ignored(void **state)
{
    VipsImage *inks = quartered(300, 200, true);
    APPLY(vips_icc_transform, inks, "cmyk", "input_profile", "srgb");
    assert_quarters(save(*state, inks, "clear.tif"),
                    (uint32_t[]){quarters[0], quarters[1], quarters[2], GROUND});
    VipsImage *image = quartered(300, 200, false);
    APPLY(vips_colourspace, image, VIPS_INTERPRETATION_B_W);
    assert_quarters(save(*state, image, "grey.jpg[profile=p3]"), greys);
    image = quartered(300, 200, false);
    APPLY(vips_bandjoin_const, image, ((double[]){255, 0}), 2);
    assert_quarters(save(*state, image, "spot-colour.tif"), quarters);
}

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
        assert_quarters(path, (uint32_t[]){quarters[0], quarters[1], quarters[2], GROUND});
        cairo_surface_t *picture = load(path, 600, 400, PICTURE_COVER);
        assert_in_range(pixel_distance(picture_pixel(picture, 298, 9), quarters[0]), 0, 1);
        assert_in_range(pixel_distance(picture_pixel(picture, 301, 9), quarters[1]), 0, 1);
        cairo_surface_destroy(picture);
    }
}

static void cover_crops_and_contain_pads(void **state)
{
    const char *path = save(*state, quartered(40, 20, false), "small.png");
    cairo_surface_t *cover = load(path, 201, 200, PICTURE_COVER);
    cairo_surface_t *contain = load(path, 201, 200, PICTURE_CONTAIN);
    assert_int_equal(cairo_image_surface_get_width(cover), 201);
    assert_int_equal(cairo_image_surface_get_height(contain), 200);
    assert_int_equal(picture_pixel(cover, 0, 0), quarters[0]);
    assert_int_equal(picture_pixel(cover, 200, 199), quarters[3]);
    assert_int_equal(picture_pixel(contain, 0, 48), GROUND);
    assert_int_equal(picture_pixel(contain, 0, 51), quarters[0]);
    assert_int_equal(picture_pixel(contain, 200, 152), GROUND);
    cairo_surface_destroy(contain);
    cairo_surface_destroy(cover);
}

static void a_thin_picture_is_padded(void **state)
{
    cairo_surface_t *thin =
        load(save(*state, quartered(400, 10, false), "a.png"), 800, 800, PICTURE_OWN_SHAPE);
    assert_int_equal(cairo_image_surface_get_width(thin), 800);
    assert_int_equal(cairo_image_surface_get_height(thin), 100);
    assert_int_equal(picture_pixel(thin, 0, 30), GROUND);
    assert_int_equal(picture_pixel(thin, 0, 42), quarters[0]);
    cairo_surface_destroy(thin);
}

static void fifty_megapixels_are_shrunk(void **state)
{
    assert_quarters(save(*state, quartered(8700, 5800, false), "large.jpg"), quarters);
}

/* The header claims a size for which the file has no data, so decoding would fail another way. */
static void oversized_pictures_are_refused_from_the_header(void **state)
{
    static const struct {
        const char *name, *marker, *size, *cause;
    } cases[] = {
        {"a.jpg[strip]", "\xff\xc0", "\x40\x01\x40\x01", "16385x16385 is over the limit of 250"},
        {"b.jpg[strip,interlace]", "\xff\xc2", "\x20\x01\x20\x01", "55 megapixels for progressive"},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *path = save(*state, quartered(300, 200, false), cases[i].name);
        g_autoptr(GString) bytes = bytes_of(path);
        memcpy(find(bytes, cases[i].marker) + 5, cases[i].size, 4);
        assert_refused(write_bytes(*state, "huge.jpg", bytes), cases[i].cause);
    }
}

static void deep_avif_has_a_lower_limit(void **state)
{
    VipsImage *image = quartered(300, 200, false);
    APPLY(vips_colourspace, image, VIPS_INTERPRETATION_RGB16);
    g_autoptr(GString) bytes = bytes_of(save(*state, image, "a.avif[effort=0,bitdepth=12]"));
    const uint32_t size[] = {GUINT32_TO_BE(7000), GUINT32_TO_BE(4000)};
    memcpy(find(bytes, "ispe") + 8, size, sizeof size);
    assert_refused(write_bytes(*state, "deep.avif", bytes), "limit of 27 megapixels for deep");
}

static void half_copied_files_are_refused(void **state)
{
    const char *svg =
        "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'><path d='M0 0h3";
    assert_refused(album_write(*state, "half.svg", svg, -1), "partly copied");
    for (unsigned i = 0; i < G_N_ELEMENTS(common_kinds); i++)
        assert_half_is_refused(*state, common_kinds[i]);
    /* As a copy leaves it that reserved the space first. */
    assert_int_equal(truncate(album_path(*state, "a.jpg"), 100000), 0);
    assert_refused(album_path(*state, "a.jpg"), "partly copied");
}

static void add_png_code_points(GString *png, uint8_t primaries, uint8_t transfer)
{
    uint8_t chunk[16] = {0, 0, 0, 4, 'c', 'I', 'C', 'P', primaries, transfer, 0, 1};
    uint32_t sum = G_MAXUINT32;
    for (int bit = 32; bit < 96; bit++)
        sum = sum >> 1 ^ ((sum ^ chunk[bit / 8] >> bit % 8) & 1 ? 0xedb88320 : 0);
    memcpy(chunk + 12, &(uint32_t){GUINT32_TO_BE(~sum)}, 4);
    g_string_insert_len(png, find(png, "IDAT") - 4 - png->str, (char *)chunk, sizeof chunk);
}

static void set_avif_code_points(GString *avif, uint8_t primaries, uint8_t transfer)
{
    const uint8_t box[] = {'n', 'c', 'l', 'x', 0, primaries, 0, transfer, 0, 6, 0x80};
    for (char *at = find(avif, "colr"); at < find(avif, "mdat"); at++)
        if (memcmp(at, "colr", 4) == 0)
            memcpy(at + 4, box, sizeof box);
}

/* Signals for 203 nits are from ITU-R BT.2408; the others were worked out apart from the code. */
static void code_points_count_as_a_profile_does(void **state)
{
    static const struct {
        int primaries, transfer;
        double signal[3];
        uint32_t shown;
    } CASES[] = {
        {12, 13, {80 / 255.0, 158 / 255.0, 74 / 255.0}, 0x28a03c},
        {9, 16, {0.58, 0.58, 0.58}, 0xf3f3f3},
        {9, 16, {0.41, 0.41, 0.41}, 0x767676},
        {9, 16, {0.9, 0.9, 0.9}, 0xffffff},
        {9, 18, {0.75, 0.75, 0.75}, 0xf3f3f3},
        {9, 18, {0.436, 0.436, 0.436}, 0x767676},
        {1, 13, {0.2, 0.4, 0.6}, 0x336699},
    };
    for (unsigned i = 0; i < 2 * G_N_ELEMENTS(CASES); i++) {
        bool png = i % 2;
        VipsImage *image;
        assert_int_equal(vips_black(&image, 64, 64, "bands", 3, NULL), 0);
        APPLY(vips_linear, image, ((double[]){1, 1, 1}), CASES[i / 2].signal, 3);
        APPLY(vips_linear1, image, 65535, 0);
        APPLY(vips_cast_ushort, image);
        APPLY(vips_copy, image, "interpretation", VIPS_INTERPRETATION_RGB16);
        VipsBlob *profile = NULL; /* for a box to write over */
        if (!png && vips_profile_load("srgb", &profile, NULL) == 0) {
            vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, VIPS_AREA(profile)->data,
                                     VIPS_AREA(profile)->length);
            vips_area_unref(VIPS_AREA(profile));
        }
        g_autoptr(GString) bytes =
            bytes_of(save(*state, image, png ? "a.png" : "a.avif[effort=0,bitdepth=12]"));
        (png ? add_png_code_points : set_avif_code_points)(bytes, CASES[i / 2].primaries,
                                                           CASES[i / 2].transfer);
        cairo_surface_t *picture = load(write_bytes(*state, "coded", bytes), 8, 8, PICTURE_COVER);
        if (pixel_distance(picture_pixel(picture, 4, 4), CASES[i / 2].shown) > 4)
            fail_msg("case %u is %06x", i, picture_pixel(picture, 4, 4));
        cairo_surface_destroy(picture);
    }
}

static void an_animated_avif_shows_its_still(void **state)
{
    g_autoptr(GString) bytes =
        bytes_of(save(*state, quartered(300, 200, false), "a.avif[effort=0]"));
    memcpy(find(bytes, "ftyp") + 4, ((char[]){'a', 'v', 'i', 's'}), 4);
    assert_quarters(write_bytes(*state, "b.avif", bytes), quarters);
}

static void a_kind_of_tiff_that_is_not_supported_is_not_called_damaged(void **state)
{
    g_autoptr(GString) bytes = bytes_of(save(*state, quartered(300, 200, false), "a.tif[tile]"));
    char *planar = memmem(bytes->str, bytes->len, "\x1c\x01\x03\0\x01\0\0\0\x01", 9);
    assert_non_null(planar);
    planar[8] = 2;
    assert_refused(write_bytes(*state, "b.tif", bytes), "is of a kind that is not supported");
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
        assert_quarters(album_write(*state, "a.svg", texts[i], -1), quarters);
        g_free(texts[i]);
    }
    gsize length;
    g_autofree char *wide = g_convert(SVG_START "viewBox='0 0 6 4'>" SVG_QUARTERS "</svg>", -1,
                                      "UTF-16", "UTF-8", NULL, &length, NULL);
    assert_quarters(album_write(*state, "wide.svg", wide, (gssize)length), quarters);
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
        {"<foreignObject><p>Sale</p></foreignObject>", "embedded HTML"},
        {"<switch><foreignObject><p/></foreignObject><g/></switch>", NULL},
        {"<text x='1' font-family='serif' transform-origin='0 0'>Sale</text>", NULL},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(CASES); i++) {
        g_autofree char *text =
            g_strdup_printf(SVG_START "viewBox='0 0 6 4'>%s</svg>", CASES[i][0]);
        g_autoptr(Files) files = files_create(NULL);
        g_autoptr(GArray) listing =
            files_list(files, album_write(*state, "a.svg", text, -1), NULL, NULL);
        assert_true(pictures_check(files, listing, false, NULL, NULL));
        g_autofree char *remark = picture_remark(files, (struct file *)listing->data);
        if (CASES[i][1] ? !remark || !strstr(remark, CASES[i][1]) : remark != NULL)
            fail_msg("%s: %s", CASES[i][0], remark ?: "nothing is named");
    }
}

static void other_formats_are_not_read(void **state)
{
    static const char *const names[] = {"a.ppm", "a.v", "a.csv"};
    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++)
        assert_refused(save(*state, quartered(30, 20, false), names[i]), "not a JPEG");
    assert_refused(album_write(*state, "empty.jpg", "", 0), "is empty");
    assert_refused(album_path(*state, "missing.png"), "No such file");
}

int main(void)
{
    if (VIPS_INIT("test"))
        return 1;
    const struct CMUnitTest tests[] = {
        album_test(common_formats_keep_their_colours),
        album_test(heic_is_read_only_when_whole),
        album_test(avif_is_read_only_when_whole),
        album_test(all_eight_orientations_come_out_upright),
        album_test(profiles_and_colour_spaces_become_srgb),
        album_test(grey_and_clear_pictures_lie_on_the_ground),
        album_test(stray_profiles_and_channels_are_ignored),
        album_test(svg_is_drawn_sharp_at_any_size),
        album_test(cover_crops_and_contain_pads),
        album_test(a_thin_picture_is_padded),
        album_test(fifty_megapixels_are_shrunk),
        album_test(oversized_pictures_are_refused_from_the_header),
        album_test(deep_avif_has_a_lower_limit),
        album_test(half_copied_files_are_refused),
        album_test(code_points_count_as_a_profile_does),
        album_test(an_animated_avif_shows_its_still),
        album_test(a_kind_of_tiff_that_is_not_supported_is_not_called_damaged),
        album_test(svgs_are_read_as_design_tools_write_them),
        album_test(what_an_svg_loses_is_named),
        album_test(other_formats_are_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
