/* vitrine-decode: the only program that has libvips, and so the only one that a picture can harm.
 */
#include <stdio.h>
#include <unistd.h>

#include "files/helpers/decode.h"
#include "files/helpers/helper.h"
#include "files/names.h"

/* Larger than the previews inside HEIC files, which libvips would decode instead. */
static const struct picture_request TRIAL = {.width = 640, .height = 640, .fit = PICTURE_OWN_SHAPE};

/* Within a JPEG's scan, 0xff is followed only by zero or a restart marker. Its end marker, and the
 * videos and notes that phones append, break that rule. */
static bool is_within_scan(const uint8_t *bytes, ssize_t count)
{
    for (ssize_t i = 0; i + 1 < count; i++)
        if (bytes[i] == 0xff && bytes[i + 1] != 0 && (bytes[i + 1] & 0xf8) != 0xd0)
            return false;
    return true;
}

/* JPEG and PNG headers don't say how long the file should be. */
static bool looks_cut_off(int fd)
{
    uint8_t first = 0, tail[8192];
    off_t length = lseek(fd, 0, SEEK_END);
    ssize_t count = pread(fd, tail, sizeof tail, MAX(length - (off_t)sizeof tail, 0));
    if (count <= 0 || pread(fd, &first, 1, 0) != 1)
        return true;
    return first == 0xff ? is_within_scan(tail, count)
                         : first == 0x89 && !memmem(tail, (size_t)count, "IEND", 4);
}

/* Returns the number of pages, or 0. */
static int check(int fd, int page, bool whole, GError **error)
{
    bool drawn;
    int pages = decode_header(fd, page, &drawn, error);
    if (!pages || !(whole || drawn || looks_cut_off(fd)))
        return pages;
    g_autoptr(GVariant) pixels = decode_pixels(fd, page, &TRIAL, error);
    return pixels ? pages : 0;
}

/* Without a request it only checks the file: its header, or the `whole` of it. */
static void answer(const char *path, const struct picture_request *request, bool whole)
{
    GError *error = NULL;
    GVariant *value = NULL;
    int page = 0;
    g_autofree char *file =
        access(path, F_OK) == 0 ? g_strdup(path) : name_without_page(path, &page);
    int fd = helper_open(file, &error);
    if (fd >= 0) {
        int pages = request ? 0 : check(fd, page, whole, &error);
        value = request ? decode_pixels(fd, page, request, &error)
                : pages ? g_variant_new_int32(pages)
                        : NULL;
        close(fd);
    }
    helper_reply(value, error);
}

int main(int argc, char **argv)
{
    helper_init();
    if (argc < 3 || !decode_start())
        return EXIT_FAILURE;
    if (argc == 4 && g_str_equal(argv[1], "decode")) {
        long numbers[4];
        char *rest = argv[2];
        for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
            numbers[i] = strtol(rest, &rest, 10);
        answer(argv[3], &(struct picture_request){numbers[0], numbers[1], numbers[2], numbers[3]},
               true);
    } else {
        for (int i = 2; i < argc; i++)
            answer(argv[i], NULL, g_str_equal(argv[1], "verify"));
    }
    decode_stop();
    return EXIT_SUCCESS;
}
