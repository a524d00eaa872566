#include "effects/picture/file.h"

#include <errno.h>
#include <fcntl.h>
#include <gmodule.h>
#include <stdint.h>
#include <sys/stat.h>
#include <unistd.h>

/* Larger than the previews inside HEIC files, which libvips would decode instead. */
static const struct picture_request trial = {.width = 640, .height = 640, .fit = PICTURE_OWN_SHAPE};

/* Beside the program in a build folder; in PREFIX/lib/vitrine once installed. */
static decode_function *open_decoder(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(program ? program : "/");
    g_autofree char *beside = g_build_filename(folder, DECODE_MODULE, NULL);
    g_autofree char *installed = g_canonicalize_filename("../lib/vitrine/" DECODE_MODULE, folder);
    GModule *module = g_module_open(g_file_test(beside, G_FILE_TEST_EXISTS) ? beside : installed,
                                    G_MODULE_BIND_LOCAL);
    void *function = NULL;
    if (module && g_module_symbol(module, DECODE_SYMBOL, &function))
        g_module_make_resident(module);
    else
        g_set_error(error, PICTURE_ERROR, PICTURE_ERROR_NO_DECODER,
                    "the picture decoder cannot be loaded: %s", g_module_error());
    return (decode_function *)function;
}

/* One at a time, so that two cards never hold two decoders' memory. */
static bool decode(int fd, const struct picture_request *request, cairo_surface_t **picture,
                   GError **error)
{
    static GMutex lock;
    static decode_function *decoder;
    g_mutex_lock(&lock);
    if (!decoder)
        decoder = open_decoder(error);
    bool done = decoder && decoder(fd, request, picture, error);
    g_mutex_unlock(&lock);
    return done;
}

/* O_NONBLOCK, or opening a FIFO would wait for a writer. */
static int open_regular(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0) {
        int cause = errno;
        g_set_error_literal(error, G_FILE_ERROR, g_file_error_from_errno(cause), g_strerror(cause));
    } else if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        g_set_error_literal(error, PICTURE_ERROR, PICTURE_ERROR_NOT_A_PICTURE,
                            S_ISREG(status.st_mode) ? "the file is empty" : "not a regular file");
    } else {
        return fd;
    }
    if (fd >= 0)
        close(fd);
    return -1;
}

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

static bool read_file(const char *path, const struct picture_request *request,
                      cairo_surface_t **kept, GError **error)
{
    cairo_surface_t *picture = NULL;
    int fd = open_regular(path, error);
    if (fd >= 0 && !request && looks_cut_off(fd))
        request = &trial;
    bool done = fd >= 0 && decode(fd, request, &picture, error);
    if (fd >= 0)
        close(fd);
    if (!done)
        picture_blame(path, error);
    if (kept)
        *kept = picture;
    else
        cairo_surface_destroy(picture);
    return done;
}

cairo_surface_t *picture_file_load(const char *path, const struct picture_request *request,
                                   GError **error)
{
    cairo_surface_t *picture;
    read_file(path, request, &picture, error);
    return picture;
}

bool picture_file_verify(const char *path, GError **error)
{
    return read_file(path, &trial, NULL, error);
}

bool picture_file_glance(const char *path, GError **error)
{
    return read_file(path, NULL, NULL, error);
}

void picture_blame(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    for (char *letter = name; *letter; letter++)
        if (g_ascii_iscntrl(*letter))
            *letter = '?';
    g_prefix_error(error, "%s: ", name);
}
