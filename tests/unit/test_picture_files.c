/* Every kind of picture file but SVG and PDF. */
#include <lcms2.h>
#include <unistd.h>

#include "tests/support/picture_files.h"

static const uint32_t greys[] = {0x767676, 0x909090, 0x777777, 0xc8c8c8};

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
        assert_quarters(save(*state, quartered(300, 200, false), common_kinds[i]), QUARTERS);
}

static void heic_is_read_only_when_whole(void **state)
{
    assert_quarters(save(*state, quartered(300, 200, false), "a.heic"), QUARTERS);
    assert_half_is_refused(*state, "half.heic");
}

static void avif_is_read_only_when_whole(void **state)
{
    assert_quarters(save(*state, quartered(300, 200, false), "a.avif[effort=0]"), QUARTERS);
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
        assert_quarters(save(*state, image, names[i / 8]), QUARTERS);
    }
}

static void profiles_and_colour_spaces_become_srgb(void **state)
{
    static const struct {
        const char *name;
        int depth;
    } cases[] = {{"p3.jpg", 8}, {"p3.png", 8}, {"deep.png", 16}, {"p3.webp", 8}, {"deep.tif", 16}};
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        VipsImage *image = quartered(300, 200, false);
        APPLY(vips_icc_transform, image, "p3", "input_profile", "srgb", "depth", cases[i].depth);
        assert_quarters(save(*state, image, cases[i].name), QUARTERS);
    }
    static const VipsInterpretation spaces[] = {VIPS_INTERPRETATION_LAB, VIPS_INTERPRETATION_RGB16};
    for (unsigned i = 0; i < G_N_ELEMENTS(spaces); i++) {
        VipsImage *image = quartered(300, 200, false);
        APPLY(vips_colourspace, image, spaces[i]);
        assert_quarters(save(*state, image, "space.tif"), QUARTERS);
    }
}

/* Adobe RGB (96, 159, 78) is sRGB (40, 160, 70), by the two standards' primaries. */
static void a_cameras_mark_for_adobe_rgb_counts_as_a_profile(void **state)
{
    VipsImage *image;
    assert_int_equal(vips_black(&image, 64, 64, "bands", 3, NULL), 0);
    APPLY(vips_linear, image, ((double[]){1, 1, 1}), ((double[]){96, 159, 78}), 3);
    APPLY(vips_cast_uchar, image);
    APPLY(vips_copy, image, "interpretation", VIPS_INTERPRETATION_sRGB);
    vips_image_set_string(image, "exif-ifd4-InteroperabilityIndex", "R03");
    cairo_surface_t *picture = load(save(*state, image, "_DSC1.jpg[Q=99]"), 8, 8, PICTURE_COVER);
    assert_in_range(pixel_distance(picture_pixel(picture, 4, 4), 0x28a046), 0, 6);
    cairo_surface_destroy(picture);
}

static void floats_go_by_their_profile_and_are_else_linear(void **state)
{
    VipsImage *image = quartered(300, 200, false);
    APPLY(vips_colourspace, image, VIPS_INTERPRETATION_scRGB);
    assert_quarters(save(*state, image, "linear.tif"), QUARTERS);
    image = quartered(300, 200, false);
    APPLY(vips_linear1, image, 1 / 255.0, 0);
    APPLY(vips_copy, image, "interpretation", VIPS_INTERPRETATION_scRGB);
    assert_quarters(save(*state, image, "coded.tif[profile=srgb]"), QUARTERS);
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
        memcpy(expected, cases[i].grey ? greys : QUARTERS, sizeof expected);
        expected[3] = cases[i].clear ? GROUND : expected[3];
        VipsImage *image = quartered(300, 200, cases[i].clear);
        APPLY(vips_colourspace, image, cases[i].space);
        assert_quarters(save(*state, image, cases[i].name), expected);
    }
}

/* Debian 13's libvips maps the blackest ink to black and 12's does not, so each gives its colours.
 */
static void cmyk_becomes_srgb(void **state)
{
    static const char *const names[] = {"a.jpg[Q=95]", "a.tif", "bare.jpg[strip,Q=95]",
                                        "clear.tif"};
    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++) {
        bool clear = g_str_has_prefix(names[i], "clear");
        VipsImage *inks = quartered(300, 200, clear);
        APPLY(vips_icc_transform, inks, "cmyk", "input_profile", "srgb");
        VipsImage *seen = g_object_ref(inks);
        APPLY(vips_icc_transform, seen, "srgb", "embedded", true, "intent", VIPS_INTENT_PERCEPTUAL);
        assert_int_equal(vips_image_wio_input(seen), 0);
        uint32_t expected[4];
        for (int quarter = 0; quarter < 4; quarter++) {
            const VipsPel *pixel = VIPS_IMAGE_ADDR(seen, quarter % 2 * 150, quarter / 2 * 100);
            expected[quarter] =
                clear && quarter == 3 ? GROUND : pixel[0] << 16 | pixel[1] << 8 | pixel[2];
        }
        g_object_unref(seen);
        assert_quarters(save(*state, inks, names[i]), expected);
    }
}

static int print_cyan_as_pink(const cmsUInt16Number inks[], cmsUInt16Number lab[],
                              void *unused G_GNUC_UNUSED)
{
    cmsFloat2LabEncoded(lab, &(cmsCIELab){inks[3] ? 0 : inks[0] ? 60 : 100, inks[0] ? 60 : 0, 0});
    return true;
}

static void cmyk_goes_by_its_own_profile(void **state)
{
    cmsHPROFILE press = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(press, 4.3);
    cmsSetDeviceClass(press, cmsSigOutputClass);
    cmsSetColorSpace(press, cmsSigCmykData);
    cmsSetPCS(press, cmsSigLabData);
    cmsPipeline *steps = cmsPipelineAlloc(NULL, 4, 3);
    cmsStage *table = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    cmsStageSampleCLut16bit(table, print_cyan_as_pink, NULL, 0);
    cmsPipelineInsertStage(steps, cmsAT_END, cmsStageAllocToneCurves(NULL, 4, NULL));
    cmsPipelineInsertStage(steps, cmsAT_END, table);
    cmsPipelineInsertStage(steps, cmsAT_END, cmsStageAllocToneCurves(NULL, 3, NULL));
    cmsWriteTag(press, cmsSigAToB0Tag, steps);
    char bytes[2048];
    cmsUInt32Number length = sizeof bytes;
    assert_true(cmsSaveProfileToMem(press, bytes, &length));
    cmsPipelineFree(steps);
    cmsCloseProfile(press);

    static const char *const names[] = {"a.jpg", "a.tif"};
    for (unsigned i = 0; i < G_N_ELEMENTS(names); i++) {
        VipsImage *image = vips_image_new_from_memory_copy((uint8_t[]){255, 0, 0, 0}, 4, 1, 1, 4,
                                                           VIPS_FORMAT_UCHAR);
        APPLY(vips_zoom, image, 300, 200);
        APPLY(vips_copy, image, "interpretation", VIPS_INTERPRETATION_CMYK);
        vips_image_set_blob_copy(image, VIPS_META_ICC_NAME, bytes, length);
        /* L 60, a 60, b 0 */
        assert_quarters(save(*state, image, names[i]),
                        (uint32_t[]){0xed5e93, 0xed5e93, 0xed5e93, 0xed5e93});
    }
}

static void stray_profiles_and_channels_are_ignored(void **state)
{
    VipsImage *image = quartered(300, 200, false);
    APPLY(vips_colourspace, image, VIPS_INTERPRETATION_B_W);
    assert_quarters(save(*state, image, "grey.jpg[profile=p3]"), greys);
    image = quartered(300, 200, false);
    APPLY(vips_bandjoin_const, image, ((double[]){255, 0}), 2);
    assert_quarters(save(*state, image, "spot-colour.tif"), QUARTERS);
}

static void a_scan_with_tall_pixels_keeps_its_shape(void **state)
{
    assert_quarters(save(*state, quartered(300, 100, false), "fax.tif[xres=8,yres=4]"), QUARTERS);
}

/* A bar along the top, and with `other` one of this depth along the bottom. */
static const char *write_bars(struct album *album, const char *ink, const char *other, int depth)
{
    g_autofree char *svg = g_strdup_printf(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 90 60'>"
        "<path d='M0 0H90V20H0' fill='%s'/><path d='M0 60H90v-%dH0' fill='%s'/></svg>",
        ink, depth, other);
    return album_write(album, "bars.svg", svg, -1);
}

static void what_would_vanish_on_the_ground_gets_another(void **state)
{
    static const struct {
        const char *ink, *other;
        int depth;
        enum picture_fit fit;
        uint32_t between;
    } cases[] = {
        {"#203858", "red", 10, PICTURE_CONTAIN, 0xffffff},
        {"#203858", "red", 10, PICTURE_CUT_OUT, 0xffffff},
        {"red", "#203858", 10, PICTURE_CONTAIN, GROUND},
        {"#203858", "red", 25, PICTURE_CUT_OUT, 0},
        {"#203858", "white", 15, PICTURE_CUT_OUT, 0},
        {"white", "red", 10, PICTURE_CUT_OUT, 0},
    };
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        cairo_surface_t *picture = load(
            write_bars(*state, cases[i].ink, cases[i].other, cases[i].depth), 90, 60, cases[i].fit);
        assert_in_range(cairo_image_surface_get_width(picture), 80, 90);
        assert_int_equal(cairo_image_surface_get_height(picture), 60);
        assert_int_equal(picture_pixel(picture, 45, 30), cases[i].between);
        cairo_surface_destroy(picture);
    }
}

static void a_logo_loses_its_empty_margins(void **state)
{
    static const struct {
        const char *name;
        bool clear;
        int least_width;
    } cases[] = {{"clear.png", true, 88}, {"white.png", false, 76}, {"white.jpg", false, 76}};
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        VipsImage *image = quartered(300, 200, cases[i].clear);
        APPLY(vips_embed, image, 100, 500, 900, 900, "extend",
              cases[i].clear ? VIPS_EXTEND_BLACK : VIPS_EXTEND_WHITE);
        cairo_surface_t *logo = load(save(*state, image, cases[i].name), 120, 60, PICTURE_CUT_OUT);
        assert_in_range(cairo_image_surface_get_width(logo), cases[i].least_width, 90);
        assert_true(pixel_distance(picture_pixel(logo, 22, 15), QUARTERS[0]) < 8);
        assert_true(pixel_distance(picture_pixel(logo, 22, 45), QUARTERS[2]) < 8);
        cairo_surface_destroy(logo);
    }
}

static void frames_and_pages_that_are_left_out_are_named(void **state)
{
    static const char *const cases[][2] = {
        {"a.gif", "first frame"}, {"a.webp", "first frame"}, {"a.tif", "first page"}};
    for (unsigned i = 0; i < G_N_ELEMENTS(cases); i++) {
        VipsImage *image = quartered(300, 200, false);
        vips_image_set_int(image, VIPS_META_PAGE_HEIGHT, 100);
        g_autofree char *remark = remark_on(save(*state, image, cases[i][0]));
        assert_non_null(strstr(remark ?: "", cases[i][1]));
    }
    assert_null(remark_on(save(*state, quartered(300, 200, false), "still.gif")));
}

static void cover_crops_and_contain_pads(void **state)
{
    const char *path = save(*state, quartered(40, 20, false), "small.png");
    cairo_surface_t *cover = load(path, 201, 200, PICTURE_COVER);
    cairo_surface_t *contain = load(path, 201, 200, PICTURE_CONTAIN);
    assert_int_equal(cairo_image_surface_get_width(cover), 201);
    assert_int_equal(cairo_image_surface_get_height(contain), 200);
    assert_int_equal(picture_pixel(cover, 0, 0), QUARTERS[0]);
    assert_int_equal(picture_pixel(cover, 200, 199), QUARTERS[3]);
    assert_int_equal(picture_pixel(contain, 0, 48), GROUND);
    assert_int_equal(picture_pixel(contain, 0, 51), QUARTERS[0]);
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
    assert_int_equal(picture_pixel(thin, 0, 42), QUARTERS[0]);
    cairo_surface_destroy(thin);
}

static void fifty_megapixels_are_shrunk(void **state)
{
    assert_quarters(save(*state, quartered(8700, 5800, false), "large.jpg"), QUARTERS);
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
    assert_quarters(write_bytes(*state, "b.avif", bytes), QUARTERS);
}

static void a_kind_of_tiff_that_is_not_supported_is_not_called_damaged(void **state)
{
    g_autoptr(GString) bytes = bytes_of(save(*state, quartered(300, 200, false), "a.tif[tile]"));
    char *planar = memmem(bytes->str, bytes->len, "\x1c\x01\x03\0\x01\0\0\0\x01", 9);
    assert_non_null(planar);
    planar[8] = 2;
    assert_refused(write_bytes(*state, "b.tif", bytes), "is of a kind that is not supported");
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
        album_test(a_cameras_mark_for_adobe_rgb_counts_as_a_profile),
        album_test(floats_go_by_their_profile_and_are_else_linear),
        album_test(grey_and_clear_pictures_lie_on_the_ground),
        album_test(cmyk_becomes_srgb),
        album_test(cmyk_goes_by_its_own_profile),
        album_test(stray_profiles_and_channels_are_ignored),
        album_test(a_scan_with_tall_pixels_keeps_its_shape),
        album_test(what_would_vanish_on_the_ground_gets_another),
        album_test(a_logo_loses_its_empty_margins),
        album_test(frames_and_pages_that_are_left_out_are_named),
        album_test(cover_crops_and_contain_pads),
        album_test(a_thin_picture_is_padded),
        album_test(fifty_megapixels_are_shrunk),
        album_test(oversized_pictures_are_refused_from_the_header),
        album_test(deep_avif_has_a_lower_limit),
        album_test(half_copied_files_are_refused),
        album_test(code_points_count_as_a_profile_does),
        album_test(an_animated_avif_shows_its_still),
        album_test(a_kind_of_tiff_that_is_not_supported_is_not_called_damaged),
        album_test(other_formats_are_not_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
