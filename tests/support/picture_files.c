#include "tests/support/picture_files.h"

enum { TOLERANCE = 8 };

const uint32_t QUARTERS[] = {0xc85040, 0x50a060, 0x6078a0, 0xe0c860};

VipsImage *quartered(int width, int height, bool last_is_clear)
{
    uint8_t bytes[16], *next = bytes;
    for (int i = 0; i < 4; i++) {
        for (int shift = 16; shift >= 0; shift -= 8)
            *next++ = (uint8_t)(QUARTERS[i] >> shift);
        if (last_is_clear)
            *next++ = i < 3 ? 255 : 0;
    }
    VipsImage *image = vips_image_new_from_memory_copy(bytes, (size_t)(next - bytes), 2, 2,
                                                       3 + last_is_clear, VIPS_FORMAT_UCHAR);
    APPLY(vips_zoom, image, width / 2, height / 2);
    APPLY(vips_copy, image, "interpretation", VIPS_INTERPRETATION_sRGB);
    return image;
}

const char *save(struct album *album, VipsImage *image, const char *name)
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

GString *bytes_of(const char *path)
{
    g_autofree char *bytes = NULL;
    gsize length;
    assert_true(g_file_get_contents(path, &bytes, &length, NULL));
    return g_string_new_len(bytes, (gssize)length);
}

static cairo_surface_t *decode(const char *path, struct picture_request request, GError **error)
{
    g_autoptr(Files) files = files_create(NULL);
    g_autoptr(GArray) listing = files_list(files, path, NULL, error);
    return listing ? picture_decode(files, (struct file *)listing->data, &request, NULL, error)
                   : NULL;
}

cairo_surface_t *load(const char *path, int width, int height, enum picture_fit fit)
{
    g_autoptr(GError) error = NULL;
    cairo_surface_t *picture =
        decode(path, (struct picture_request){width, height, fit, GROUND}, &error);
    assert_string_equal(error ? error->message : "", "");
    return picture;
}

void assert_quarters(const char *path, const uint32_t expected[4])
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

void assert_refused(const char *path, const char *cause)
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

char *remark_on(const char *path)
{
    g_autoptr(Files) files = files_create(NULL);
    g_autoptr(GArray) listing = files_list(files, path, NULL, NULL);
    assert_true(pictures_check(files, listing, false, NULL, NULL));
    assert_false(picture_is_bad(files, (struct file *)listing->data, NULL));
    return picture_remark(files, (struct file *)listing->data);
}
